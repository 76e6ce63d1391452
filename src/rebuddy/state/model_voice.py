"""The model voice. The offline remark waits in the window, and shows if no answer replaces it."""

from __future__ import annotations

from rebuddy.base import clock
from rebuddy.life import prompts, speech
from rebuddy.life.event import Happening
from rebuddy.pet.companion import Companion
from rebuddy.state import settings
from rebuddy.state.language import language
from rebuddy.state.settings import Settings
from rebuddy.state.store import Store

PATIENCE = 8 * clock.SECOND
# These remarks must name the level or the title, so the offline voice keeps them.
ANNOUNCEMENTS = ("level-up", "evolved", "achievement", "hatched", "rescued")


class ModelVoice:
    """Collects a request for the mod to make. `work` goes into it and is never stored."""

    def __init__(self, work: str) -> None:
        self._work = work
        self.request: dict[str, object] | None = None

    def ask(
        self,
        store: Store,
        companion: Companion,
        happening: Happening,
        chosen: Settings,
        line: int,
        offline: str,
        now: int,
    ) -> int:
        """Returns how long the offline remark should be held back."""
        if chosen.voice != "model" or happening.kind in ANNOUNCEMENTS:
            return 0
        past_hour = [at for at in store.note("model-requests") or [] if now - at < clock.HOUR]
        if len(past_hour) >= chosen.requests_per_hour:
            return 0
        store.set_note("model-requests", [*past_hour, now])
        mood = companion.progress.mood(now)
        request = prompts.for_remark(companion, happening, mood, language(chosen), self._work)
        ticket = {"line": line, "offline": offline}
        self.request = vars(request) | {"timeoutMs": PATIENCE, "ticket": ticket}
        return PATIENCE


def answered(window_id: str, line: int, offline: str, answer: object) -> None:
    """Show the model's remark now, or the offline one where there is none."""
    said, seconds = prompts.remark_from(answer) or offline, settings.load_or_default().bubble
    with Store(write=True) as store:
        now, window = clock.now(), store.window(window_id)
        others = [(at, text) for at, text in window.bubbles if text != offline]
        if len(others) < len(window.bubbles):
            store.amend(line, said)
            window = speech.queue(window.replace(bubbles=others), [said], now, now, seconds)
            store.save_window(window_id, window, now)
