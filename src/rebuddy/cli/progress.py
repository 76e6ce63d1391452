"""The progress bar of a search."""

import functools
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rebuddy.cli.screen import Screen
from rebuddy.search import kernel

DELAY_SECONDS = 0.4


@contextmanager
def searching(screen: Screen, label: str = "Searching") -> Iterator[Callable[[float], None]]:
    """The `progress` for a search: a bar on stderr, if that is a terminal and the wait is long."""
    if not kernel.is_compiled():
        slow = "rebuddy is running without its C kernel, so a full search takes an hour or more"
        screen.warn(f"{slow}; {kernel.remedy()}")
    is_watched = not screen.is_client and sys.stderr.isatty()
    due = time.monotonic() + DELAY_SECONDS
    with ExitStack() as stack:

        @functools.cache
        def bar() -> Callable[[float], None]:
            # Importing these takes longer than most searches do.
            from rich import console, progress  # noqa: PLC0415

            columns = label, progress.BarColumn(), progress.TaskProgressColumn()
            stderr = console.Console(stderr=True)
            display = progress.Progress(*columns, console=stderr, transient=True)
            task = stack.enter_context(display).add_task(label, total=1)
            return lambda share: display.update(task, completed=share)

        def report(share: float) -> None:
            if is_watched and time.monotonic() > due:
                bar()(share)

        yield report
