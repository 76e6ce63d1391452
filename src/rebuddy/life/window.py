"""What the pet is doing in one client window. Each has its own bubble and its own worries."""

from rebuddy.base.clock import HOUR, SECOND
from rebuddy.base.record import Record

EVERYWHERE = "*"  # the window of a shell: every client window shows it too
FADE = 3 * SECOND
MAX_BUBBLES = 4
ABANDONED = HOUR  # a turn that has gone quiet for this long has ended unseen


class Window(Record):
    activity: str = "idle"  # or working, or waiting
    active_at: int = 0
    turn_began: int = 0
    feeling: str = "idle"  # a pose, held until `felt_until`
    felt_at: int = 0
    felt_until: int = 0
    failing: dict[str, int] = {}  # red runs in a row, for tests, lint and build
    bubbles: list[tuple[int, str]] = []  # when each begins, and its text
    remarked_at: int = 0  # on the work; this starts the cooldown
    remarked_on: str = ""

    def joined(self, other: "Window") -> "Window":
        """With what was said to and felt by the pet in `other` as well."""
        felt = max(self, other, key=lambda window: window.felt_at)
        return self.replace(
            active_at=max(self.active_at, other.active_at),
            feeling=felt.feeling,
            felt_at=felt.felt_at,
            felt_until=felt.felt_until,
            bubbles=sorted([*self.bubbles, *other.bubbles], key=lambda bubble: bubble[0]),
        )


class Moment(Record):
    """What to draw now. It holds until `until`, or with None until something happens."""

    pose: str
    said: str | None
    is_faded: bool
    until: int | None


def moment(window: Window, now: int, bubble_seconds: int, sleep_seconds: int) -> Moment:
    changes = [window.felt_until, *(begins for begins, _ in window.bubbles)]
    said, is_faded, is_speaking = None, False, False
    if begun := [bubble for bubble in window.bubbles if bubble[0] <= now]:
        begins, text = begun[-1]
        lasts = (bubble_seconds or 10) * SECOND
        fades, ends = begins + lasts - min(FADE, lasts // 3), begins + lasts
        is_speaking = now < min(fades, begins + 10 * SECOND)
        changes += [fades, ends, begins + 10 * SECOND]
        if now < ends or not bubble_seconds:
            said, is_faded = text, bool(bubble_seconds) and now >= fades

    is_busy = window.activity != "idle" and now < window.active_at + ABANDONED
    drowsy = window.active_at + sleep_seconds * SECOND
    changes += [window.active_at + ABANDONED * is_busy, drowsy]
    is_waiting = is_busy and window.activity == "waiting"
    if now < window.felt_until and (window.feeling == "petted" or not is_waiting):
        pose = window.feeling
    elif is_waiting:
        pose = "waiting"
    elif is_speaking:
        pose = "speaking"
    elif is_busy:
        pose = "working"
    else:
        pose = "sleeping" if sleep_seconds and now >= drowsy else "idle"
    return Moment(pose, said, is_faded, min((at for at in changes if at > now), default=None))
