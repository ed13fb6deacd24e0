"""Dungeon (judge 1215): the fewest steps until two walkers meet, when one steers them both."""
