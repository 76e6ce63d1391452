"""Detect the format that `import` was given, and read every pet in it. Nothing is changed."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rebuddy.app.figures import known_species
from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError, unknown
from rebuddy.pet.companion import Companion
from rebuddy.pet.parse import species_name
from rebuddy.share import codes, exports
from rebuddy.share.art import parse_art
from rebuddy.share.days import parse_days
from rebuddy.share.entries import check_count, parse_entry
from rebuddy.share.importers import Reader, fiorastudio, reader_for
from rebuddy.share.merging import IncomingPet
from rebuddy.share.pasted import read_pasted


def read_source(argument: str | None, clipboard: bool) -> tuple[list[IncomingPet], bool]:
    """The pets, and whether this is one pet given by itself, to be made the active one."""
    path = paths.expand(argument or "")
    is_file = argument != "-" and os.path.isfile(path)
    if is_file and fiorastudio.is_database(path):
        return _read_save(fiorastudio.read_database, path), False
    pasted = read_pasted(argument, clipboard)
    if codes.is_code(pasted.text):
        return [IncomingPet(codes.decode(pasted.text))], True
    if not pasted.text.startswith(("{", "[")):
        raise RebuddyError(
            f"{pasted.source} holds neither a code ({codes.PREFIX}…) nor JSON;"
            " copy the pet again, from its first character."
        )
    document = pasted.value()
    if isinstance(document, list):
        check_count(len(document), pasted.source)
        return _parse_entries(document, pasted.source, known_species()), False
    if exports.is_export(document):
        entries = exports.entries_of(document, pasted.source)
        active, art = document.get("active"), parse_art(document.get("art") or {})
        pets = _parse_entries(entries, pasted.source, [*known_species(), *art])
        return [
            replace(pet, is_active=pet.companion.uid == active, may_have_seed=False, art=art)
            for pet in pets
        ], False
    if not (read := reader_for(document)):
        entry = document.get("companion", document.get("pet", document))
        return [IncomingPet(require_art(parse_entry(entry)))], True
    if not is_file:
        raise RebuddyError(
            f"{pasted.source} holds another tool's save; give the path of its file instead,"
            " so that the files beside it can be read too."
        )
    return _read_save(read, path), False


def require_art(companion: Companion, known: Sequence[str] = ()) -> Companion:
    """The pet, if some art pack draws it or the body that it borrows."""
    known, species = known or known_species(), companion.pet.species
    if companion.look and companion.look not in known:
        raise unknown("look", companion.look, known)
    if not companion.look and species_name(species) not in known:
        raise RebuddyError(
            f"{unknown('species', species, known)}"
            " For a species of your own, add its art pack or give it a look to borrow (--look)."
        )
    return companion


def _parse_entries(entries: list[Any], source: str, known: Sequence[str]) -> list[IncomingPet]:
    """An unknown species may be a typo, unless the pet has the uid that `export` gives it."""
    if not entries:
        raise RebuddyError(f"{source} holds no pets; export it again.")
    pets = []
    for number, entry in enumerate(entries, 1):
        try:
            pet = parse_entry(entry)
            pet = pet if "uid" in entry else require_art(pet, known)
            pets.append(IncomingPet(pet, days=parse_days(entry.get("days") or {})))
        except RebuddyError as error:
            raise RebuddyError(f"{source}, pet {number}: {error}") from None
    return pets


def _read_save(read: Reader, path: Path) -> list[IncomingPet]:
    if incoming_pets := read(path):
        return incoming_pets
    raise RebuddyError(
        f"{paths.shown(path)} holds no pet of another tool; for the April pet, run"
        " `rebuddy rescue`, with --from for an older config."
    )
