"""When the pet speaks, and how its bubbles follow one another."""

from rebuddy.base.clock import SECOND
from rebuddy.base.dice import Dice
from rebuddy.life.event import Happening
from rebuddy.life.window import MAX_BUBBLES, Window

READING_TIME = 6 * SECOND
# Answers to the user and rare occasions do not wait for the cooldown.
ALWAYS = (
    "petted", "addressed", "hatched", "rescued", "level-up", "evolved", "achievement",
    "hatch-day", "welcome-back",
)  # fmt: skip
CHATTER = ("turn", "greeting")
CHATTER_CHANCE = {"quiet": 0, "normal": 0.3, "chatty": 1}
WORTH_BREAKING_QUIET = ("recovered", "tests-failed", "build-failed", "conflict")


def speaks(
    happening: Happening, window: Window, now: int, talk: str, cooldown: int, dice: Dice
) -> bool:
    if happening.kind in ALWAYS:
        return True
    if talk == "quiet" and happening.topic not in WORTH_BREAKING_QUIET:
        return False
    if not cooldown:
        return True
    if happening.kind in CHATTER:
        last = max((begins for begins, _ in window.bubbles), default=0)
        is_moved = happening.kind == "greeting" or dice.draw() < CHATTER_CHANCE[talk]
        return is_moved and now - last >= cooldown * SECOND
    if happening.topic == "recovered" and window.remarked_on.endswith("-failed"):
        return True  # it finishes what it began
    return not 0 <= now - window.remarked_at < cooldown * SECOND


def after_speaking(window: Window, happening: Happening, now: int) -> Window:
    if happening.kind in ALWAYS + CHATTER:
        return window
    return window.replace(remarked_at=now, remarked_on=happening.topic)


def queue(window: Window, texts: list[str], begins: int, now: int, seconds: int) -> Window:
    """Show the first text at `begins`, then the others, then those that were still to come."""
    spacing = min(READING_TIME, seconds * SECOND or READING_TIME)
    waiting = [text for at, text in window.bubbles if at > now and text not in texts]
    lined_up = [*texts, *waiting][:MAX_BUBBLES]
    return window.replace(bubbles=[(begins + i * spacing, text) for i, text in enumerate(lined_up)])
