"""Seeded instances. Each has a `Random` of its own, so no order of work can change it."""

from random import Random
from typing import Any, NamedTuple

from boughs.core import catalogue
from boughs.core.generator import Size
from boughs.core.puzzle import Settings


class Order(NamedTuple):
    puzzle: str
    family: str
    size: Size
    seed: int
    settings: Settings


def instances(order: Order, numbers: range) -> list[Any]:
    """The instances with these numbers, out of the endless series that an order stands for."""
    generator = catalogue.generator(order.puzzle)
    family = generator.families[order.family]
    settings = {option.name: option.default for option in generator.options} | dict(order.settings)
    chances = [Random(f"{order.seed}/{number}") for number in numbers]
    if family.make_many:
        return family.make_many(chances, order.size, settings)
    return [family.make(chance, order.size, settings) for chance in chances]
