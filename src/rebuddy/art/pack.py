"""An art pack is a folder: one text file for each species, and perhaps one of hats."""

from __future__ import annotations

import os

from rebuddy.art.drawing import Drawing, parse_drawing
from rebuddy.art.frame import Row
from rebuddy.art.hats import HATS_FILE, parse_hats
from rebuddy.art.source import fault, read_text
from rebuddy.base.errors import RebuddyError
from rebuddy.base.text import clean
from rebuddy.pet.design import MAX_SPECIES_LENGTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

OUR_PACKS = {
    name: os.path.join(os.path.dirname(__file__), "packs", name) for name in ("default", "winter")
}
PLAINEST_BODY = "blob"


def species_name(word: str) -> str:
    """`Arctic-Hare` and `arctic_hare` both name the arctic hare."""
    return clean(word.lower().replace("-", " ").replace("_", " "))


def entries(folder: str) -> list[str]:
    """The names in a folder, less hidden ones. What cannot be listed holds nothing."""
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []


def species_files(folder: str) -> dict[str, str]:
    return {
        species_name(name[:-4]): folder + os.sep + name
        for name in entries(folder)
        if name.lower().endswith(".txt") and name.lower() not in (HATS_FILE, "readme.txt")
    }


def read_drawing(species: str, path: str) -> Drawing:
    if not 0 < len(species) <= MAX_SPECIES_LENGTH:
        raise fault(path, None, f"a species needs 1 to {MAX_SPECIES_LENGTH} characters; rename it.")
    return parse_drawing(species, read_text(path), path)


def read_hats(folder: str) -> dict[str, Row]:
    for name in entries(folder):
        if name.lower() == HATS_FILE:
            path = os.path.join(folder, name)
            return parse_hats(read_text(path), path)
    return {}


def find_drawing(species: str, folders: Iterable[str]) -> Drawing | None:
    """The first sound drawing. A broken one is passed over: `art check` explains it."""
    name = species_name(species)
    for folder in folders:
        try:
            if path := species_files(folder).get(name):
                return read_drawing(name, path)
        except RebuddyError:
            continue
    return None


def find_hat(hat: str, folders: Iterable[str]) -> Row:
    """The first sound hat of this name, or an empty row."""
    for folder in folders:
        try:
            if row := read_hats(folder).get(hat):
                return row
        except RebuddyError:
            continue
    return []


def problems(folder: str) -> list[str]:
    """The first fault of each file in a pack."""
    files, found = species_files(folder), []
    for species, path in files.items():
        try:
            read_drawing(species, path)
        except RebuddyError as error:
            found.append(str(error))
    try:
        if not read_hats(folder) and not files:
            raise fault(folder, None, "it holds no art; add a file such as cat.txt.")
    except RebuddyError as error:
        found.append(str(error))
    return found


def drawings(folders: Iterable[str]) -> dict[str, Drawing]:
    """Every species that these packs draw soundly, each from the first pack that has it."""
    found: dict[str, Drawing] = {}
    for folder in folders:
        for species in species_files(folder):
            if species not in found and (drawing := find_drawing(species, [folder])):
                found[species] = drawing
    return found


def nearest_drawing(species: str, folders: Iterable[str]) -> Drawing:
    """A body for a species that has no art. Later words count first: a catfish is a fish."""
    drawn = drawings(folders)
    kin = {word: drawing for drawing in drawn.values() for word in drawing.like} | drawn
    name = species_name(species)
    for word in (name, *reversed(name.split())):
        if endings := [known for known in kin if word.endswith(known)]:
            return kin[max(endings, key=len)]
    return drawn[PLAINEST_BODY]
