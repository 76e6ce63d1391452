"""Fill in what a body lacks: stats that suit its rarity, and the seed that rolls it."""

import itertools
import time
from collections.abc import Sequence
from contextlib import suppress

from rebuddy.pet.rolling import SEEDS, roll_seed, seed_of
from rebuddy.search.chunks import Progress
from rebuddy.search.finder import seed_for
from rebuddy.share.arrival import Arrival

MAX_TRACING_SECONDS = 20


def typical_stats(rarity: str, key: str) -> dict[str, int]:
    """The stats of some rolled pet of this rarity; always the same for one key."""
    pets = (roll_seed(seed % SEEDS) for seed in itertools.count(seed_of(key)))
    return next(pet.stats for pet in pets if pet.rarity == rarity)


def with_seeds(arrivals: Sequence[Arrival], progress: Progress) -> list[Arrival]:
    """Each pet that the roll can give, with its seed, for as many as can be traced in time."""
    deadline = time.monotonic() + MAX_TRACING_SECONDS

    def check_time(done: float) -> None:
        progress(done)
        if time.monotonic() >= deadline:
            raise TimeoutError

    traced = list(arrivals)
    with suppress(TimeoutError):
        for place, arrival in enumerate(arrivals):
            if arrival.may_have_seed:
                check_time(0)
                companion = arrival.companion
                if (seed := seed_for(companion.pet, check_time)) is not None:
                    companion = companion.replace(pet=roll_seed(seed))
                    traced[place] = arrival.replace(companion=companion)
    return traced
