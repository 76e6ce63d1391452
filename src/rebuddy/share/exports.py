"""The export file: a collection with all its progress (the layout is in docs/carrying.md)."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any

from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import write_atomic
from rebuddy.base.jsonfile import read_object
from rebuddy.pet.companion import Companion
from rebuddy.share.entries import to_entry
from rebuddy.share.pasted import MAX_BYTES

FORMAT = "rebuddy"
VERSION = 1


def to_export(pets: Sequence[Companion], active: Companion | None) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "active": active.uid if active in pets and active else None,
        "pets": [to_entry(pet) for pet in pets],
    }


def write_export(path: str, export: Mapping[str, Any]) -> None:
    write_atomic(path, (json.dumps(export, ensure_ascii=False, indent=2) + "\n").encode())


def holds_other_data(path: str) -> bool:
    """Whether writing here would destroy anything but an earlier export."""
    if not os.path.exists(path):
        return False
    try:
        return bool(held := read_object(path, MAX_BYTES)) and not is_export(held)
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
