"""When the pet speaks, and how its bubbles follow one another."""

from dataclasses import replace

from rebuddy.base.clock import SECOND
from rebuddy.base.rng import Rng
from rebuddy.behaviour.window import MAX_BUBBLES, Window
from rebuddy.pet.event import RECOVERED, Event, Kind

READING_TIME = 6 * SECOND
# Answers to the user and rare occasions do not wait for the cooldown.
ALWAYS = (
    Kind.PETTED, Kind.ADDRESSED, Kind.HATCHED, Kind.RESCUED, Kind.LEVEL_UP, Kind.EVOLVED,
    Kind.ACHIEVEMENT, Kind.HATCH_DAY, Kind.WELCOME_BACK,
    Kind.CONTEXT_HIGH, Kind.LIMIT_HIGH, Kind.MEMORY,
)  # fmt: skip
SMALL_TALK = (Kind.TURN, Kind.GREETING)
SMALL_TALK_CHANCE = {"quiet": 0, "normal": 0.3, "chatty": 1}
SAID_WHEN_QUIET = (RECOVERED, Kind.TESTS_FAILED, Kind.BUILD_FAILED, Kind.CONFLICT)


def speaks(event: Event, window: Window, now: int, talk: str, cooldown: int, rng: Rng) -> bool:
    if event.kind in ALWAYS:
        return True
    if talk == "quiet" and event.topic not in SAID_WHEN_QUIET:
        return False
    if not cooldown:
        return True
    if event.kind in SMALL_TALK:
        last = max((begins for begins, _ in window.bubbles), default=0)
        wants_to = event.kind == Kind.GREETING or rng.random() < SMALL_TALK_CHANCE[talk]
        return wants_to and now - last >= cooldown * SECOND
    if event.topic == RECOVERED and window.remarked_on.endswith("-failed"):
        return True  # a failure that it remarked on is followed up, even in the cooldown
    if window.remarked_on == Kind.WAITING != event.kind:
        return True  # the prompt hid that remark, and what the user allowed deserves its own
    return not 0 <= now - window.remarked_at < cooldown * SECOND


def after_speaking(window: Window, event: Event, now: int) -> Window:
    """Only a remark on the work starts the cooldown."""
    if event.kind in (*ALWAYS, *SMALL_TALK, Kind.LATE_NIGHT):
        return window
    return replace(window, remarked_at=now, remarked_on=event.topic)


def queue(window: Window, texts: list[str], begins: int, now: int, seconds: int) -> Window:
    """Show the first text at `begins`, then the others, then those that were still to come."""
    spacing = min(READING_TIME, seconds * SECOND or READING_TIME)
    waiting = [text for at, text in window.bubbles if at > now and text not in texts]
    queued = [*texts, *waiting][:MAX_BUBBLES]
    return replace(window, bubbles=[(begins + i * spacing, text) for i, text in enumerate(queued)])
