"""What a window should show now, read from the store."""

from __future__ import annotations

from rebuddy.art.figure import Figure
from rebuddy.base import clock
from rebuddy.base.record import Record
from rebuddy.life.window import EVERYWHERE, Moment, Window, moment
from rebuddy.state.looks import figure_of
from rebuddy.state.settings import Settings, load_or_default
from rebuddy.state.store import Store

WAIT_SECONDS = 0.5  # for the store; a late picture is no use
WINDOWS_WATCHED = 20


class View(Record):
    name: str
    figure: Figure
    moment: Moment
    settings: Settings


def current_view(window_id: str | None) -> View | None:
    """With no id, every window at once. None where there is no pet, or it is off."""
    settings = load_or_default()
    with Store(wait=WAIT_SECONDS) as store:
        companion = store.active()
        if companion is None or not settings.visible:
            return None
        if window_id is None:
            window, *others = store.latest_windows(WINDOWS_WATCHED) or [Window()]
        else:
            window, others = store.window(window_id), [store.window(EVERYWHERE)]
    # A window that reports nothing, as under a status line widget, cannot be called quiet.
    sleep_after = settings.sleep_after if window.active_at else 0
    for other in others:
        window = window.joined(other)
    if settings.muted:
        window = window.replace(bubbles=[])
    now = moment(window, clock.now(), settings.bubble, sleep_after)
    return View(companion.name, figure_of(companion, settings), now, settings)
