"""`rebuddy statusline`: the pet under the prompt, with the user's own status line if chained."""

import os
import time

from rebuddy.art.ansi import RESET, ansi
from rebuddy.art.frame import Frame, plain
from rebuddy.base.errorlog import log_error
from rebuddy.base.errors import RebuddyError
from rebuddy.live import stage
from rebuddy.live.stdin import parse_payload, read_stdin, window_of
from rebuddy.live.view import View, current_view

CLIENT_MARGIN = 4  # columns that the client keeps for itself
SAFE_COLUMNS = 24  # where the width is not known
MIN_LINES = 16  # in a shorter terminal, a face is enough
CHAINED = "REBUDDY_CHAINED"
# The client trims each line's leading spaces and drops empty lines. This is a blank that it keeps.
INDENT_GUARD = "\u2800"


def statusline(chain: str | None = None, face_only: bool = False) -> int:
    if os.environ.get(CHAINED):
        return 0  # we are a widget of the line that we were chained to: one pet is enough
    began, data = time.monotonic(), read_stdin()
    lines: list[str] = []
    try:
        if chain:
            from rebuddy.live.chain import run_chained

            lines = run_chained(chain, data, os.environ | {CHAINED: "1"}, began)
        if view := current_view(_window(data)):
            lines = _with_pet(lines, view, face_only)
    except Exception as error:  # noqa: BLE001 - this entry point's one catch-all
        log_error("statusline", error)
    if lines:
        print("\n".join(lines))
    return 0


def _window(data: bytes) -> str:
    try:
        return window_of(parse_payload(data))
    except RebuddyError:
        return window_of({})  # the pet can be drawn all the same


def _with_pet(theirs: list[str], view: View, face_only: bool) -> list[str]:
    columns = max(2, _number("COLUMNS", SAFE_COLUMNS + CLIENT_MARGIN) - CLIENT_MARGIN)
    if face_only:
        return [*theirs, *_written([stage.line(view, columns)])]
    rows = 1 if _number("LINES", MIN_LINES) < MIN_LINES else 8
    is_plain = bool(os.environ.get("NO_COLOR"))
    guard, reset = (INDENT_GUARD, "") if is_plain else (RESET + " ", RESET)

    if theirs and view.settings.statusline == "beside":
        from rebuddy.live.chain import visible_width

        taken = max(map(visible_width, theirs)) + 1
        if columns - taken >= stage.FULL_COLUMNS:
            ours = _draw(view, columns - taken, rows)
            left = [line + reset + " " * (taken - visible_width(line)) for line in theirs]
            left += [guard + " " * (taken - 1)] * (len(ours) - len(left))
            return [line + "".join(ours[i : i + 1]) for i, line in enumerate(left)]
    return theirs + [guard + line for line in _draw(view, columns - 1, rows)]


def _draw(view: View, columns: int, rows: int) -> list[str]:
    # The client refreshes once a second, so a tick is a second here.
    return _written(stage.picture(view, int(time.time()), columns, rows))


def _written(frame: Frame) -> list[str]:
    return (plain(frame) if os.environ.get("NO_COLOR") else ansi(frame)).split("\n")


def _number(variable: str, default: int) -> int:
    value = os.environ.get(variable, "")
    return int(value) if value.isdecimal() and len(value) < 5 and int(value) else default
