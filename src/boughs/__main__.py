"""`python -m boughs` is the `boughs` command."""

from boughs.cli.main import main

if __name__ == "__main__":
    main()
