"""Tell what `import` was given, and read every pet in it before anything is changed."""

import os
from collections.abc import Sequence
from typing import Any

from rebuddy.art.pack import species_name
from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError, unknown
from rebuddy.pet.companion import Companion
from rebuddy.share import codes, exports
from rebuddy.share.arrival import Arrival
from rebuddy.share.entries import check_count, parse_entry
from rebuddy.share.others import Reader, fiorastudio, reader_for
from rebuddy.share.pasted import read_pasted
from rebuddy.state.looks import known_species


def read_source(argument: str | None, clipboard: bool) -> tuple[list[Arrival], bool]:
    """The pets, and whether this is one pet given by itself, to be made the active one."""
    path = os.path.expanduser(argument or "")
    is_file = argument != "-" and os.path.isfile(path)
    if is_file and fiorastudio.is_database(path):
        return _save(fiorastudio.read_database, path), False
    pasted = read_pasted(argument, clipboard)
    if codes.is_code(pasted.text):
        return [Arrival(check_drawn(codes.decode(pasted.text)))], True
    if not pasted.text.startswith(("{", "[")):
        raise RebuddyError(
            f"{pasted.source} holds neither a code ({codes.PREFIX}…) nor JSON;"
            " copy the pet again, from its first character."
        )
    document = pasted.value()
    if isinstance(document, list):
        return [Arrival(pet) for pet in _several(document, pasted.source)], False
    if exports.is_export(document):
        pets = _several(exports.entries_of(document, pasted.source), pasted.source)
        active = document.get("active")
        return [Arrival(pet, pet.uid == active, may_have_seed=False) for pet in pets], False
    if not (read := reader_for(document)):
        entry = document.get("companion", document.get("pet", document))
        return [Arrival(check_drawn(parse_entry(entry)))], True
    if not is_file:
        raise RebuddyError(
            f"{pasted.source} holds another tool's save; give the path of its file instead,"
            " so that the files beside it can be read too."
        )
    return _save(read, path), False


def check_drawn(companion: Companion, known: Sequence[str] = ()) -> Companion:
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


def _several(entries: list[Any], source: str) -> list[Companion]:
    check_count(len(entries), source)
    if not entries:
        raise RebuddyError(f"{source} holds no pets; export it again.")
    pets, known = [], known_species()
    for number, entry in enumerate(entries, 1):
        try:
            pets.append(check_drawn(parse_entry(entry), known))
        except RebuddyError as error:
            raise RebuddyError(f"{source}, pet {number}: {error}") from None
    return pets


def _save(read: Reader, path: str) -> list[Arrival]:
    if arrivals := read(path):
        return arrivals
    raise RebuddyError(
        f"{paths.shown(path)} holds no pet of another tool; for the April pet, run"
        " `rebuddy rescue`, with --from for an older config."
    )
