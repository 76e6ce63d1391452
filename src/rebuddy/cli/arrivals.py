"""Bring arriving pets in, and say what became of each."""

from collections.abc import Callable, Iterator, Sequence

from rebuddy.cli.filters import searching
from rebuddy.cli.screen import Screen
from rebuddy.pet.companion import Companion
from rebuddy.search import kernel
from rebuddy.share import importing
from rebuddy.share.april import difference
from rebuddy.share.arrival import Arrival
from rebuddy.share.bodies import with_seeds
from rebuddy.share.merging import Outcome
from rebuddy.state.store import Store


def receive(
    screen: Screen,
    arrivals: Sequence[Arrival],
    *,
    activate: bool = False,
    true_pet: bool = False,
    as_json: bool = False,
) -> list[Companion]:
    """The pets as they now are in the collection. With `as_json`, words go to stderr."""
    tell = screen.warn if as_json else screen.say
    arrivals = importing.prepare(arrivals)
    if kernel.is_compiled():
        with searching(screen, "Looking for its seed") as progress:
            arrivals = with_seeds(arrivals, progress)
    mistaken = [arrival for arrival in arrivals if arrival.true_pet]
    asks = screen.can_ask and not (true_pet or as_json)
    corrected = [one for one in mistaken if true_pet or (asks and _wants_true_pet(screen, one))]
    outcomes = importing.move_in(arrivals, activate, corrected)
    for outcome in outcomes:
        if not as_json:
            tell(_fate(outcome))
        _tell_caveats(tell, outcome, was_asked=asks)
    with Store() as store:
        present = {pet.uid: pet for pet in store.pets()}
    uids = dict.fromkeys(outcome.after.uid for outcome in outcomes)
    return [present[uid] for uid in uids if uid in present]


def introduce(companion: Companion) -> str:
    level = companion.progress.level
    return f"{companion.name} the {companion.pet.describe()}" + f" (level {level})" * (level > 1)


def _wants_true_pet(screen: Screen, arrival: Arrival) -> bool:
    screen.say(_mistake(arrival))
    return screen.offer(f"Take the true one, with {arrival.companion.name}'s progress?")


def _mistake(arrival: Arrival) -> str:
    assert arrival.true_pet
    how = difference(arrival.true_pet.pet, arrival.companion.pet)
    return f"{arrival.tool}'s {arrival.companion.name} is not your true April pet, which {how}."


def _fate(outcome: Outcome) -> str:
    before, after, tool = outcome.before, outcome.after, outcome.arrival.tool
    if outcome.replaced:
        return (
            f"Your true April pet, {introduce(after)}, takes over from {tool}'s"
            f" {outcome.replaced.name}, which `rebuddy release --undo` brings back."
        )
    if before is None:
        return f"{introduce(after)} moved in{f' from {tool}' if tool else ''}."
    if outcome.is_released:
        return f"{after.name} was released here and stays so; see `rebuddy release --undo`."
    changes = "; ".join(_changes(before, outcome))
    return f"{before.name} is already here{f': {changes}' if changes else ''}."


def _changes(before: Companion, outcome: Outcome) -> Iterator[str]:
    after, arriving = outcome.after, outcome.arrival.companion
    if after.progress.xp != before.progress.xp:
        yield f"it is now at level {after.progress.level}, with {after.progress.xp} XP"
    elif after.progress != before.progress:
        yield "its progress is merged"
    if after.look != before.look:
        yield f"it now borrows the body of the {after.look}"
    if outcome.came_before:
        return
    if not after.pet.is_like(arriving.pet):
        yield "it keeps its body"
    if after.soul != before.soul:
        yield f"it takes the later soul, as {after.name} (`rebuddy soul --undo` goes back)"
    elif after.soul != arriving.soul:
        swap = " (`rebuddy soul --undo` swaps them)" * (after.earlier_soul == arriving.soul)
        elsewhere = outcome.arrival.tool or "the copy"
        yield f"it keeps its soul, though {elsewhere} calls it {arriving.name}{swap}"


def _tell_caveats(tell: Callable[[str], None], outcome: Outcome, was_asked: bool) -> None:
    arrival, pet = outcome.arrival, outcome.after
    if outcome.is_released:
        return
    for note in arrival.notes:
        tell(f"{arrival.companion.name}: {note}")
    if arrival.tool and pet.look and not outcome.before:
        tell(
            f"No art pack draws the {pet.pet.species}, so {pet.name} borrows the body of the"
            f" {pet.look}; `rebuddy look SPECIES` changes that while it is the active pet."
        )
    if arrival.true_pet and not (outcome.replaced or was_asked):
        tell(f"{_mistake(arrival)} Add --true-pet to take that one, with this one's progress.")
