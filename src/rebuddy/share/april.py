"""Notice where another tool gave the wrong April pet, and put the true one in its place."""

from rebuddy.base import clock
from rebuddy.pet.body import Pet
from rebuddy.share.arrival import Arrival
from rebuddy.share.earned import merge_progress
from rebuddy.share.merging import Outcome
from rebuddy.state.rescue import account_origin, already_rescued, rescue, survey
from rebuddy.state.store import Store


def judge(store: Store, arrival: Arrival) -> Arrival:
    """The arrival, known as its account's pet if the tool was right, or with `true_pet` if not."""
    if not (account := arrival.april):
        return arrival
    found, theirs = survey(account), arrival.companion.pet
    rescued = already_rescued(store, account) or store.from_origin(account_origin(account))
    if rescued and rescued in map(store.from_origin, arrival.origins):
        return arrival
    if rescued:  # the user has settled which it was
        possible = [c for c in found.candidates if c.pet.is_like(rescued.pet)]
    else:
        possible = [found.preselected, *([] if found.reason else found.candidates)]
    if any(theirs.is_like(candidate.pet) for candidate in possible):
        return arrival.replace(origins=(*arrival.origins, account_origin(account)))
    likeliest = max(possible, key=lambda c: c.pet.species == theirs.species, default=None)
    return arrival.replace(true_pet=likeliest)


def take_true_pet(store: Store, outcome: Outcome) -> Outcome:
    """The true pet gains the progress. The wrong one is released, so that nothing is lost."""
    arrival, wrong, was_active = outcome.arrival, outcome.after, store.active()
    assert arrival.april and arrival.true_pet
    before = already_rescued(store, arrival.april)
    true = rescue(store, survey(arrival.april), arrival.true_pet)
    if not (before or arrival.april.soul):
        true = true.replace(soul=wrong.soul, hatched_at=wrong.hatched_at)
    true = true.replace(
        progress=merge_progress(true.progress, wrong.progress),
        earlier_soul=true.earlier_soul or (wrong.soul if wrong.soul != true.soul else None),
    )
    store.save(true)
    store.set_released(wrong.uid, clock.now())
    if was_active and was_active.uid != wrong.uid:
        store.activate(was_active.uid)
    for origin in arrival.origins:
        store.link(origin, true.uid)
    return Outcome(arrival, before, true, replaced=wrong)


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
