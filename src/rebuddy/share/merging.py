"""Put arriving pets into the collection, merging each with itself where it is here already."""

from collections.abc import Sequence

from rebuddy.base.record import Record
from rebuddy.pet.companion import Companion
from rebuddy.share.arrival import Arrival
from rebuddy.share.earned import merge_progress
from rebuddy.state.store import Store


class Outcome(Record):
    arrival: Arrival
    before: Companion | None  # None for a pet that is new here
    after: Companion
    is_released: bool = False
    came_before: bool = False  # from this very save
    replaced: Companion | None = None  # the wrong April pet, whose place this one took


def bring(store: Store, arrivals: Sequence[Arrival], activate: bool = False) -> list[Outcome]:
    """The active pet changes only with `activate`, which also undoes a release, or from none."""
    lookalikes = _lookalikes(store, arrivals)
    set_aside = set() if activate else {pet.uid for pet in store.released()}
    outcomes = []
    for arrival in arrivals:
        before = _same_pet(store, arrival, lookalikes)
        came_before = any(map(store.from_origin, arrival.origins[:1]))
        store.save(after := _merge(before, arrival) if before else arrival.companion)
        for origin in arrival.origins:
            if not store.from_origin(origin):
                store.link(origin, after.uid)
        outcomes.append(Outcome(arrival, before, after, after.uid in set_aside, came_before))
    present = [outcome for outcome in outcomes if not outcome.is_released]
    if present and (activate or not store.active()):
        store.activate(max(present, key=lambda outcome: outcome.arrival.is_active).after.uid)
    return outcomes


def already_here(store: Store, arrivals: Sequence[Arrival]) -> list[Companion | None]:
    """For each arrival, the pet that it would merge with."""
    lookalikes = _lookalikes(store, arrivals)
    return [_same_pet(store, arrival, lookalikes) for arrival in arrivals]


def _merge(here: Companion, arrival: Arrival) -> Companion:
    """The body is frozen, so the one here stays. The soul and look come from our later copy."""
    arriving = arrival.companion
    is_later = not arrival.tool and _is_later(arriving, here)
    kept, other = (arriving, here) if is_later else (here, arriving)
    earlier = here.earlier_soul or arriving.earlier_soul
    if other.soul != kept.soul and (is_later or earlier is None):
        earlier = other.soul
    gains_seed = here.pet.seed is None and here.pet.is_like(arriving.pet)
    return here.replace(
        pet=arriving.pet if gains_seed else here.pet,
        soul=kept.soul,
        earlier_soul=None if earlier == kept.soul else earlier,
        look=(kept.look or other.look) if here.pet.species == arriving.pet.species else here.look,
        hatched_at=min(here.hatched_at, arriving.hatched_at),
        progress=merge_progress(here.progress, arriving.progress),
    )


def _is_later(arriving: Companion, here: Companion) -> bool:
    """A copy that remembers the other's soul came after it; else the one that has done more did."""
    remembers, is_remembered = (
        arriving.earlier_soul == here.soul,
        here.earlier_soul == arriving.soul,
    )
    if remembers != is_remembered:
        return remembers
    there, mine = arriving.progress, here.progress
    return (there.xp, there.seen_at) > (mine.xp, mine.seen_at)


def _same_pet(store: Store, arrival: Arrival, lookalikes: dict[str, str]) -> Companion | None:
    # The source comes first: it leads to the true April pet once that has taken this one's place.
    uids = (arrival.companion.uid, *map(lookalikes.get, _likenesses(arrival.companion)))
    found = (*map(store.from_origin, arrival.origins), *map(store.get, uids))
    return next(filter(None, found), None)


def _lookalikes(store: Store, arrivals: Sequence[Arrival]) -> dict[str, str]:
    """Twins that travel together stay two pets, so only a pet that no uid claims can match."""
    claimed = {arrival.companion.uid for arrival in arrivals}
    unclaimed = (pet for pet in (*store.released(), *store.pets()) if pet.uid not in claimed)
    return {likeness: pet.uid for pet in unclaimed for likeness in _likenesses(pet)}


def _likenesses(companion: Companion) -> tuple[str, ...]:
    """One body with one hatch date, or with one soul, is one pet."""
    body = companion.pet.to_json() | {"seed": None}
    return repr((body, companion.hatched_at)), repr((body, companion.soul))
