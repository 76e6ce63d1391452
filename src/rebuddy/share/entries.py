"""One pet as JSON: written whole for an export, and checked when it comes from anywhere."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

from rebuddy.base import clock
from rebuddy.base.errors import RebuddyError
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Companion, Soul, make_soul
from rebuddy.pet.design import parse_pet
from rebuddy.pet.progress import Progress


def to_entry(companion: Companion) -> dict[str, Any]:
    earlier = companion.earlier_soul
    return companion.to_json() | {
        "uid": companion.uid,
        "look": companion.look,
        "earlierSoul": earlier and dict(vars(earlier)),
        "progress": dict(vars(companion.progress)),
    }


def parse_entry(entry: Mapping[str, Any]) -> Companion:
    """A checked pet. One with no uid gets the same uid each time; one with no date hatches now."""
    pet = parse_pet(entry, species=None)
    soul = make_soul(entry.get("name"), entry.get("personality") or "")
    uid = entry.get("uid") or design_uid(pet, soul)
    if not isinstance(uid, str) or not re.fullmatch(r"[0-9a-f]{16}", uid):
        raise RebuddyError("The pet's 'uid' is damaged; export it again.")
    progress = Progress(xp=entry["progress"]["xp"] or 0, path=entry["progress"]["path"])
    return Companion(
        uid, pet, soul, entry.get("hatchedAt", clock.now()), progress, entry.get("look")
    )


def design_uid(pet: Pet, soul: Soul) -> str:
    design = (pet.to_json() | {"seed": None}, soul.name, soul.personality)
    return hashlib.sha256(ascii(design).encode()).hexdigest()[:16]
