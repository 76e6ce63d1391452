"""buddy-evolution: one pet, in one file."""

import os

from rebuddy.base.jsonfile import read_object
from rebuddy.share.arrival import Arrival
from rebuddy.share.others.salvage import not_a_save, part, salvage
from rebuddy.share.pasted import MAX_BYTES

TOOL = "buddy-evolution"


def save_path() -> str:
    return os.path.expanduser("~/.buddy-evolution/soul.json")


def read(path: str) -> list[Arrival]:
    soul = read_object(path, MAX_BYTES)
    if not (identity := part(soul, "identity")):
        raise not_a_save(TOOL, path)
    progression = part(soul, "progression")
    saved = identity | part(soul, "cosmetics")
    saved |= {
        "stats": part(soul, "stats").get("base"),
        "level": progression.get("level"),
        "xp": progression.get("totalXP"),
    }
    mark = (TOOL, identity.get("species"), identity.get("hatchedAt") or identity.get("name"))
    return [salvage(TOOL, saved, mark).replace(is_active=True)]
