"""Kernels: hot loops in Python, compiled by Numba once and then loaded without it.

A kernel's driver imports `buffers` and `loader`, which are light. The kernel itself imports
`language` and `vectors`, which need Numba, and is only ever imported by the compiler's process.
"""
