"""Which points to try: optuna's studies, a surrogate, and what earlier searches found."""
