"""An exact-cover problem: choose options so that every item is covered as often as it asks.

item       something to cover; a number here, and `items[number]` to a person
option     a set of items, to take or leave whole
primary    an item that must be covered: once, or within its bounds
secondary  an item that may be covered once, or often by options that agree on its colour
"""

from dataclasses import dataclass

MOST_ITEMS = 10_000_000
MOST_ENTRIES = 100_000_000
MOST_MULTIPLICITY = 1_000_000_000
ONCE = (1, 1)

Solution = tuple[int, ...]
"""The numbers of the chosen options, from 0, in rising order."""


@dataclass(frozen=True)
class Problem:
    """The first `primary` items are the primary ones. An option without any is never chosen."""

    items: tuple[str, ...]
    primary: int
    options: tuple[tuple[int, ...], ...]
    bounds: tuple[tuple[int, int], ...] = ()
    """The least and the most for each primary item, or nothing if all are covered once."""
    colours: tuple[tuple[int, ...], ...] = ()
    """For each option, its items' colours, 0 for none. Empty wherever there is no colour at all."""
    palette: tuple[str, ...] = ("",)
    """The colours' names."""

    @property
    def secondary(self) -> int:
        return len(self.items) - self.primary

    def bounds_of(self, item: int) -> tuple[int, int]:
        return self.bounds[item] if self.bounds else ONCE

    def colours_of(self, option: int) -> tuple[int, ...]:
        return (self.colours and self.colours[option]) or (0,) * len(self.options[option])

    def idle_options(self) -> list[int]:
        """The options that have no primary item."""
        return [
            option
            for option, items in enumerate(self.options)
            if not items or (items[0] >= self.primary and min(items) >= self.primary)
        ]

    def spell(self, option: int) -> str:
        """An option as Knuth writes it: `p q x:A`."""
        return " ".join(
            f"{self.items[item]}:{self.palette[colour]}" if colour else self.items[item]
            for item, colour in zip(self.options[option], self.colours_of(option), strict=True)
        )
