"""Carry the art of a user's own species in an export."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rebuddy.app.figures import species_in
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import write_atomic
from rebuddy.pet.companion import Companion
from rebuddy.pet.parse import species_name
from rebuddy.share.progress import invalid_field
from rebuddy.sprites.pixel.species import parse_species
from rebuddy.sprites.text.drawing import parse_drawing
from rebuddy.store import packs

IMPORTED_PACK = "imported"
STYLES = ("text", "pixel")

Art = dict[str, dict[str, str]]  # by species, then by style: the text of its file


def art_of(pets: Iterable[Companion]) -> Art:
    """From the first pack that draws each species, unless that pack comes with rebuddy."""
    wanted = {species_name(name) for pet in pets for name in (pet.pet.species, pet.look or "")}
    art: Art = {}
    for name, folder in packs.all_packs().items():
        for species in sorted(drawn := wanted.intersection(species_in(folder))):
            if name not in packs.OUR_PACKS:
                art[species] = _valid_files(species, folder)
        wanted -= drawn
    return art


def parse_art(given: object) -> Art:
    """Every file is checked. Styles that this release does not know are left out."""
    if not (isinstance(given, dict) and all(isinstance(files, dict) for files in given.values())):
        raise invalid_field("art", "an object with the files of each species")
    return {
        species_name(species): {
            style: _checked(species_name(species), style, files[style])
            for style in STYLES
            if style in files
        }
        for species, files in given.items()
    }


def add_art(art: Art, known: Iterable[str]) -> list[str]:
    """Write the species that no pack here draws, and return them. No file is replaced."""
    folder, added = packs.user_pack(IMPORTED_PACK), sorted(set(art).difference(known))
    for style in STYLES:
        present = packs.species_files(place := _folder(folder, style))
        for species in added:
            if style in art[species] and species not in present:
                write_atomic(place / _file_name(species), art[species][style].encode())
    return added


def drawn_otherwise(art: Art, pets: Iterable[Companion]) -> list[str]:
    """The species for which a pack here has other art than the export."""
    return [species for species, files in art_of(pets).items() if art.get(species, files) != files]


def _valid_files(species: str, pack: Path) -> dict[str, str]:
    files = {}
    for style in STYLES:
        with suppress(RebuddyError):  # a broken file draws nothing here either
            if path := packs.species_files(_folder(pack, style)).get(species):
                files[style] = _checked(species, style, packs.read_text(path))
    return files


def _checked(species: str, style: str, text: object) -> str:
    name = _file_name(species)
    if not isinstance(text, str) or len(text.encode(errors="replace")) > packs.MAX_BYTES:
        raise invalid_field("art", f"texts of at most {packs.MAX_BYTES >> 10} KB each")
    text = text.encode(errors="replace").decode()
    if style == "pixel":
        parse_species(text, f"The pixel art {name}")
    else:
        parse_drawing(species, text, f"The text art {name}")
    return text


def _file_name(species: str) -> str:
    """A pack's own files may be named more freely than `art new` allows."""
    name = f"{species.replace(' ', '-')}.txt"
    is_passed_over = name.startswith(".") or name in (packs.HATS_FILE, "readme.txt")
    if is_passed_over or set(name) & set('/\\:*?"<>|'):
        raise invalid_field("art", "for species whose names can name a file")
    packs.check_species_name(species, Path(name))
    return name


def _folder(pack: Path, style: str) -> Path:
    return packs.pixel_folder(pack) if style == "pixel" else pack
