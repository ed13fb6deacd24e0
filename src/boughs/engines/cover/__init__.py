"""Tuned exact cover. `boughs.engines.dlx` is the textbook version, and the witness for these.

bits    a vector kernel for dense problems, whose options each fit a few machine words
cells   dancing cells for large sparse problems, with a memo of subproblems for those that repeat
choice  which of them runs; `count` and `covers` there are the way in
parts   how a large count is split
"""
