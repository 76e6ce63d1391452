"""coding-buddy: a menagerie in one of three layouts, with one level for all its pets."""

import glob
import os
import re
from typing import Any

from rebuddy.base import paths
from rebuddy.base.files import read_bytes
from rebuddy.base.jsonfile import read_object
from rebuddy.pet.hashes import HASHES
from rebuddy.pet.rolling import roll
from rebuddy.share.arrival import Arrival
from rebuddy.share.entries import check_count
from rebuddy.share.others.accounts import account_for
from rebuddy.share.others.salvage import not_a_save, part, read_beside, salvage
from rebuddy.share.pasted import MAX_BYTES

TOOL = "coding-buddy"

# The ids that it makes up for its other pets have 32 digits.
_ACCOUNT_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{64}", re.IGNORECASE)


def save_paths() -> list[str]:
    folders = (
        "~/.claude-buddy",
        paths.claude_dir("buddy-state"),
        os.environ.get("CODING_BUDDY_STATE_DIR") or "~/.coding-buddy/shared",
    )
    return [path for folder in folders for path in _newest_layout(os.path.expanduser(folder))]


def read(path: str) -> list[Arrival]:
    saved, folder = read_object(path, MAX_BYTES), os.path.dirname(os.path.abspath(path))
    slots, active = saved.get("companions"), saved.get("active")
    if "bones" in saved:
        slot = active = os.path.basename(path).removesuffix(".json")
        slots = {slot: saved}
        if os.path.basename(folder) == "menagerie":
            folder = os.path.dirname(folder)
            named = read_bytes(os.path.join(folder, "active"), MAX_BYTES) or b""
            active = named.decode("utf-8-sig", "replace").strip()
    if not isinstance(slots, dict):
        raise not_a_save(TOOL, path)
    check_count(len(slots), paths.shown(path))
    earned, notes = read_beside(os.path.join(folder, "xp.json"))
    arrivals = {slot: _arrival(part(slots, slot), earned) for slot in slots}
    return [
        arrival.replace(is_active=slot == active, notes=(*arrival.notes, *notes))
        for slot, arrival in arrivals.items()
    ]


def _arrival(pet: dict[str, Any], earned: dict[str, Any]) -> Arrival:
    saved = pet | part(pet, "bones") | {"level": earned.get("level"), "xp": earned.get("totalXp")}
    user_id = str(pet.get("userId"))[:100]
    mark = (TOOL, user_id, saved.get("species"), pet.get("hatchedAt") or pet.get("name"))
    arrival = salvage(TOOL, saved, mark, rolled=[roll(user_id, hash) for hash in HASHES])
    is_april = _ACCOUNT_ID.fullmatch(user_id)
    return arrival.replace(april=account_for(user_id, {}) if is_april else None)


def _newest_layout(folder: str) -> list[str]:
    layouts = ("menagerie.json", os.path.join("menagerie", "*.json"), "companion.json")
    found = (sorted(glob.glob(os.path.join(glob.escape(folder), layout))) for layout in layouts)
    return next(filter(None, found), [])
