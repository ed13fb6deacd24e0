"""Count the covers of a DLX file with xcover: `python xcover_count.py FILE [LIMIT]`."""

import sys
from itertools import islice

from xcover import covers
from xcover.io import read_xcover_from_file


def main(path: str, limit: str | None = None) -> None:
    options, primary, secondary, _ = read_xcover_from_file(path)
    coloured = bool(secondary) and any(":" in item for option in options for item in option)
    found = covers(options, primary=primary, secondary=secondary or [], colored=coloured)
    print(sum(1 for _ in islice(found, int(limit) if limit else None)))


main(*sys.argv[1:])
