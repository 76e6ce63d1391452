"""Share a long range among threads, in chunks so short that Ctrl-C answers at once."""

from collections import deque
from collections.abc import Callable, Generator
from itertools import islice
from typing import TypeVar

from rebuddy.search import kernel

T = TypeVar("T")
Progress = Callable[[float], object]  # gets the share done; raise from it to stop the search

COMPILED_CHUNK, PYTHON_CHUNK = 2**24, 2**14


def in_chunks(work: Callable[[range], T], whole: range) -> Generator[tuple[range, T], None, None]:
    """Each chunk with its result, in order, so that the number of threads changes nothing."""
    size = COMPILED_CHUNK if kernel.is_compiled() else PYTHON_CHUNK
    chunks = (range(at, min(at + size, whole.stop)) for at in range(whole.start, whole.stop, size))
    threads = kernel.threads()
    if threads == 1 or not kernel.is_compiled() or whole.stop - whole.start <= size:
        yield from ((chunk, work(chunk)) for chunk in chunks)
        return

    from concurrent.futures import Future, ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    running: deque[tuple[range, Future[T]]] = deque()
    try:
        while True:
            for chunk in islice(chunks, 2 * threads - len(running)):
                running.append((chunk, pool.submit(work, chunk)))
            if not running:
                return
            chunk, future = running.popleft()
            yield chunk, future.result()
    finally:
        pool.shutdown(cancel_futures=True)
