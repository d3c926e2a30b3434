"""Describing a turn in numbers.

The site runs this package as plain Python, and `scripts/tune_expert` compiles the same functions
with Numba. So it holds only functions and named tuples, over numbers, lists and tuples. After a
change to any number of a row, the weights must be fitted again.
"""
