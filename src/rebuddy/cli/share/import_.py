"""`rebuddy import`: add pets from a code, a file or another tool, and report on each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import click

from rebuddy.app import collection
from rebuddy.app.figures import borrowed_body, known_species
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.options import json_option
from rebuddy.cli.progress import searching
from rebuddy.cli.screen import Screen, subcommand
from rebuddy.pet.companion import Companion
from rebuddy.pet.parse import species_name
from rebuddy.search import kernel
from rebuddy.share import merging
from rebuddy.share.art import IMPORTED_PACK, add_art, drawn_otherwise
from rebuddy.share.importers import find_saved_pets
from rebuddy.share.merging import IncomingPet, Outcome, with_seeds
from rebuddy.share.sources import read_source
from rebuddy.store.store import Store

MAX_NAMES = 4


@subcommand("import")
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
        found, is_single = read_source(" ".join(words) if words else None, clipboard)
    else:
        (found, problems), is_single = find_saved_pets(), False
        if problems and not found:
            raise RebuddyError(" ".join(problems))
        for problem in problems:
            screen.warn(f"Skipped a save: {problem}")
    pets = import_pets(screen, found, activate=is_single, true_pet=true_pet, as_json=as_json)
    if as_json:
        screen.json([pet.to_json() for pet in pets])
    elif not found:
        screen.say("No other tool has left a pet here. To import a code or a file, name it.")
    elif is_single:
        screen.show_card(pets[0])
    elif pets:
        active = collection.current()
        if pets != [active]:
            screen.say(f"{active.name} is the active pet; `rebuddy switch NAME` picks another.")


def offer_saves(screen: Screen) -> list[Companion]:
    """For the first run: offer the pets that other tools left. Returns the imported ones."""
    found, _ = find_saved_pets()
    with Store() as store:
        here = merging.find_existing(store, found)
    pairs = zip(found, here, strict=True)
    offered = [new for new, old in pairs if not old or old.progress.xp < new.companion.progress.xp]
    if not offered:
        return []
    if not screen.can_ask:
        names = list(dict.fromkeys(f"{one.companion.name} from {one.tool}" for one in offered))
        more = f" and {len(names) - MAX_NAMES} more" * (len(names) > MAX_NAMES)
        screen.say(f"`rebuddy import` would bring {', '.join(names[:MAX_NAMES])}{more}.")
        return []
    screen.say("Other tools have kept pets for you:")
    for incoming in offered:
        screen.say(f"- {describe_pet(incoming.companion)}, in {incoming.tool}")
    if screen.offer("Bring them in? Their files stay as they are."):
        return import_pets(screen, found)
    screen.say("`rebuddy import` brings them whenever you like.")
    return []


def import_pets(
    screen: Screen,
    incoming_pets: Sequence[IncomingPet],
    *,
    activate: bool = False,
    true_pet: bool = False,
    as_json: bool = False,
) -> list[Companion]:
    """The pets as they now are in the collection. With `as_json`, messages go to stderr."""
    if not incoming_pets:
        return []
    tell = screen.warn if as_json else screen.say
    with Store() as store:
        checked = [merging.check_true_pet(store, one) for one in incoming_pets]
        pairs = zip(checked, merging.find_existing(store, checked), strict=True)
    incoming_pets = [replace(one, may_have_seed=False) if known else one for one, known in pairs]
    if kernel.is_compiled():
        with searching(screen, "Looking for its seed") as progress:
            incoming_pets = with_seeds(incoming_pets, progress)
    mistaken = [one for one in incoming_pets if one.true_pet]
    asks = screen.can_ask and not (true_pet or as_json)
    corrected = [one for one in mistaken if true_pet or (asks and _wants_true_pet(screen, one))]
    with Store(write=True) as store:
        art = incoming_pets[0].art
        added = add_art(art, known_species()) if art else []
        outcomes = [
            merging.take_true_pet(store, outcome) if outcome.incoming in corrected else outcome
            for outcome in merging.merge_pets(store, incoming_pets, activate)
        ]
        present = {pet.uid: pet for pet in store.pets()}
    if added:
        tell(f"The art of the {', '.join(added)} is now in the pack '{IMPORTED_PACK}'.")
    if art and (kept := drawn_otherwise(art, (one.companion for one in incoming_pets))):
        tell(f"The export draws the {', '.join(kept)} differently; your own art is kept.")
    known = known_species()
    for outcome in outcomes:
        if not as_json:
            tell(_describe_outcome(outcome))
        _tell_caveats(tell, outcome, known, was_asked=asks)
    uids = dict.fromkeys(outcome.after.uid for outcome in outcomes)
    return [present[uid] for uid in uids if uid in present]


def describe_pet(companion: Companion) -> str:
    level = companion.progress.level
    return f"{companion.name} the {companion.pet.describe()}" + f" (level {level})" * (level > 1)


def _wants_true_pet(screen: Screen, incoming: IncomingPet) -> bool:
    screen.say(_mismatch(incoming))
    return screen.offer(f"Take the true one, with {incoming.companion.name}'s progress?")


def _mismatch(incoming: IncomingPet) -> str:
    assert incoming.true_pet
    how = merging.difference(incoming.true_pet.pet, incoming.companion.pet)
    return f"{incoming.tool}'s {incoming.companion.name} is not your true April pet, which {how}."


def _describe_outcome(outcome: Outcome) -> str:
    before, after, tool = outcome.before, outcome.after, outcome.incoming.tool
    if outcome.replaced:
        return (
            f"Your true April pet, {describe_pet(after)}, takes over from {tool}'s"
            f" {outcome.replaced.name}, which `rebuddy release --undo` brings back."
        )
    if before is None:
        return f"{describe_pet(after)} moved in{f' from {tool}' if tool else ''}."
    if outcome.is_released:
        return f"{after.name} was released here and stays so; see `rebuddy release --undo`."
    changes = "; ".join(_changes(before, outcome))
    return f"{before.name} is already here{f': {changes}' if changes else ''}."


def _changes(before: Companion, outcome: Outcome) -> Iterator[str]:
    after, imported = outcome.after, outcome.incoming.companion
    if after.progress.xp != before.progress.xp:
        yield f"it is now at level {after.progress.level}, with {after.progress.xp} XP"
    elif after.progress != before.progress:
        yield "its progress is merged"
    if after.look != before.look:
        yield f"it now borrows the body of the {after.look}"
    if outcome.is_repeat:
        return
    if not after.pet.is_like(imported.pet):
        yield "it keeps its body"
    if after.soul != before.soul:
        yield f"it takes the later soul, as {after.name} (`rebuddy soul --undo` goes back)"
    elif after.soul != imported.soul:
        swap = " (`rebuddy soul --undo` swaps them)" * (after.earlier_soul == imported.soul)
        elsewhere = outcome.incoming.tool or "the copy"
        yield f"it keeps its soul, though {elsewhere} calls it {imported.name}{swap}"


def _tell_caveats(
    tell: Callable[[str], None], outcome: Outcome, known: list[str], was_asked: bool
) -> None:
    incoming, pet = outcome.incoming, outcome.after
    if outcome.is_released:
        return
    for note in incoming.notes:
        tell(f"{incoming.companion.name}: {note}")
    is_undrawn = species_name(pet.look or pet.pet.species) not in known
    if (is_undrawn or (incoming.tool and pet.look)) and not outcome.before:
        body = borrowed_body(pet.pet.species) if is_undrawn else pet.look
        tell(
            f"No art pack draws the {pet.pet.species}, so {pet.name} borrows the body of the"
            f" {body}; `rebuddy look SPECIES` changes that while it is the active pet."
        )
    if incoming.true_pet and not (outcome.replaced or was_asked):
        tell(f"{_mismatch(incoming)} Add --true-pet to take that one, with this one's progress.")
