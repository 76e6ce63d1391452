"""The model voice. An offline remark is queued too, and shows if no answer replaces it."""

from dataclasses import replace

from rebuddy.base import clock
from rebuddy.behaviour import model_prompts, speech
from rebuddy.behaviour.intents import is_factual
from rebuddy.pet.companion import Companion
from rebuddy.pet.event import Event, Kind
from rebuddy.store.settings import Settings, load_or_default
from rebuddy.store.store import Store

# These remarks must name the level or the title, so the offline voice keeps them.
ANNOUNCEMENTS = (Kind.LEVEL_UP, Kind.EVOLVED, Kind.ACHIEVEMENT, Kind.HATCHED, Kind.RESCUED)


class ModelVoice:
    """Collects a request for the host to make. `work` goes into it and is never stored."""

    def __init__(self, work: str) -> None:
        self._work = work
        self.request: dict[str, object] | None = None

    def ask(
        self,
        store: Store,
        companion: Companion,
        event: Event,
        settings: Settings,
        language: str,
        ticket: dict[str, object],
    ) -> int:
        """Returns how long to delay the offline remark. `ticket` comes back with the answer."""
        if settings.voice != "model" or event.kind in ANNOUNCEMENTS or is_factual(event.topic):
            return 0
        if event.kind == Kind.WAITING:
            return 0  # the wait may be over before the answer comes
        now = clock.now()
        past_hour = [at for at in store.note("model-requests") or [] if abs(now - at) < clock.HOUR]
        if len(past_hour) >= settings.requests_per_hour:
            return 0
        store.set_note("model-requests", [*past_hour, now])
        mood = companion.progress.mood(now)
        request = model_prompts.for_remark(companion, event, mood, language, self._work)
        self.request = request.to_json() | {"ticket": ticket}
        return request.timeout_ms


def answered(window_id: str, line: int, offline: str, answer: object) -> None:
    """Show the model's remark now, or the offline one where there is none."""
    said, seconds = model_prompts.remark_from(answer) or offline, load_or_default().bubble
    with Store(write=True) as store:
        now, window = clock.now(), store.window(window_id)
        others = [(at, text) for at, text in window.bubbles if text != offline]
        if len(others) < len(window.bubbles):
            store.amend(line, said)
            window = speech.queue(replace(window, bubbles=others), [said], now, now, seconds)
            store.save_window(window_id, window, now)
