"""NumPy, which only tuning needs, and so is not there when the types are checked."""

from importlib import import_module
from typing import Any

Array = Any

np: Any = import_module("numpy")
