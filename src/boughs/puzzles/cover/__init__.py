"""Exact cover, with secondary items, colours and multiplicities."""
