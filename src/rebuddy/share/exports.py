"""The export file: a collection with all its progress (the layout is in docs/formats.md)."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import read_object
from rebuddy.pet.companion import Companion
from rebuddy.share.art import art_of
from rebuddy.share.days import days_to_json
from rebuddy.share.entries import to_entry
from rebuddy.share.pasted import MAX_BYTES, MAX_VALUES
from rebuddy.store.store import Store

FORMAT = "rebuddy"
VERSION = 1


def to_export(store: Store, pets: Sequence[Companion]) -> dict[str, Any]:
    active = store.active()
    return {
        "format": FORMAT,
        "version": VERSION,
        "active": active.uid if active in pets and active else None,
        "pets": [
            to_entry(pet) | {"days": days_to_json(store.tallies.by_day(pet.uid))} for pet in pets
        ],
        "art": art_of(pets),
    }


def to_text(export: Mapping[str, Any]) -> str:
    """Refuses an export that `import` would refuse for its size."""
    text = json.dumps(export, ensure_ascii=False, indent=2) + "\n"
    if len(text.encode()) > MAX_BYTES or sum(map(text.count, ",[{")) > MAX_VALUES:
        raise RebuddyError("The collection is too large for one file; export each pet by name.")
    return text


def holds_other_data(path: Path) -> bool:
    """Whether writing here would destroy anything but an earlier export."""
    try:
        held = read_object(path, MAX_BYTES) if os.path.exists(path) else {}
        return bool(held) and not is_export(held)
    except RebuddyError:
        return True


def is_export(document: Mapping[str, Any]) -> bool:
    return document.get("format") == FORMAT


def entries_of(export: Mapping[str, Any], source: str) -> list[Any]:
    version, pets = export.get("version"), export.get("pets")
    if type(version) is int and version > VERSION:
        raise RebuddyError(f"{source} is from a newer rebuddy; upgrade to import it.")
    if version != VERSION or not isinstance(pets, list):
        raise RebuddyError(f"{source} has lost its 'version' or its 'pets'; export it again.")
    return pets
