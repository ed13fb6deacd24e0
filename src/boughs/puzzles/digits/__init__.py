"""Erased digits: restore one digit to each of some numbers, given their sum."""
