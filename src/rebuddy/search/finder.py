"""Search the seeds: count them, pick a good one, or name the nearest wish where none matches."""

from contextlib import closing
from dataclasses import dataclass, replace
from heapq import nlargest

from rebuddy.base.errors import RebuddyError, choose
from rebuddy.pet.body import Pet
from rebuddy.pet.rolling import SEEDS, roll_seed
from rebuddy.pet.traits import SPECIES
from rebuddy.search import kernel
from rebuddy.search.kernel import OnProgress, in_chunks
from rebuddy.search.odds import Layout, chance, layouts, stat_range, total_range
from rebuddy.search.plan import Plan, make_plan
from rebuddy.search.python_kernel import rank
from rebuddy.search.wish import ANY_TOTAL, Wish, wish_for

MAX_TOP = 1000
# `good_pet` stops at this many matches, or after this many seeds if it has any. Changing these
# changes which pet a wish gives.
ENOUGH_MATCHES, ENOUGH_SEEDS = 1000, 2**21
SAFE_COUNT = 12  # if the odds predict this many seeds, at least one almost surely exists


@dataclass(frozen=True)
class Found:
    count: int
    pets: list[Pet]  # highest stat total first, then lowest seed


def find(wish: Wish, top: int, progress: OnProgress | None = None) -> Found:
    """How many of all seeds match, and the best of them. Raises NoSuchPet where none does."""
    if not 0 <= top <= MAX_TOP:
        raise RebuddyError(f"A search lists at most {MAX_TOP} pets; ask for 0 to {MAX_TOP}.")
    check_possible(wish)
    count, ranks = _sweep(make_plan(wish), range(SEEDS), max(1, top), progress, any_order=True)
    return Found(count, _matches(wish, ranks)[:top])


def good_pet(wish: Wish, progress: OnProgress | None = None) -> Pet:
    """The best of the first matches, which is quick and the same everywhere. Raises NoSuchPet."""
    check_possible(wish)
    plan, span, count, best = make_plan(wish), range(2**10), 0, list[int]()
    while span.start < SEEDS:
        more, ranks = _sweep(plan, span, 1, progress)
        count, best = count + more, nlargest(1, best + ranks)
        if count >= (1 if span.stop >= ENOUGH_SEEDS else ENOUGH_MATCHES):
            break
        span = range(span.stop, 2 * span.stop)
    return _matches(wish, best)[0]


def seed_for(pet: Pet, progress: OnProgress | None = None) -> int | None:
    """A seed that rolls exactly this body. For a designed body, all seeds may be searched."""
    if pet.seed is not None:
        return pet.seed
    wish = wish_for(pet)
    if not chance(wish):
        return None
    count, ranks = _sweep(make_plan(wish), range(SEEDS), 1, progress)
    return _matches(wish, ranks)[0].seed if count else None


def _sweep(
    plan: Plan, span: range, top: int, progress: OnProgress | None, any_order: bool = False
) -> tuple[int, list[int]]:
    count, best = 0, list[int]()

    def sweep_chunk(chunk: range) -> tuple[int, list[int]]:
        # A thread may see an earlier `best`; that costs time but changes no result.
        cutoff = best[-1] // SEEDS if len(best) == top else 1
        return kernel.sweep(plan, chunk, top, cutoff, any_order)

    with closing(in_chunks(sweep_chunk, span)) as results:
        for chunk, (more, ranks) in results:
            count, best = count + more, sorted(best + ranks, reverse=True)[:top]
            if progress:
                progress(chunk.stop / SEEDS)
    return count, best


def _matches(wish: Wish, ranks: list[int]) -> list[Pet]:
    """The ranked pets that reach the wish's total, each rechecked by the reference roll."""
    pets = [roll_seed(~claimed % SEEDS) for claimed in ranks]
    any_total = replace(wish, min_total=0)
    if list(map(rank, filter(any_total.matches, pets))) != ranks:
        raise AssertionError(f"the kernel and the roll disagree on {wish.flags()}")
    if matches := list(filter(wish.matches, pets)):
        return matches
    raise unmatched(wish, pets[0] if pets else None)


class NoSuchPet(RebuddyError):
    def __init__(self, cause: str, nearest: Wish) -> None:
        super().__init__(f"{cause}; the nearest possible wish is `{nearest.flags()}`.")
        self.nearest = nearest


def check_possible(wish: Wish) -> None:
    """Raise NoSuchPet for a wish that the tables rule out."""
    if chance(wish):
        return
    if wish.species:
        choose("species", wish.species, SPECIES)
    causes = []
    if wish.rarity == "common" and wish.hat not in (None, "none"):
        causes.append("a common pet never wears a hat")
        wish = replace(wish, rarity="uncommon")
    if wish.peak and wish.peak == wish.dump:
        causes.append(f"{wish.peak} cannot be both the peak and the dump stat")
        wish = replace(wish, dump=None)
    if not chance(wish):
        causes.append(_why_impossible(wish))
        capped = (_capped(wish, layout) for layout in layouts(wish))
        wish = max(capped, key=lambda each: each.min_total + sum(each.minimums.values()))
    cause = ", and ".join(causes)
    raise NoSuchPet(cause[0].upper() + cause[1:], _relaxed(wish))


def unmatched(wish: Wish, runner_up: Pet | None) -> NoSuchPet:
    """The error for a possible wish that no seed rolls. `runner_up` misses only the stat total."""
    nearest = replace(wish, min_total=runner_up.total) if runner_up else _relaxed(wish)
    cause = f"The odds allow such a pet, but none of the {SEEDS:,} seeds rolls it"
    return NoSuchPet(cause, nearest)


def _why_impossible(wish: Wish) -> str:
    rarity = wish.rarity or "legendary"
    pet = f"{wish.rarity} pet" if wish.rarity else "pet"
    if wish.min_total > (best := total_range(rarity)[1]):
        return f"no {pet} has a stat total over {best}"
    for stat, least in wish.minimums.items():
        roles = {roles[stat] for _, roles in layouts(wish)}
        if least > (best := max(stat_range(rarity, role)[1] for role in roles)):
            role = "its dump stat" if roles == {"dump"} else "not its peak stat"
            condition = "" if "peak" in roles else f" when that is {role}"
            return f"no {pet} has {stat} over {best}{condition}"
    ordinary, dump = stat_range(rarity, "other")[1], stat_range(rarity, "dump")[1]
    if sum(least > ordinary for least in wish.minimums.values()) > 1:
        return f"no {pet} has more than one stat over {ordinary}"
    return f"every {pet} has a dump stat of {dump} at most, and this wish leaves no room for it"


def _capped(wish: Wish, layout: Layout) -> Wish:
    rarity, roles = layout
    return replace(
        wish,
        minimums={s: min(n, stat_range(rarity, roles[s])[1]) for s, n in wish.minimums.items()},
        min_total=min(wish.min_total, total_range(rarity)[1]),
    )


def _relaxed(wish: Wish) -> Wish:
    """Lower the minimums one point at a time, each time the one that raises the odds most."""
    wish = replace(wish, max_total=ANY_TOTAL)
    while (odds := chance(wish)) * SEEDS < SAFE_COUNT:
        numbers = [*wish.minimums, "total"]
        easier = max((_lowered(wish, [number]) for number in numbers), key=chance)
        wish = easier if chance(easier) > odds else _lowered(wish, numbers)
    return wish


def _lowered(wish: Wish, numbers: list[str]) -> Wish:
    return replace(
        wish,
        minimums={stat: max(0, n - (stat in numbers)) for stat, n in wish.minimums.items()},
        min_total=max(0, wish.min_total - ("total" in numbers)),
    )
