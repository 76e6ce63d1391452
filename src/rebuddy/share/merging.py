"""Add imported pets to the collection: fill in what they lack, merge copies, and replace a
wrong April pet.
"""

import itertools
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rebuddy.app.memory import add_days
from rebuddy.app.rescue import Candidate, account_origin, already_rescued, rescue, survey
from rebuddy.base import clock
from rebuddy.behaviour import own_book
from rebuddy.pet.account import Account
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Companion
from rebuddy.pet.rolling import SEEDS, roll_seed, seed_of
from rebuddy.search.finder import seed_for
from rebuddy.search.kernel import OnProgress
from rebuddy.share.art import Art
from rebuddy.share.days import Days
from rebuddy.share.progress import merge_progress
from rebuddy.store.store import Store

MAX_SEARCH_SECONDS = 20


@dataclass(frozen=True)
class IncomingPet:
    companion: Companion
    is_active: bool = False  # in the export or the other tool
    may_have_seed: bool = True  # False skips the search for its seed, which takes seconds
    tool: str | None = None  # the other tool that kept it
    origins: tuple[str, ...] = ()  # ids of its source, by which a second import recognises it
    notes: tuple[str, ...] = ()  # warnings about values that could not be imported
    april_account: Account | None = None  # if the tool claims that it is this account's April pet
    true_pet: Candidate | None = None  # the account's real April pet, if that claim is wrong
    art: Art | None = None  # all that came in the same export
    days: Days | None = None


@dataclass(frozen=True)
class Outcome:
    incoming: IncomingPet
    before: Companion | None  # None for a pet that is new here
    after: Companion
    is_released: bool = False
    is_repeat: bool = False  # this same save was imported earlier
    replaced: Companion | None = None  # the wrong April pet that this one replaced


def merge_pets(
    store: Store, incoming_pets: Sequence[IncomingPet], activate: bool = False
) -> list[Outcome]:
    """An existing active pet changes only with `activate`, which also undoes a release."""
    lookalikes = _lookalikes(store, incoming_pets)
    released = set() if activate else {pet.uid for pet in store.released()}
    outcomes = []
    for incoming in incoming_pets:
        before = _same_pet(store, incoming, lookalikes)
        is_repeat = any(map(store.from_origin, incoming.origins[:1]))
        store.save(after := _merge(before, incoming) if before else incoming.companion)
        if incoming.days:
            add_days(store, after.uid, incoming.days)
        for origin in incoming.origins:
            if not store.from_origin(origin):
                store.link(origin, after.uid)
        outcomes.append(Outcome(incoming, before, after, after.uid in released, is_repeat))
    present = [outcome for outcome in outcomes if not outcome.is_released]
    if present and (activate or not store.active()):
        store.activate(max(present, key=lambda outcome: outcome.incoming.is_active).after.uid)
    return outcomes


def find_existing(store: Store, incoming_pets: Sequence[IncomingPet]) -> list[Companion | None]:
    """For each incoming pet, the pet in the collection that it would merge with."""
    lookalikes = _lookalikes(store, incoming_pets)
    return [_same_pet(store, incoming, lookalikes) for incoming in incoming_pets]


def _merge(here: Companion, incoming: IncomingPet) -> Companion:
    """The body never changes. Soul, look, item and book come from the later copy, not a tool."""
    imported = incoming.companion
    is_later = not incoming.tool and _is_later(imported, here)
    kept, other = (imported, here) if is_later else (here, imported)
    earlier = here.earlier_soul or imported.earlier_soul
    if other.soul != kept.soul and (is_later or earlier is None):
        earlier = other.soul
    gains_seed = here.pet.seed is None and here.pet.is_like(imported.pet)
    books = [book for book in (kept.book, other.book) if book]
    suited = [book for book in books if own_book.suits(book, kept.soul.personality)]
    return replace(
        here,
        pet=imported.pet if gains_seed else here.pet,
        soul=kept.soul,
        earlier_soul=None if earlier == kept.soul else earlier,
        look=(kept.look or other.look) if here.pet.species == imported.pet.species else here.look,
        hatched_at=min(here.hatched_at, imported.hatched_at),
        progress=merge_progress(here.progress, imported.progress),
        wearing=kept.wearing or other.wearing,
        book=next(iter(suited + books), {}),
    )


def _is_later(imported: Companion, here: Companion) -> bool:
    """A copy whose earlier soul is the other's soul is later. Otherwise, more XP is later."""
    follows_here = imported.earlier_soul == here.soul
    if follows_here != (here.earlier_soul == imported.soul):
        return follows_here
    there, mine = imported.progress, here.progress
    return (there.xp, there.seen_at) > (mine.xp, mine.seen_at)


