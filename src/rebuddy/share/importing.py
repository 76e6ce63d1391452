"""The two steps of an import: look without changing anything, then change it all at once."""

from collections.abc import Sequence

from rebuddy.share.april import judge, take_true_pet
from rebuddy.share.arrival import Arrival
from rebuddy.share.merging import Outcome, already_here, bring
from rebuddy.state.store import Store


def prepare(arrivals: Sequence[Arrival]) -> list[Arrival]:
    """The arrivals, checked against the true April pet; only new ones need a seed."""
    with Store() as store:
        judged = [judge(store, arrival) for arrival in arrivals]
        here = already_here(store, judged)
    pairs = zip(judged, here, strict=True)
    return [arrival.replace(may_have_seed=False) if pet else arrival for arrival, pet in pairs]


def move_in(
    arrivals: Sequence[Arrival], activate: bool = False, corrected: Sequence[Arrival] = ()
) -> list[Outcome]:
    """One transaction. The `corrected` arrivals hand their progress to the true April pet."""
    with Store(write=True) as store:
        return [
            take_true_pet(store, outcome) if outcome.arrival in corrected else outcome
            for outcome in bring(store, arrivals, activate)
        ]
