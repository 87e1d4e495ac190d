"""Text that fits a terminal of the usual width."""

import textwrap
from collections.abc import Iterable

WIDTH = 80

_LABEL_WIDTH = 12


def visible(text: str) -> str:
    """Spell out control characters, so that a stored name cannot steer the terminal."""
    return "".join(
        char if char.isprintable() or char == "\n" else repr(char)[1:-1] for char in text
    )


def wrap(line: str, width: int = WIDTH, hang: int = 2) -> str:
    """Break a line, and indent the rest by `hang` more. A path stays whole, to be copied."""
    indent = len(line) - len(line.lstrip(" ")) + hang
    return textwrap.fill(
        visible(line),
        width,
        subsequent_indent=" " * indent,
        break_long_words=not any(word.startswith("/") for word in line.split()),
        break_on_hyphens=False,
    )


def labelled(entries: Iterable[tuple[str, str | None]]) -> str:
    """Set each text beside its label, and leave out those that are empty."""
    lines = []
    for label, text in entries:
        parts = text.splitlines() if text else []
        body = "\n".join(wrap(part, WIDTH - _LABEL_WIDTH, 4 * (len(parts) > 1)) for part in parts)
        for number, line in enumerate(body.splitlines()):
            lines.append(("" if number else label).ljust(_LABEL_WIDTH) + line)
    return "\n".join(lines)
