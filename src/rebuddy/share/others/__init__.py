"""Find and read the pets that other tools saved. Nothing here writes to their files."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.record import Record
from rebuddy.share.arrival import Arrival
from rebuddy.share.others import coding_buddy, evolution, fiorastudio, overridden, rerolled
from rebuddy.state.account import config_path

Reader = Callable[[str], list[Arrival]]


class Save(Record):
    path: str
    arrivals: list[Arrival]
    problem: str | None = None  # why it could not be read


def find_saves() -> list[Save]:
    """Each save on this machine that cannot be read, or holds a pet that no other does."""
    database, status = fiorastudio.database_path(), paths.claude_dir(fiorastudio.STATUS)
    places: dict[str, Reader] = {
        **(
            {database: fiorastudio.read_database}
            if os.path.exists(database)
            else {status: fiorastudio.read_status}
        ),
        **dict.fromkeys(coding_buddy.save_paths(), coding_buddy.read),
        evolution.save_path(): evolution.read,
        rerolled.any_buddy_path(): rerolled.read_any_buddy,
        rerolled.reroll_path(): rerolled.read_reroll,
        config_path(): overridden.read,
    }
    saves: list[Save] = []
    for path in filter(os.path.isfile, places):
        seen = {arrival.origins for save in saves for arrival in save.arrivals}
        try:
            saves.append(Save(path, [one for one in places[path](path) if one.origins not in seen]))
        except RebuddyError as error:
            place = "" if paths.shown(path) in str(error) else f"In {paths.shown(path)}: "
            saves.append(Save(path, [], f"{place}{error}"))
    return [save for save in saves if save.arrivals or save.problem]


def reader_for(document: Mapping[str, Any]) -> Reader | None:
    """The reader of the tool that saves JSON with these keys."""
    telltales: dict[tuple[str, ...], Reader] = {
        ("oauthAccount", "userID", "companionOverride"): overridden.read,
        ("companions", "bones"): coding_buddy.read,
        ("identity",): evolution.read,
        ("personality_bio", "is_shiny"): fiorastudio.read_status,
        ("profiles", "previousSalt", "appliedTo", "appliedAt"): rerolled.read_any_buddy,
    }
    for keys, read in telltales.items():
        if document.keys() & keys:
            return read
    if "salt" in document and "stats" not in document:
        return rerolled.read_any_buddy if "species" in document else rerolled.read_reroll
    return None
