"""Algebra over GF(2), on Python's integers: a bit for each coefficient or coordinate."""
