"""One step of a pet's life: (state, event, now) -> (state, happenings)."""

from rebuddy.base.clock import MINUTE
from rebuddy.life import growth
from rebuddy.life.calendar import greet_the_day
from rebuddy.life.event import Event, Happening
from rebuddy.life.window import Window
from rebuddy.pet.progress import Progress

LONG_TURN = 5 * MINUTE

# The activity that each event begins.
ACTIVITIES = {
    "start": "idle",
    "prompt": "working",
    "resumed": "working",
    "waiting": "waiting",
    "turn": "idle",
    "stopped": "idle",
}
# Events that only move the pose or end a red streak.
UNREMARKABLE = ("start", "prompt", "resumed", "stopped", "tool", "lint-passed", "build-passed")
# The pose that each topic brings, and its milliseconds.
FEELINGS = {
    "petted": ("petted", 2500),
    **dict.fromkeys(
        ("tests-failed", "lint-failed", "build-failed", "error", "conflict"), ("worried", 10_000)
    ),
    **dict.fromkeys(
        ("tests-passed", "recovered", "commit", "push", "level-up", "evolved", "achievement"),
        ("pleased", 7000),
    ),
}


def live(
    progress: Progress, window: Window, event: Event, now: int, hatched_at: int
) -> tuple[Progress, Window, list[Happening]]:
    """The event's own happening comes first, then the day's, then what they earned."""
    window, happenings = _notice(window, event, now)
    progress, occasions = greet_the_day(progress, now, hatched_at)
    progress, milestones = growth.grow(progress, [*happenings, *occasions], now)
    happenings += occasions + milestones
    if feeling := next((FEELINGS[h.topic] for h in happenings if h.topic in FEELINGS), None):
        window = window.replace(feeling=feeling[0], felt_at=now, felt_until=now + feeling[1])
    return progress, window, happenings


def _notice(window: Window, event: Event, now: int) -> tuple[Window, list[Happening]]:
    kind, facts, before = event.kind, event.facts, window
    if kind == "stopped" and before.activity == "idle":
        return window, []  # news that nothing is going on must not wake it
    # Any other news from a window that was waiting means that it got its answer.
    resumed = "working" if before.activity == "waiting" and kind == "tool" else before.activity
    window = before.replace(activity=ACTIVITIES.get(kind, resumed), active_at=now)
    check, _, result = kind.partition("-")

    if kind == "prompt" or (kind == "turn" and before.turn_began):
        window = window.replace(turn_began=now if kind == "prompt" else 0)
        if kind == "turn" and now - before.turn_began >= LONG_TURN:
            minutes = (now - before.turn_began) // MINUTE
            return window, [Happening("long-turn", "long-turn", {"minutes": minutes})]
    elif result == "failed":
        tries = before.failing.get(check, 0) + 1
        window = window.replace(failing=before.failing | {check: tries})
        facts = facts | {"tries": tries}
    elif result == "passed":
        mended = ("tests", "build") if check == "tests" else (check,)  # tests that ran were built
        if reds := sum(before.failing.get(name, 0) for name in mended):
            window = window.replace(failing=before.failing | dict.fromkeys(mended, 0))
            return window, [Happening(kind, "recovered", facts | {"tries": reds + 1})]

    is_old_news = kind == "waiting" == before.activity
    if kind in UNREMARKABLE or is_old_news:
        return window, []
    return window, [Happening(kind, event.topic or kind, facts)]
