"""The red-black tree game: two players cut branches of their own colour, for their weights."""
