"""Choose the backend that searches (vector code, portable C or Python), and run it in chunks."""

import os
import struct
import sys
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from rebuddy.base.errors import RebuddyError, choose
from rebuddy.pet.hashes import utf8
from rebuddy.search import python_kernel
from rebuddy.search.key_template import Template
from rebuddy.search.plan import Plan

LEVELS = ("portable", "avx2", "avx512")  # of the C kernel

try:
    from rebuddy.search import _kernel
except ImportError:
    BACKENDS: tuple[str, ...] = ("python",)
else:
    BACKENDS = (*LEVELS[_kernel.best_level() :: -1], "python")

T = TypeVar("T")
OnProgress = Callable[[float], object]  # gets the fraction done; raise from it to stop the search

COMPILED_CHUNK, PYTHON_CHUNK = 2**24, 2**14


def backend() -> str:
    """The fastest of BACKENDS, unless REBUDDY_KERNEL names another."""
    return choose("REBUDDY_KERNEL", os.environ.get("REBUDDY_KERNEL") or BACKENDS[0], BACKENDS)


def is_compiled() -> bool:
    return backend() != "python"


def remedy() -> str:
    """How to get the C kernel, as the end of a sentence."""
    if len(BACKENDS) > 1:
        return "unset REBUDDY_KERNEL."
    if "free-threading" in sys.version:
        return "reinstall rebuddy on a Python that is not free-threaded."
    return "reinstall rebuddy while online, which fetches a compiler (in a clone, delete .venv)."


def describe() -> str:
    if not is_compiled():
        return "plain Python (slow)"
    cores = "1 thread" if threads() == 1 else f"{threads()} threads"
    return f"C kernel ({backend().replace('avx', 'AVX')}, {cores})"


def threads() -> int:
    """One for each core that this process may use, unless REBUDDY_THREADS says otherwise."""
    if given := os.environ.get("REBUDDY_THREADS"):
        if given not in map(str, range(1, 257)):
            raise RebuddyError("REBUDDY_THREADS must be from 1 to 256; mend it or unset it.")
        return int(given)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def sweep(
    plan: Plan, indexes: range, top: int, cutoff: int = 1, any_order: bool = False
) -> tuple[int, list[int]]:
    """How many seeds at these indexes match, and the best ranks. The ranks ignore min_total.

    The seed at index n is n * STEP. With `any_order`, the kernel may number the seeds in a faster
    way, for a caller that visits them all. Totals under `cutoff` may be left unranked.
    """
    if not is_compiled():
        return python_kernel.sweep(plan, indexes, top)
    level, packed = LEVELS.index(backend()), plan.packed(is_sweep=True)
    count, ranks = _kernel.sweep(level, packed, indexes.start, indexes.stop, top, cutoff, any_order)
    return count, list(memoryview(ranks).cast("Q"))


def search_keys(plan: Plan, targets: list[int], template: Template, numbers: range) -> int | None:
    """The first key number that wyhash turns into a target seed or, with no targets, a match."""
    if not is_compiled():
        return python_kernel.search_keys(plan, targets, template, numbers)
    digits_from = len(utf8(template.before + template.head))
    level, packed = LEVELS.index(backend()), plan.packed(is_sweep=False)
    seeds = struct.pack(f"<{len(targets)}I", *targets)
    text = utf8(template.hashed(template.digits(0)))
    digits = digits_from, digits_from + template.width, template.alphabet.encode()
    return _kernel.search_keys(level, packed, seeds, text, *digits, numbers.start, numbers.stop)


def in_chunks(work: Callable[[range], T], total: range) -> Generator[tuple[range, T], None, None]:
    """Each chunk with its result, in order, so that the number of threads changes nothing."""
    size = COMPILED_CHUNK if is_compiled() else PYTHON_CHUNK
    chunks = (range(at, min(at + size, total.stop)) for at in range(total.start, total.stop, size))
    workers = threads()
    if workers == 1 or not is_compiled() or total.stop - total.start <= size:
        yield from ((chunk, work(chunk)) for chunk in chunks)
        return

    pool = ThreadPoolExecutor(workers)
    running: deque[tuple[range, Future[T]]] = deque()
    try:
        while True:
            for chunk in islice(chunks, 2 * workers - len(running)):
                running.append((chunk, pool.submit(work, chunk)))
            if not running:
                return
            chunk, future = running.popleft()
            yield chunk, future.result()
    finally:
        pool.shutdown(cancel_futures=True)
