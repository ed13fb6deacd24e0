"""A count that is large enough to split, and takes about a second."""

SPARSE = "...6.........95.........5.......14.....8...9.....2..........2....7...............\n"
SPARSE_COUNT = 1002162525616  # also the sum of the counts for each digit in r7c1
