"""Many pets at once, each over its name."""

from collections.abc import Iterable

from rebuddy.art.figure import Figure
from rebuddy.art.frame import Frame, grid, pad
from rebuddy.art.source import COLUMNS
from rebuddy.art.sprite import sprite
from rebuddy.base.text import cut


def sheet(figures: Iterable[Figure], columns: int, tick: int = 0) -> Frame:
    return grid([labelled(sprite(f, "idle", tick), f.pet.species) for f in figures], columns)


def labelled(picture: Frame, label: str) -> Frame:
    return [*picture, pad([(cut(label, COLUMNS), "dim")], COLUMNS, "centre")]
