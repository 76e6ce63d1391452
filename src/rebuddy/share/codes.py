"""One pet as a code that is safe in a shell, a chat or a URL (see docs/formats.md)."""

import base64
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rebuddy.base.errors import RebuddyError
from rebuddy.pet.companion import Companion
from rebuddy.pet.reading_rules import CODE_EXTENTS, FLAGS
from rebuddy.pet.traits import EYES, HATS, RARITIES, STATS
from rebuddy.share.entries import parse_entry, to_entry

PREFIX = "rb1_"
MAX_CODE_LENGTH = 16_000

# One byte each, as a position in its table; then a byte for each stat; then the lines of text.
TRAITS: dict[str, Sequence[object]] = {
    "rarity": tuple(RARITIES),
    "eye": EYES,
    "hat": HATS,
    "shiny": (False, True),
}
LINES = ("species", "name", "personality", "seed", "look", "uid", "hatchedAt", "xp", "path")
# The page adds the soul from before its edit, so that a merge takes the edit as the later copy.
EDIT_LINES = ("earlierName", "earlierPersonality")
_NUMBERS = ("seed", "hatchedAt", "xp")
_DAMAGED = (
    "That code is damaged or incomplete; copy all of it again, in quotes if it is on several lines."
)


def encode(companion: Companion) -> str:
    """The pet's body, soul, identity and level. Tallies and achievements need an export file."""
    entry = to_entry(companion)
    entry |= entry["progress"]
    head = [table.index(entry[trait]) for trait, table in TRAITS.items()]
    head += [entry["stats"][stat] for stat in STATS]
    text = "\n".join("" if entry[key] is None else str(entry[key]) for key in LINES)
    return seal(bytes(head) + text.rstrip("\n").encode())


def decode(text: str) -> Companion:
    """The checked pet in the code that starts the text, which may be wrapped."""
    payload = _first_payload(text.strip())
    start = len(TRAITS) + len(STATS)
    try:
        lines = payload[start:].decode().split("\n")
        given = {key: line for key, line in zip(LINES + EDIT_LINES, lines, strict=False) if line}
        entry: dict[str, Any] = given | {key: int(given[key]) for key in _NUMBERS if key in given}
        entry |= {trait: table[payload[n]] for n, (trait, table) in enumerate(TRAITS.items())}
        entry["stats"] = dict(zip(STATS, payload[len(TRAITS) : start], strict=True))
    except (ValueError, IndexError):
        raise RebuddyError("That code holds no pet that rebuddy knows; make it again.") from None
    name, personality = (given.get(key, "") for key in EDIT_LINES)
    entry["earlierSoul"] = {"name": name, "personality": personality} if name else None
    return parse_entry(entry | {"progress": {"path": entry.get("path")}})


def is_code(text: str) -> bool:
    """Whether the text starts as a code of any version does."""
    return bool(re.match(r"\s*rb\d{1,4}_", text, re.IGNORECASE))


def seal(payload: bytes) -> str:
    checked = payload + zlib.crc32(payload).to_bytes(4, "big")
    return PREFIX + base64.urlsafe_b64encode(checked).decode().rstrip("=")


def _first_payload(text: str) -> bytes:
    extents = (re.search(pattern, text, FLAGS) for pattern in CODE_EXTENTS)
    *shorter, longest = ["".join(found[0].split()) if found else "" for found in extents]
    for code in shorter:
        with suppress(RebuddyError):
            return _unseal(code)
    return _unseal(longest)


def _unseal(code: str) -> bytes:
    if len(code) > MAX_CODE_LENGTH:
        raise RebuddyError(f"A code has at most {MAX_CODE_LENGTH} characters; copy only the code.")
    if is_code(code) and not code.lower().startswith(PREFIX):
        raise RebuddyError("That code is from a newer rebuddy; upgrade to import it.")
    try:
        payload = base64.urlsafe_b64decode(code[len(PREFIX) :] + "==")[:-4]
    except ValueError:
        raise RebuddyError(_DAMAGED) from None
    if seal(payload) != code:
        raise RebuddyError(_DAMAGED)
    return payload
