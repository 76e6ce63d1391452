"""`rebuddy watch`: the living pet in a terminal of its own, hearing every window."""

import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rebuddy.art.frame import Frame, crop, lines
from rebuddy.art.sprite import TICK_MS
from rebuddy.base.errors import RebuddyError
from rebuddy.base.text import wrap
from rebuddy.live import stage
from rebuddy.live.view import current_view

ENTER, LEAVE = "\x1b[?1049h\x1b[?25l", "\x1b[?25h\x1b[?1049l"  # the alternate screen, no cursor
QUIT_KEYS = ("q", "Q", "\x04")


def watch(render: Callable[[Frame], str]) -> None:
    drawn = None
    with suppress(KeyboardInterrupt), _own_screen() as key_within:
        while True:
            size = shutil.get_terminal_size()
            text = render(_frame(size.columns - 1, size.lines))
            if (text, size) != drawn:
                drawn = text, size
                rows = "\n".join(f"\x1b[2K{row}" for row in text.split("\n"))
                print(f"\x1b[H{rows}\x1b[J", end="", flush=True)
            if key_within(TICK_MS / 2000) in QUIT_KEYS:
                return


def _frame(columns: int, rows: int) -> Frame:
    try:
        view, note = current_view(None), "Your pet is off; `rebuddy on` brings it back."
    except RebuddyError as error:
        view, note = None, str(error)
    if view is None:
        return lines(*wrap(note, columns, rows), style="dim")
    room = min(columns, stage.MAX_BUBBLE_COLUMNS + stage.SPRITE_COLUMNS)
    frame = stage.picture(view, int(time.time() * 1000 / TICK_MS), room, rows)
    above: Frame = [[]] * (min(rows, stage.PORTRAIT_ROWS + 2) - len(frame))
    return [crop(row, columns) for row in above + frame]


@contextmanager
def _own_screen() -> Iterator[Callable[[float], str]]:
    """Take the terminal over. Gives a function that waits some seconds for a key."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(ENTER, end="", flush=True)
    try:
        with _keyboard() as key_within:
            yield key_within
    finally:
        print(LEAVE, end="", flush=True)


@contextmanager
def _keyboard() -> Iterator[Callable[[float], str]]:
    if sys.platform == "win32":
        import msvcrt

        def key_within(seconds: float) -> str:
            time.sleep(seconds)
            return msvcrt.getwch() if msvcrt.kbhit() else ""

        yield key_within
    else:
        import os
        import select
        import termios
        import tty

        def key_within(seconds: float) -> str:
            is_ready = select.select([0], [], [], seconds)[0]
            return (os.read(0, 1) or b"q").decode("latin-1") if is_ready else ""

        before = termios.tcgetattr(0)
        tty.setcbreak(0)
        try:
            yield key_within
        finally:
            termios.tcsetattr(0, termios.TCSAFLUSH, before)
