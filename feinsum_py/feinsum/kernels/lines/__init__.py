"""The line family gives each thread a line of an element, which it contracts in registers.

Every entry of an operator then has a fixed address, and costs no load from constant memory.
"""
