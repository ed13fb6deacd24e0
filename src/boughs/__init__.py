"""Boughs: exact search, fast and explained.

Each puzzle is a module of its own, as in `from boughs import sudoku`.
"""

from boughs.core.errors import InputError, Stopped
from boughs.core.result import Result

__all__ = ["InputError", "Result", "Stopped"]
__version__ = "0.1.0"
