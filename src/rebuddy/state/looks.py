"""How a pet looks here: our art, the user's packs, and the pack that they prefer."""

from __future__ import annotations

import os

from rebuddy.art.figure import Figure, figure
from rebuddy.art.pack import OUR_PACKS, drawings, entries, find_drawing, nearest_drawing
from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Companion
from rebuddy.pet.traits import SPECIES
from rebuddy.state.settings import Settings, load_or_default


def packs() -> dict[str, str]:
    """Every pack's folder by its name, ours first."""
    folders = {name.lower(): paths.home("art", name) for name in entries(paths.home("art"))}
    return OUR_PACKS | {
        name: folder
        for name, folder in folders.items()
        if name not in OUR_PACKS and os.path.isdir(folder)
    }


def user_pack(name: str) -> str:
    """The folder for a pack of the user's, which need not exist yet."""
    name = name.lower()
    if name in OUR_PACKS:
        raise RebuddyError(f"The pack '{name}' comes with rebuddy; choose another name for yours.")
    if not name.replace("-", "").replace("_", "").isalnum() or len(name) > 64:
        raise RebuddyError("A pack's name is up to 64 letters, digits and hyphens; choose another.")
    return packs().get(name) or paths.home("art", name)


def figure_of(subject: Companion | Pet, settings: Settings | None = None) -> Figure:
    """With no `settings`, the saved ones are read."""
    if isinstance(subject, Pet):
        return figure(subject, folders=folders_for(subject.species, settings))
    return figure(
        subject.pet,
        look=subject.look,
        stage=subject.progress.stage,
        path=subject.progress.path,
        folders=folders_for(subject.look or subject.pet.species, settings),
    )


def known_species() -> list[str]:
    """The species of the roll, then every other that some pack draws."""
    return list(dict.fromkeys([*SPECIES, *drawings(packs().values())]))


def borrowed_body(species: str) -> str:
    """The drawn species that is most like this one."""
    return nearest_drawing(species, packs().values()).species


def folders_for(species: str, settings: Settings | None) -> list[str]:
    """The preferred pack. Any other counts only for a species that we do not draw."""
    name = (settings or load_or_default()).art.lower()
    if name in OUR_PACKS and species in SPECIES:
        return []
    every = packs()
    preferred = [every[name]] if name in every and name not in OUR_PACKS else []
    if species in SPECIES:
        return preferred
    owner = next((folder for folder in every.values() if find_drawing(species, [folder])), None)
    return [*preferred, owner] if owner else preferred
