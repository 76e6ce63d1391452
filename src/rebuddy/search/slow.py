"""The kernel's two jobs in plain Python, for an install without a compiler."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest

from rebuddy.base.dice import STEP, Dice
from rebuddy.pet.body import Pet
from rebuddy.pet.hashes import wyhash
from rebuddy.pet.rolling import SEEDS, roll_seed
from rebuddy.search.plan import TICKS, Gate, Plan
from rebuddy.search.template import Template


def rank(pet: Pet) -> int:
    """Higher is better: by stat total falling, then seed rising."""
    assert pet.seed is not None
    return pet.total * SEEDS + SEEDS - 1 - pet.seed


def sweep(plan: Plan, places: range, top: int) -> tuple[int, list[int]]:
    seeds: Iterable[int] = (place * STEP % SEEDS for place in places)
    for gate in plan.gates:
        seeds = _through(gate, seeds) if gate.share < 1 else seeds
    any_total = plan.wish.replace(min_total=0)
    ranks = [rank(pet) for pet in map(roll_seed, seeds) if any_total.matches(pet)]
    return sum(rank // SEEDS >= plan.wish.min_total for rank in ranks), nlargest(top, ranks)


def hunt(plan: Plan, targets: Sequence[int], template: Template, numbers: range) -> int | None:
    for number in numbers:
        seed = wyhash(template.hashed(template.digits(number))) % SEEDS
        if seed in targets if targets else _fits(plan, seed):
            return number
    return None


def _fits(plan: Plan, seed: int) -> bool:
    return all(_passes(gate, seed) for gate in plan.gates) and plan.wish.matches(roll_seed(seed))


def _through(gate: Gate, seeds: Iterable[int]) -> Iterator[int]:
    return (seed for seed in seeds if _passes(gate, seed))


def _passes(gate: Gate, seed: int) -> bool:
    for number in gate.draws:
        if int(Dice(seed + (number - 1) * STEP).draw() * TICKS) in gate.ticks:
            return True
    return False
