"""Inverso (judge 1048) and Lights Out: clear a board, where each press flips several cells."""
