"""A scene is all that the mod needs until something changes: frames to loop, and a bubble."""

from __future__ import annotations

from rebuddy.art.frame import Frame
from rebuddy.art.sprite import TICK_MS, period
from rebuddy.life import address
from rebuddy.live import stage
from rebuddy.live.view import View, current_view

MAX_REELS = 16

_reels: dict[str, list[tuple[Frame, int]]] = {}  # drawing one costs more than all else in an event


def scene(window: str, columns: int, rows: int) -> dict[str, object] | None:
    if not (view := current_view(window)):
        return None
    is_cramped = stage.is_cramped(columns, rows)
    looks = (view.figure, view.name, view.moment.pose, view.settings, columns, rows)
    key = repr((looks, is_cramped and bool(view.moment.said)))
    if key not in _reels:
        if len(_reels) >= MAX_REELS:
            _reels.clear()
        _reels[key] = _reel(view, columns, rows)
    return {
        "reel": _reels[key],
        "bubble": stage.speech(view, columns, rows),
        "until": view.moment.until,
        "address": None if view.settings.muted else _address(view),
    }


def _address(view: View) -> dict[str, object]:
    """The mod tests a prompt itself, so that no prompt ever waits for us."""
    return {
        "pattern": address.pattern(view.name),
        "reach": address.MAX_PROMPT,
        "note": address.note_for_model(view.name, view.figure.pet.species),
    }


def _reel(view: View, columns: int, rows: int) -> list[tuple[Frame, int]]:
    """Frames with their milliseconds. Equal neighbours are one frame: redraws are the cost."""
    reel: list[tuple[Frame, int]] = []
    for tick in range(period(view.figure, view.moment.pose)):
        frame = stage.body(view, tick, columns, rows)
        held = reel.pop()[1] if reel and reel[-1][0] == frame else 0
        reel.append((frame, held + TICK_MS))
    return reel
