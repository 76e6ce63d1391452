"""A pack's hats, as read from its `hats.txt`."""

from functools import lru_cache

from rebuddy.art.frame import Row
from rebuddy.art.source import fault, painted, split
from rebuddy.base.errors import RebuddyError, choose
from rebuddy.pet.traits import HATS

HATS_FILE = "hats.txt"


@lru_cache(maxsize=2)
def parse_hats(text: str, path: str) -> dict[str, Row]:
    """Each hat as one span for each cell. A span with no style takes the body's colour."""
    hats = {}
    for number, key, value in split(text, path):
        try:
            if choose("hat", key, HATS[1:]) in hats:
                raise RebuddyError(f"`{key}` is given twice; keep one.")
            hats[key] = painted(value)
        except RebuddyError as error:
            raise fault(path, number, error) from None
    return hats
