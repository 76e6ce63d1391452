"""Achievements: each is a line of achievements.txt, won when a tally reaches its goal."""

import os

from rebuddy.base.record import Record
from rebuddy.pet.progress import Progress

_FILE = os.path.join(os.path.dirname(__file__), "achievements.txt")


class Achievement(Record):
    id: str
    tally: str
    goal: int
    title: str
    description: str
    is_secret: bool


def catalogue() -> list[Achievement]:
    return [_achievement(row) for row in _rows()]


def tallies(progress: Progress) -> dict[str, int]:
    return progress.counts | {"level": progress.level}


def newly_won(progress: Progress) -> list[Achievement]:
    reached = tallies(progress)
    return [
        _achievement(row)
        for row in _rows()
        if row[0] not in progress.achievements and reached.get(row[1], 0) >= int(row[2])
    ]


def _rows() -> list[list[str]]:
    with open(_FILE, encoding="utf-8") as file:
        return [line.split(maxsplit=3) for line in file if line.strip() and line[0] != "#"]


def _achievement(row: list[str]) -> Achievement:
    title, _, description = row[3].strip().partition(": ")
    return Achievement(row[0], row[1], int(row[2]), title.lstrip("?"), description, title[0] == "?")
