"""`rebuddy art`: list, preview, check, choose and start art packs."""

import os

import click

from rebuddy.art import pack
from rebuddy.art.figure import figure
from rebuddy.art.preview import preview
from rebuddy.art.sheet import sheet
from rebuddy.art.writing import write_species
from rebuddy.base.errors import RebuddyError, choose
from rebuddy.base.paths import shown
from rebuddy.cli.art_import import import_command
from rebuddy.cli.screen import Screen, json_option
from rebuddy.pet.body import Pet
from rebuddy.pet.rolling import roll_seed
from rebuddy.state import looks, settings


@click.group("art", invoke_without_command=True)
@json_option
@click.pass_context
def art_command(ctx: click.Context, as_json: bool) -> None:
    """List, preview, check and choose art packs.

    \b
    Examples:
      rebuddy art preview winter
      rebuddy art new ferret --like cat
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_command, as_json=as_json)


art_command.add_command(import_command, "import")


@art_command.command("list")
@json_option
@click.pass_obj
def list_command(screen: Screen, as_json: bool) -> None:
    """List the packs and the species that each one draws."""
    preferred = screen.settings.art.lower()
    drawn = {name: list(pack.drawings([folder])) for name, folder in looks.packs().items()}
    if as_json:
        screen.json([{"name": n, "species": s, "inUse": n == preferred} for n, s in drawn.items()])
        return
    for name, species in drawn.items():
        screen.say(f"{name} (in use)" if name == preferred else name, "bold")
        screen.say(", ".join(species) or "no species")
        screen.say()
    screen.say("See one with `rebuddy art preview NAME`; draw with `rebuddy art new NAME`.", "dim")


@art_command.command("preview")
@click.argument("name", nargs=-1, metavar="[PACK|SPECIES|PATH]")
@click.pass_obj
def preview_command(screen: Screen, name: tuple[str, ...]) -> None:
    """Show a pack's species, or one species in each pose and hat."""
    word = " ".join(name) or screen.settings.art
    packs, species = looks.packs(), pack.species_name(word)
    known = {*looks.known_species(), *(s for f in packs.values() for s in pack.species_files(f))}
    if word.lower() not in packs and species in known:
        folders = looks.folders_for(species, screen.settings)
        drafts = [f for f in folders or packs.values() if species in pack.species_files(f)]
        if drafts:  # say what is wrong with it, in place of showing the fallback
            pack.read_drawing(species, pack.species_files(drafts[0])[species])
    elif os.path.isfile(word):
        species = _read_file(word)
        folders = [os.path.dirname(os.path.abspath(word))]
    else:
        folder = _folder(word, *sorted(known))
        for problem in pack.problems(folder):
            screen.warn(problem)
        drawn = pack.drawings([folder])
        screen.show(sheet([figure(_model(s), folders=[folder]) for s in drawn], screen.columns))
        return
    screen.show(preview(_model(species), folders, screen.columns))


@art_command.command("check")
@click.argument("name", required=False, metavar="[PACK|PATH]")
@click.pass_obj
def check_command(screen: Screen, name: str | None) -> None:
    """Explain what is wrong with a pack or a file. By default, check every pack."""
    if name and os.path.isfile(name) and name.lower() not in looks.packs():
        screen.say(f"{shown(name)} is sound: {_read_file(name)}.")
        return
    folders = {name: _folder(name)} if name else looks.packs()
    problems = []
    for title, folder in folders.items():
        problems += (found := pack.problems(folder))
        if not found:
            screen.say(f"{title} is sound: {len(pack.species_files(folder))} species.")
    if problems:
        for problem in problems[:-1]:
            screen.warn(problem)
        raise RebuddyError(problems[-1])


@art_command.command("use")
@click.argument("name", metavar="PACK")
@click.pass_obj
def use_command(screen: Screen, name: str) -> None:
    """Prefer a pack's drawings. `default` goes back to ours."""
    name = choose("pack", name, packs := looks.packs())
    settings.change("art", name)
    for problem in pack.problems(packs[name]):
        screen.warn(problem)
    screen.say(f"Using the {name} pack. Whatever it leaves out is drawn as usual.")


@art_command.command("new")
@click.argument("species")
@click.option("--like", metavar="SPECIES", help="The drawing to start from.")
@click.option("--pack", "pack_name", default="mine", show_default=True, help="The pack to add to.")
@click.pass_obj
def new_command(screen: Screen, species: str, like: str | None, pack_name: str) -> None:
    """Start a species of your own, as a text file to edit."""
    folder, species = looks.user_pack(pack_name), pack.species_name(species)
    if path := pack.species_files(folder).get(species):
        raise RebuddyError(f"{shown(path)} is already there; edit it, or choose another name.")
    body = choose("species", pack.species_name(like), looks.known_species()) if like else species
    start = looks.figure_of(_model(body), screen.settings).drawing
    head = " ".join(str(column + 1) for column in start.heads)
    about = "Not yet described by science."
    path = write_species(folder, species, start.frames, about=about, face=start.face, head=head)
    screen.say(f"Started from the {start.species}. Each E is an eye; edit this file:")
    screen.verbatim(path)
    if pack.find_drawing(species, pack.OUR_PACKS.values()):
        screen.say(f"It replaces our {species} after `rebuddy art use {pack_name.lower()}`.")
    screen.say(f"See it with `rebuddy art preview {species}`.")
    screen.say(f'Adopt one with `rebuddy adopt NAME --species "{species}"`.')


def _model(species: str) -> Pet:
    return roll_seed(0).replace(
        species=species, rarity="uncommon", eye="◉", hat="none", shiny=False, seed=None
    )


def _folder(word: str, *suggestions: str) -> str:
    """The folder of a pack, given its name or its path."""
    packs = looks.packs()
    if word.lower() not in packs and os.path.isdir(word):
        return word
    return packs[choose("pack or species" if suggestions else "pack", word, [*packs, *suggestions])]


def _read_file(path: str) -> str:
    """The species that one file draws, if it is sound."""
    folder, name = os.path.split(os.path.abspath(path))
    for species, candidate in pack.species_files(folder).items():
        if os.path.basename(candidate) == name:
            return pack.read_drawing(species, candidate).species
    raise RebuddyError(f"{shown(path)} is not a species' .txt file; give its folder instead.")