def _same_pet(store: Store, incoming: IncomingPet, lookalikes: dict[str, str]) -> Companion | None:
    # Origins are tried first, because `take_true_pet` relinks them to the replacement.
    uids = (incoming.companion.uid, *map(lookalikes.get, _match_keys(incoming.companion)))
    found = (*map(store.from_origin, incoming.origins), *map(store.get, uids))
    return next(filter(None, found), None)


def _lookalikes(store: Store, incoming_pets: Sequence[IncomingPet]) -> dict[str, str]:
    """Uids by match key. Pets whose uid is being imported are left out, so twins stay two pets."""
    claimed = {incoming.companion.uid for incoming in incoming_pets}
    unclaimed = (pet for pet in (*store.released(), *store.pets()) if pet.uid not in claimed)
    return {key: pet.uid for pet in unclaimed for key in _match_keys(pet)}


def _match_keys(companion: Companion) -> tuple[str, ...]:
    """Two pets with the same body are the same pet if the hatch date or the soul also matches."""
    body = companion.pet.to_json() | {"seed": None}
    return repr((body, companion.hatched_at)), repr((body, companion.soul))


def check_true_pet(store: Store, incoming: IncomingPet) -> IncomingPet:
    """Adds the account as an origin if the tool rolled the right pet, or else sets `true_pet`."""
    if not (account := incoming.april_account):
        return incoming
    found, theirs = survey(account), incoming.companion.pet
    rescued = already_rescued(store, account) or store.from_origin(account_origin(account))
    if rescued and rescued in map(store.from_origin, incoming.origins):
        return incoming
    if rescued:  # the user has already chosen among the candidates
        possible = [c for c in found.candidates if c.pet.is_like(rescued.pet)]
    else:
        possible = [found.preselected, *([] if found.reason else found.candidates)]
    if any(theirs.is_like(candidate.pet) for candidate in possible):
        return replace(incoming, origins=(*incoming.origins, account_origin(account)))
    likeliest = max(possible, key=lambda c: c.pet.species == theirs.species, default=None)
    return replace(incoming, true_pet=likeliest)


def take_true_pet(store: Store, outcome: Outcome) -> Outcome:
    """The true pet gains the progress. The wrong one is released, so that nothing is lost."""
    incoming, wrong, was_active = outcome.incoming, outcome.after, store.active()
    assert incoming.april_account and incoming.true_pet
    before = already_rescued(store, incoming.april_account)
    true = rescue(store, survey(incoming.april_account), incoming.true_pet)
    if not (before or incoming.april_account.soul):
        true = replace(true, soul=wrong.soul, hatched_at=wrong.hatched_at)
    true = replace(
        true,
        progress=merge_progress(true.progress, wrong.progress),
        earlier_soul=true.earlier_soul or (wrong.soul if wrong.soul != true.soul else None),
    )
    store.save(true)
    store.set_released(wrong.uid, clock.now())
    if was_active and was_active.uid != wrong.uid:
        store.activate(was_active.uid)
    for origin in incoming.origins:
        store.link(origin, true.uid)
    return Outcome(incoming, before, true, replaced=wrong)


def difference(true: Pet, theirs: Pet) -> str:
    """How the true pet differs, such as "has ✦ eyes, not · eyes"."""
    if (true.rarity, true.species) != (theirs.rarity, theirs.species):
        return f"is the {true.describe()}, not the {theirs.describe()}"
    differences = {
        f"has {true.eye} eyes, not {theirs.eye} eyes": true.eye != theirs.eye,
        f"has the hat {true.hat}, not {theirs.hat}": true.hat != theirs.hat,
        "is shiny" if true.shiny else "is not shiny": true.shiny != theirs.shiny,
        "has other stats": true.stats != theirs.stats,
    }
    return ", and ".join(text for text, differs in differences.items() if differs)


def typical_stats(rarity: str, key: str) -> dict[str, int]:
    """The stats of some rolled pet of this rarity; always the same for one key."""
    pets = (roll_seed(seed % SEEDS) for seed in itertools.count(seed_of(key)))
    return next(pet.stats for pet in pets if pet.rarity == rarity)


def with_seeds(incoming_pets: Sequence[IncomingPet], progress: OnProgress) -> list[IncomingPet]:
    """The pets, with a seed added to each that the roll can give, until the time limit."""
    deadline = time.monotonic() + MAX_SEARCH_SECONDS

    def check_time(done: float) -> None:
        progress(done)
        if time.monotonic() >= deadline:
            raise TimeoutError

    result = list(incoming_pets)
    with suppress(TimeoutError):
        for index, one in enumerate(incoming_pets):
            if one.may_have_seed:
                check_time(0)
                if (seed := seed_for(one.companion.pet, check_time)) is not None:
                    companion = replace(one.companion, pet=roll_seed(seed))
                    result[index] = replace(one, companion=companion)
    return result
