"""Carry pets between machines, and in from other tools."""

import os

import click

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.arrivals import introduce, receive
from rebuddy.cli.cards import show_card
from rebuddy.cli.screen import Screen, json_option, yes_option
from rebuddy.pet.companion import Companion
from rebuddy.share import codes, exports
from rebuddy.share.arrival import Arrival
from rebuddy.share.merging import already_here
from rebuddy.share.others import find_saves
from rebuddy.share.sources import read_source
from rebuddy.state import collection
from rebuddy.state.store import Store

MOST_NAMED = 4


@click.command("export")
@click.argument("name", required=False)
@click.option("--out", "-o", metavar="FILE", help="Write the collection, with all its progress.")
@json_option
@yes_option
@click.pass_obj
def export_command(
    screen: Screen, name: str | None, out: str | None, as_json: bool, yes: bool
) -> None:
    """Give one pet as a code, or the collection as a file.

    A code holds the body, soul and level of the active pet, or of NAME. The file adds tallies,
    streak and achievements. Neither holds your account id.

    \b
    Examples:
      rebuddy export
      rebuddy export --out pets.json
    """
    with Store() as store:
        pets, active = store.pets(), store.active()
        chosen = collection.find(pets, name) if name else collection.active(store)
    export = exports.to_export([chosen] if name else pets, active)
    if out and out != "-":
        path = os.path.expanduser(out)
        if os.path.exists(path) and not os.path.isfile(path):
            raise RebuddyError(f"{paths.shown(path)} is not a file; name one, such as pets.json.")
        if exports.holds_other_data(path):
            screen.confirm(f"{paths.shown(path)} is not an export. Replace it?", yes)
        exports.write_export(path, export)
    if as_json or out == "-":
        screen.json(export)
    elif out:
        carried = chosen.name if len(export["pets"]) == 1 else f"{len(pets)} pets"
        screen.say(f"Wrote {carried} to {out}; give that file to `rebuddy import` anywhere.")
    else:
        screen.verbatim(codes.encode(chosen))
        if screen.is_terminal or screen.is_client:
            screen.say(f"That is {chosen.name}. Bring it in with `rebuddy import CODE`.", "dim")


@click.command("import")
@click.argument("words", nargs=-1, metavar="[FILE|CODE|-]")
@click.option("--clipboard", is_flag=True, help="Read the clipboard.")
@click.option(
    "--true-pet",
    "--yes",
    "-y",
    is_flag=True,
    help="Where a tool gave you the wrong April pet, take the true one, with its progress.",
)
@json_option
@click.pass_obj
def import_command(
    screen: Screen, words: tuple[str, ...], clipboard: bool, true_pet: bool, as_json: bool
) -> None:
    """Bring pets in from a code, a file or another tool.

    It takes a code, an export file, companion JSON or another tool's save. With no source, it
    looks for other tools' saves. A pet that is already here is merged, and loses nothing.

    \b
    Examples:
      rebuddy import
      rebuddy import pets.json
      rebuddy import --clipboard
    """
    if words and clipboard:
        raise click.UsageError("Give a source or --clipboard, not both.")
    if screen.is_client and (clipboard or words == ("-",)):
        raise RebuddyError("That works only in a terminal; here, give the code or a file's path.")
    if words or clipboard:
        # A shell splits a wrapped code into several words.
        arrivals, is_single = read_source(" ".join(words) if words else None, clipboard)
    else:
        arrivals, is_single = _saved_pets(screen), False
    pets = []
    if arrivals:
        pets = receive(screen, arrivals, activate=is_single, true_pet=true_pet, as_json=as_json)
    if as_json:
        screen.json([pet.to_json() for pet in pets])
    elif not arrivals:
        screen.say("No other tool has left a pet here. To import a code or a file, name it.")
    elif is_single:
        show_card(screen, pets[0])
    elif pets:
        with Store() as store:
            active = collection.active(store)
        if pets != [active]:
            screen.say(f"{active.name} is the active pet; `rebuddy switch NAME` picks another.")


def offer_saves(screen: Screen) -> list[Companion]:
    """For the first run: offer the pets that other tools left. Returns those that moved in."""
    arrivals = [arrival for save in find_saves() for arrival in save.arrivals]
    with Store() as store:
        here = already_here(store, arrivals)
    news = [
        arrival
        for arrival, pet in zip(arrivals, here, strict=True)
        if not pet or pet.progress.xp < arrival.companion.progress.xp
    ]
    if not news:
        return []
    if not screen.can_ask:
        names = list(dict.fromkeys(f"{one.companion.name} from {one.tool}" for one in news))
        more = f" and {len(names) - MOST_NAMED} more" * (len(names) > MOST_NAMED)
        screen.say(f"`rebuddy import` would bring {', '.join(names[:MOST_NAMED])}{more}.")
        return []
    screen.say("Other tools have kept pets for you:")
    for arrival in news:
        screen.say(f"- {introduce(arrival.companion)}, in {arrival.tool}")
    if screen.offer("Bring them in? Their files stay as they are."):
        return receive(screen, arrivals)
    screen.say("`rebuddy import` brings them whenever you like.")
    return []


def _saved_pets(screen: Screen) -> list[Arrival]:
    """Broken saves are reported and passed over; it is an error only where there is no other."""
    saves = find_saves()
    arrivals = [arrival for save in saves for arrival in save.arrivals]
    problems = [save.problem for save in saves if save.problem]
    if problems and not arrivals:
        raise RebuddyError(" ".join(problems))
    for problem in problems:
        screen.warn(f"Skipped a save: {problem}")
    return arrivals
