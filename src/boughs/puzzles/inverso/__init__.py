"""Inverso (judge 1048) and Lights Out: clear a board by pressing cells, each of which flips some."""
