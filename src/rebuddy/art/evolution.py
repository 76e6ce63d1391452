"""What a pet shows for each stage of each path: a title, and a mark that grows beside it."""

import os

from rebuddy.art.frame import Row
from rebuddy.art.source import painted, read_text, split

_FILE = os.path.join(os.path.dirname(__file__), "evolution.txt")


def evolution(path: str | None, stage: int) -> tuple[str | None, Row]:
    """The title, and the mark as one span for each cell, from the ground up."""
    if path and stage:
        for _, key, value in split(read_text(_FILE), _FILE):
            if key == f"{path} {stage}":
                title, bracket, mark = value.partition("[")
                return title.strip(), painted(bracket + mark)
    return None, []
