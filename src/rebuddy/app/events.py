"""Handle events: one transaction updates the active pet, its log and its bubbles."""

import os
from collections.abc import Sequence
from dataclasses import replace

from rebuddy.app import answers, collection, memory, notices, voice, wardrobe
from rebuddy.app.figures import figure_of
from rebuddy.app.session import Session
from rebuddy.base import clock
from rebuddy.base.errors import RebuddyError
from rebuddy.base.rng import Rng
from rebuddy.behaviour import speech
from rebuddy.behaviour.step import step
from rebuddy.behaviour.window import EVERY_WINDOW, Window
from rebuddy.pet.companion import Companion
from rebuddy.pet.event import RECOVERED, Event, Kind
from rebuddy.store import content, database, inbox
from rebuddy.store.settings import load_or_default
from rebuddy.store.store import LogEntry, Store

HOST_WAIT = 5  # seconds


def pet(session: Session) -> str | None:
    collection.current()  # raises where there is no pet
    return handle([Event(Kind.PETTED)], session)


def say(text: str, session: Session) -> str | None:
    if not text.strip():
        raise RebuddyError("There is nothing to say; add some words after `say`.")
    collection.current()
    return handle([answers.addressed(text, is_prompt=False)], session)


def handle(
    events: Sequence[Event], session: Session, wait: float = database.WAIT_SECONDS
) -> str | None:
    """Returns the first thing that the pet said. With no pet, nothing happens."""
    if not database.store_size():
        return None
    with Store(write=True, wait=wait) as store:
        for at, saved, queued in inbox.take(store, files := inbox.waiting()):
            origin = Session(None, session.host_language)._replace(**saved)
            _apply(store, queued, origin, min(at, clock.now()))
        before = store.window(session.window or EVERY_WINDOW)
        window, said = _apply(store, events, session, clock.now())
    inbox.remove(files)
    notices.announce(before, window)
    return said


def handle_or_queue(
    events: Sequence[Event], session: Session, wait: float = HOST_WAIT
) -> str | None:
    """For a host's events, which nobody would send again if the store is locked."""
    at = clock.now()
    try:
        return handle(events, session, wait)
    except database.StoreBusyError:
        if not inbox.put(at, session._replace(model=None)._asdict(), events):
            raise
        return None


def _apply(
    store: Store, events: Sequence[Event], session: Session, now: int
) -> tuple[Window, str | None]:
    if not (events and (companion := store.active())):
        return Window(), None
    window_id, progress = session.window or EVERY_WINDOW, companion.progress
    window, logged = notices.with_session(store.window(window_id), session, now), []
    session = session._replace(project=session.project or window.project or None)
    for given in events:
        found = [given]
        if given.kind == Kind.USAGE:
            window, found = notices.warnings(store, window, given)
        for event in found:
            progress, window, more = step(
                progress, window, event, now, companion.hatched_at, content.achievements()
            )
            logged += more
    if progress != (before := companion.progress):
        store.save(companion := replace(companion, progress=progress))
    logged = memory.remember(store, companion, before, logged, session, now) if logged else []
    window, said = _log_and_speak(store, companion, window, logged, session, now)
    window = notices.word_call(store, companion, window, session)
    store.save_window(window_id, window, now)
    return window, said


def _log_and_speak(
    store: Store,
    companion: Companion,
    window: Window,
    events: list[Event],
    session: Session,
    now: int,
) -> tuple[Window, str | None]:
    settings, rng = load_or_default(), Rng(int.from_bytes(os.urandom(4)))
    language = voice.language(settings, session)
    remarks: list[str] = []
    begins = now
    for event in events:
        if event.kind == Kind.EVOLVED:
            event = replace(event, title=figure_of(companion, settings).title)
        elif event.kind == Kind.ACHIEVEMENT:
            event = wardrobe.with_item(store, companion, event)
        elif event.kind == Kind.ADDRESSED:
            event = answers.with_answer(store, companion, window, event, session, now)
        said = None
        speaks = speech.speaks(event, window, now, settings.talk, settings.cooldown, rng)
        if speaks and settings.has_voice:
            named = replace(event, words={**event.words, "agent": window.host.capitalize()})
            said = voice.say(store, companion, named, language, now, rng)
            window = speech.after_speaking(window, event, now)
            remarks += filter(None, [said])
        if said or event.kind not in speech.SMALL_TALK:
            entry = LogEntry(now, event.kind, said, _note(event), session.project)
            line = store.append(companion.uid, entry)
            if said and session.model and len(remarks) == 1:
                ticket = {"line": line, "offline": said}
                begins += session.model.ask(store, companion, event, settings, language, ticket)
    if not remarks:
        return window, None
    return speech.queue(window, remarks, begins, now, settings.bubble), remarks[0]


def _note(event: Event) -> str | None:
    """The details in a line of the log, such as "failures 3, tries 2"."""
    facts = [f"{name} {value}" for name, value in event.facts.items()]
    lead = "red to green" if event.topic == RECOVERED else event.title
    lead = f"{lead}: {event.words['feat']}" if "feat" in event.words else lead
    return ", ".join(filter(None, [lead, *facts])) or None
