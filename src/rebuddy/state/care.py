"""Tell the active pet what happened: one transaction grows it, logs it and fills its bubble."""

from __future__ import annotations

import os

from rebuddy.base import clock
from rebuddy.base.dice import Dice
from rebuddy.base.errors import RebuddyError
from rebuddy.life import speech
from rebuddy.life.event import Event, Happening
from rebuddy.life.living import live
from rebuddy.life.window import EVERYWHERE, Window
from rebuddy.pet.companion import Companion
from rebuddy.state import collection, database, settings
from rebuddy.state.settings import Settings
from rebuddy.state.store import Entry, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rebuddy.state.model_voice import ModelVoice

RECENT_REMARKS = 60


def pet(window: str | None = None, model: ModelVoice | None = None) -> str | None:
    return _attend(Event("petted"), window, model)


def say(text: str, window: str | None = None, model: ModelVoice | None = None) -> str | None:
    if not text.strip():
        raise RebuddyError("There is nothing to say; add some words after `say`.")
    return _attend(addressed(text), window, model)


def addressed(text: str) -> Event:
    from rebuddy.life.voice import addressed_topic

    return Event("addressed", topic=addressed_topic(text))


def notice(
    events: list[Event],
    window: str | None = None,
    model: ModelVoice | None = None,
    wait: float = database.WAIT_SECONDS,
) -> str | None:
    """Returns the first thing that the pet said. With no pet, nothing happens."""
    if not os.path.exists(database.store_path()):
        return None
    window_id = window or EVERYWHERE
    with Store(write=True, wait=wait) as store:
        if not (companion := store.active()):
            return None
        now, progress = clock.now(), companion.progress
        state, happenings = store.window(window_id), []
        for event in events:
            progress, state, more = live(progress, state, event, now, companion.hatched_at)
            happenings += more
        if progress != companion.progress:
            store.save(companion := companion.replace(progress=progress))
        state, said = _react(store, companion, state, happenings, now, model)
        store.save_window(window_id, state, now)
    return said


def _react(
    store: Store,
    companion: Companion,
    window: Window,
    happenings: list[Happening],
    now: int,
    model: ModelVoice | None,
) -> tuple[Window, str | None]:
    """Log each happening, remark on some, and line the remarks up in the window."""
    chosen, dice = settings.load_or_default(), Dice(int.from_bytes(os.urandom(4)))
    remarks: list[str] = []
    begins = now
    for happening in (_titled(h, companion, chosen) for h in happenings):
        said = None
        is_moved = speech.speaks(happening, window, now, chosen.talk, chosen.cooldown, dice)
        if is_moved and chosen.has_voice:
            said = _remark(store, companion, happening, chosen, now, dice)
            window = speech.after_speaking(window, happening, now)
            remarks.append(said)
        if said or happening.kind not in speech.CHATTER:
            line = store.append(companion.uid, Entry(now, happening.kind, said, _note(happening)))
            if said and model and len(remarks) == 1:
                begins += model.ask(store, companion, happening, chosen, line, said, now)
    if not remarks:
        return window, None
    return speech.queue(window, remarks, begins, now, chosen.bubble), remarks[0]


def _attend(event: Event, window: str | None, model: ModelVoice | None) -> str | None:
    collection.current()  # the user asked, so having no pet is an error
    return notice([event], window, model)


def _titled(happening: Happening, companion: Companion, chosen: Settings) -> Happening:
    if happening.kind != "evolved":
        return happening
    from rebuddy.state.looks import figure_of

    return happening.replace(title=figure_of(companion, chosen).title)


def _remark(
    store: Store, companion: Companion, happening: Happening, chosen: Settings, now: int, dice: Dice
) -> str:
    from rebuddy.life.voice import language_code, remark
    from rebuddy.state.language import language

    facts: dict[str, int | str] = {**happening.facts, "name": companion.name}
    if happening.title:
        facts["title"] = happening.title
    recent = store.note("recent-remarks") or []
    mood, code = companion.progress.mood(now), language_code(language(chosen))
    said = remark(happening.topic, facts, companion.pet, mood, code, recent, dice)
    store.set_note("recent-remarks", [*recent, said][-RECENT_REMARKS:])
    return said


def _note(happening: Happening) -> str | None:
    """The numbers behind a line of the log, such as "failures 3, tries 2"."""
    facts = [f"{name} {value}" for name, value in happening.facts.items()]
    lead = "red to green" if happening.topic == "recovered" else happening.title
    return ", ".join(filter(None, [lead, *facts])) or None
