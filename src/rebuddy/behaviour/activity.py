"""Follow what a window is doing: working, waiting, failing, and running subagents."""

from dataclasses import replace

from rebuddy.base.clock import MINUTE
from rebuddy.behaviour.window import WAKING, Window
from rebuddy.pet.event import RECOVERED, Event, Kind

LONG_TURN = 5 * MINUTE
TURN_WORTH_A_CALL = MINUTE  # by then the user may have gone to another window
CALL_LENGTHS = {"waiting": 5 * MINUTE, "done": MINUTE // 2}
MAX_AGENTS = 100
MIN_QUIET = WAKING  # a shorter gap must not replace the spell that the pet is waking from
# How long a tool's pose lasts. It outlasts the tool, because most end within a frame.
TASK_LENGTHS = {Kind.TOOL_START: 10 * MINUTE, Kind.TOOL: 3000, Kind.PROMPT: 0}
ACTIVITY_AFTER = {
    Kind.START: "idle",
    Kind.PROMPT: "working",
    Kind.RESUMED: "working",
    Kind.WAITING: "waiting",
    Kind.TURN: "idle",
    Kind.STOPPED: "idle",
}
# These only change the pose or end a run of failures.
UNLOGGED = (
    Kind.START, Kind.PROMPT, Kind.RESUMED, Kind.STOPPED, Kind.TOOL_START, Kind.TOOL,
    Kind.LINT_PASSED, Kind.BUILD_PASSED,
)  # fmt: skip
PRESENCE = (Kind.AGENT_START, Kind.AGENT_STOP, Kind.CLOSED)  # no sign of the user


def update(before: Window, event: Event, now: int) -> tuple[Window, list[Event]]:
    """The window after an event, and what to log for it."""
    if event.kind in PRESENCE:
        return _update_presence(before, event, now), []
    window, logged = _update_window(before, event, now)
    return _update_attention(before, window, event.kind, now), logged


def _update_presence(window: Window, event: Event, now: int) -> Window:
    if event.kind == Kind.CLOSED:
        return replace(window, activity="idle", is_closed=True, call=None, agents=[])
    agent = event.words.get("subagent", "")
    others = [each for each in window.agents if each != agent]
    if event.kind == Kind.AGENT_STOP:
        return replace(window, agents=others)
    return replace(window, agents=[*others, agent][-MAX_AGENTS:], active_at=now)


def _update_attention(before: Window, window: Window, kind: Kind, now: int) -> Window:
    """Start a call to the other windows when this one needs the user, and end it afterwards."""
    if kind in (Kind.START, Kind.PROMPT):
        window = replace(window, is_closed=False, is_done=False, call=None, since=now)
    if window.activity == before.activity and kind != Kind.TURN:
        return window
    if before.activity == "waiting" and window.remarked_on == Kind.WAITING:
        others = [bubble for bubble in window.bubbles if bubble[0] != window.remarked_at]
        window = replace(window, bubbles=others)  # "Claude is asking" is no longer true
    is_long = kind == Kind.TURN and 0 < before.turn_began <= now - TURN_WORTH_A_CALL
    length = CALL_LENGTHS.get("done" if is_long else window.activity)
    call = (now, now + length, "") if length else None
    return replace(window, since=now, is_done=kind == Kind.TURN, call=call)


def _update_window(before: Window, event: Event, now: int) -> tuple[Window, list[Event]]:
    kind = event.kind
    if kind == Kind.STOPPED and before.activity == "idle":
        return before, []  # otherwise a host's idle notice would wake the pet
    # A finished tool call of the agent that asked shows that the user has answered.
    agent = event.words.get("subagent", "")
    is_answered = (before.activity, before.asker, kind) == ("waiting", agent, Kind.TOOL)
    activity = ACTIVITY_AFTER.get(kind, "working" if is_answered else before.activity)
    window = replace(before, activity=activity, active_at=now)
    if before.activity == "idle" and before.active_at and now - before.active_at >= MIN_QUIET:
        window = replace(window, quiet=(before.active_at, now))
    if kind == Kind.WAITING and before.activity != "waiting":
        window = replace(window, asker=agent)
    if kind == Kind.COMPACTION:
        window = replace(window, context=0)
    if kind in TASK_LENGTHS:
        task = event.subtopic or ""
        window = replace(window, task=task, task_until=now + TASK_LENGTHS[kind] if task else 0)
    check, _, result = kind.partition("-")

    if kind == Kind.PROMPT:
        window = replace(window, turn_began=now)
    elif kind == Kind.TURN and before.turn_began:
        window = replace(window, turn_began=0)
        if (length := now - before.turn_began) >= LONG_TURN:
            return window, [Event(Kind.LONG_TURN, {"minutes": length // MINUTE})]
    elif result == "failed":
        tries = before.failing.get(check, 0) + 1
        window = replace(window, failing=before.failing | {check: tries})
        event = replace(event, facts={**event.facts, "tries": tries})
    elif result == "passed":
        fixed = ("tests", "build") if check == "tests" else (check,)  # tests that ran were built
        if failures := sum(before.failing.get(name, 0) for name in fixed):
            window = replace(window, failing=before.failing | dict.fromkeys(fixed, 0))
            return window, [Event(kind, {**event.facts, "tries": failures + 1}, RECOVERED)]

    is_still_waiting = kind == Kind.WAITING and before.activity == "waiting"
    return window, [] if kind in UNLOGGED or is_still_waiting else [event]
