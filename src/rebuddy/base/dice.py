"""Mulberry32: the generator behind the roll, and behind every other choice by chance."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    T = TypeVar("T")

STEP = 0x6D2B79F5
_LOW_32 = 2**32 - 1


class Dice:
    def __init__(self, seed: int) -> None:
        self._state = seed

    def draw(self) -> float:
        """The next number from 0 up to, but not including, 1."""
        self._state = state = (self._state + STEP) & _LOW_32
        mixed = (state ^ state >> 15) * (state | 1) & _LOW_32
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _LOW_32
        return (mixed ^ mixed >> 14) / 2**32

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.draw() * len(options))]
