"""Choose the code path that searches, and hand it one chunk of work at a time."""

import os
import struct
from collections.abc import Sequence

from rebuddy.base.errors import RebuddyError, choose
from rebuddy.pet.hashes import utf8
from rebuddy.search import slow
from rebuddy.search.plan import Plan
from rebuddy.search.template import Template

try:
    from rebuddy.search import _kernel
except ImportError:
    PATHS: tuple[str, ...] = ("python",)
else:
    PATHS = ("avx2", "portable", "python") if _kernel.has_avx2() else ("portable", "python")

SLOW = (
    "rebuddy is running without its C kernel, so a full search takes an hour or more;"
    " install a C compiler, then reinstall rebuddy."
)


def path() -> str:
    """The fastest of PATHS, unless REBUDDY_KERNEL names another."""
    return choose("REBUDDY_KERNEL", os.environ.get("REBUDDY_KERNEL") or PATHS[0], PATHS)


def is_compiled() -> bool:
    return path() != "python"


def describe() -> str:
    if not is_compiled():
        return "plain Python (slow)"
    cores = "1 thread" if threads() == 1 else f"{threads()} threads"
    return f"C kernel ({path().replace('avx2', 'AVX2')}, {cores})"


def threads() -> int:
    """One for each core that this process may use, unless REBUDDY_THREADS says otherwise."""
    if given := os.environ.get("REBUDDY_THREADS"):
        if given not in map(str, range(1, 257)):
            raise RebuddyError("REBUDDY_THREADS must be from 1 to 256; mend it or unset it.")
        return int(given)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def sweep(plan: Plan, places: range, top: int, bar: int = 1) -> tuple[int, list[int]]:
    """How many seeds at these places match, and the best ranks, whatever the wish's min_total.

    Totals under `bar` may be left unranked.
    """
    if not is_compiled():
        return slow.sweep(plan, places, top)
    packed = plan.packed(is_sweep=True)
    count, ranks = _kernel.sweep(path() == "avx2", packed, places.start, places.stop, top, bar)
    return count, list(memoryview(ranks).cast("Q"))


def hunt(plan: Plan, targets: Sequence[int], template: Template, numbers: range) -> int | None:
    """The first of these keys that wyhash turns into a target seed, or with none, into a match."""
    if not is_compiled():
        return slow.hunt(plan, targets, template, numbers)
    digits_from = len(utf8(template.before + template.head))
    return _kernel.hunt(
        path() == "avx2",
        plan.packed(is_sweep=False),
        struct.pack(f"<{len(targets)}I", *targets),
        utf8(template.hashed(template.digits(0))),
        digits_from,
        digits_from + template.width,
        template.alphabet.encode(),
        numbers.start,
        numbers.stop,
    )
