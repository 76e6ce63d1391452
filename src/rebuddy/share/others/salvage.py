"""Make a pet of whatever another tool saved. What we cannot use gets a default, and a note."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from rebuddy.art.pack import species_name
from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError, choose
from rebuddy.base.jsonfile import read_object
from rebuddy.base.text import shortened
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import MAX_NAME_LENGTH, MAX_PERSONALITY_LENGTH
from rebuddy.pet.design import MAX_SPECIES_LENGTH
from rebuddy.pet.progress import MAX_LEVEL, xp_for_level
from rebuddy.pet.traits import EYES, HATS, RARITIES, STATS, parse_eye
from rebuddy.share.arrival import Arrival
from rebuddy.share.bodies import typical_stats
from rebuddy.share.entries import parse_entry, steady_uid
from rebuddy.share.fields import moment, whole
from rebuddy.share.pasted import MAX_BYTES
from rebuddy.state.collection import origin
from rebuddy.state.looks import borrowed_body, known_species

T = TypeVar("T")


def salvage(
    tool: str, saved: Mapping[str, Any], *marks: tuple[Any, ...], rolled: Sequence[Pet] = ()
) -> Arrival:
    """`saved` has our keys and their values. Each of `marks` names the pet for good.

    Where it is one of the `rolled` pets, that spares a search for its seed.
    """
    notes = []

    def take(key: str, parse: Callable[[Any], T], default: T) -> T:
        try:
            return default if saved.get(key) is None else parse(saved[key])
        except RebuddyError:
            notes.append(f"rebuddy cannot use the {key} that {tool} saved, and gave it a default.")
            return default

    species = take("species", lambda word: _text(word, MAX_SPECIES_LENGTH).lower(), "")
    if not species:
        raise RebuddyError(f"{tool} saved a pet with no species; mend it and try again.")
    rarity = take("rarity", lambda word: choose("rarity", word, RARITIES), "common")
    saved = {**saved, **take("stats", _by_stat, {})}  # so that one bad stat spoils no other
    typical = typical_stats(rarity, repr(marks[0]))
    level = take("level", lambda level: min(max(1, whole(level, "level")), MAX_LEVEL), 1)
    # Their scales of XP are not ours: keep the level, and as much of the XP as fits within it.
    xp = min(take("xp", lambda xp: whole(xp, "xp"), 0), xp_for_level(level + 1) - 1)
    entry = {
        "rarity": rarity,
        "species": species,
        "eye": take("eye", lambda eye: EYES[0] if eye == "." else parse_eye(eye), EYES[0]),
        "hat": take("hat", lambda word: choose("hat", word, HATS), "none"),
        "shiny": take("shiny", _flag, False),
        "stats": {stat: take(stat, _stat, typical[stat]) for stat in STATS},
        "name": take("name", lambda name: _text(name, MAX_NAME_LENGTH), ""),
        "personality": take("personality", lambda text: _text(text, MAX_PERSONALITY_LENGTH), ""),
        "hatchedAt": take("hatchedAt", lambda date: moment(date, "hatchedAt"), None),
        "level": level,
        "xp": xp,
        "look": None if species_name(species) in known_species() else borrowed_body(species),
    }
    companion = parse_entry(entry)
    pet = next(filter(companion.pet.is_like, rolled), companion.pet)
    return Arrival(
        companion.replace(uid=steady_uid(pet, marks[0]), pet=pet),
        may_have_seed=bool(saved.get("stats")),
        tool=tool,
        origins=tuple(origin(*mark) for mark in marks),
        notes=tuple(notes),
    )


def read_beside(path: str) -> tuple[dict[str, Any], tuple[str, ...]]:
    """A file that adds to a save, or else a note on why it could not be read."""
    try:
        return read_object(path, MAX_BYTES), ()
    except RebuddyError as error:
        return {}, (f"It came without what {os.path.basename(path)} holds. {error}",)


def part(saved: Mapping[str, Any], key: str) -> dict[str, Any]:
    value = saved.get(key)
    return value if isinstance(value, dict) else {}


def not_a_save(tool: str, path: str) -> RebuddyError:
    return RebuddyError(f"{paths.shown(path)} is not as {tool} saves it; mend it and try again.")


def _text(value: object, limit: int) -> str:
    if not isinstance(value, str):
        raise RebuddyError("That is not text.")
    return shortened(value, limit)


def _flag(value: object) -> bool:
    return choose("flag", value, ("true", "1", "false", "0")) in ("true", "1")


def _by_stat(given: object) -> dict[str, object]:
    if not isinstance(given, dict):
        raise RebuddyError("Those are not stats.")
    return {name.upper(): value for name, value in given.items()}


def _stat(value: object) -> int:
    """Some tools let stats grow past 100."""
    return min(100, whole(value, "stat"))
