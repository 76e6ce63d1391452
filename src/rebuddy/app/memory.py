"""Keep each day's tallies, and notice firsts, bests and anniversaries."""

from collections.abc import Mapping
from dataclasses import replace

from rebuddy.app.session import Session
from rebuddy.base import clock
from rebuddy.base.text import cut
from rebuddy.behaviour import memories
from rebuddy.behaviour.memories import Records
from rebuddy.pet.companion import Companion
from rebuddy.pet.event import Event, Kind
from rebuddy.pet.progress import Progress
from rebuddy.pet.tally import Tally, total
from rebuddy.store.store import Store, project_name

MAX_SPOKEN_PROJECT = 14  # cells
# Topic: the field of a Tally, and the count of a Progress, that it is the first of.
FIRSTS = {"first-green": ("passed", Kind.TESTS_PASSED), "first-commit": ("commits", Kind.COMMIT)}


def remember(
    store: Store,
    companion: Companion,
    before: Progress,
    events: list[Event],
    session: Session,
    now: int,
) -> list[Event]:
    """The events to log and remark on. `companion` has the progress that they led to."""
    uid, progress, today = companion.uid, companion.progress, clock.day_number(now)
    tally = memories.tally_of(events, progress.xp - before.xp)
    is_new_day = progress.day != before.day
    if not (is_new_day or any(tally)):
        return events
    project = project_name(session.project)
    records = kept = records_of(store, uid)
    noticed = _firsts(store, uid, before, tally, project) if project else []
    store.tallies.add(uid, today, project, tally)
    if is_new_day:
        events = _with_recall(store, uid, events, today)
        age = today - clock.day_number(companion.hatched_at)
        records, occasion = memories.of_new_day(records, before, progress, age)
        noticed += occasion
    if tally.commits:
        commits = total(store.tallies.by_day(uid, today, today).values()).commits
        records, best = memories.of_commits(records, commits, today, progress)
        noticed += best
    noticed += memories.of_suite(before, progress)
    records, noticed = memories.once_a_day(records, noticed, today)
    if records != kept or is_new_day:
        store.set_note(f"records {uid}", records._asdict())
    return events + noticed


def add_days(store: Store, uid: str, days: Mapping[int, Tally]) -> None:
    """Take in the days that a pet spent on another machine."""
    records = records_of(store, uid)
    store.tallies.raise_to(uid, days)
    commits, day = store.tallies.most_commits(uid)
    if commits > records.most_commits:
        records = records._replace(most_commits=commits, most_commits_day=day)
        store.set_note(f"records {uid}", records._asdict())


def records_of(store: Store, uid: str) -> Records:
    saved = store.note(f"records {uid}")
    if isinstance(saved, dict):
        return Records(**{key: saved[key] for key in Records._fields if key in saved})
    return Records(*store.tallies.most_commits(uid))


def _firsts(store: Store, uid: str, before: Progress, tally: Tally, project: str) -> list[Event]:
    """A pet may have seen work that has no project on record: before an upgrade, or on another
    machine. That work may have been in this project, so such a pet claims no first."""
    return [
        memories.memory(topic, words=_spoken(project))
        for topic, (field, count) in FIRSTS.items()
        if getattr(tally, field)
        and not getattr(store.tallies.lifetime(uid, project), field)
        and getattr(store.tallies.lifetime(uid), field) >= before.counts.get(count, 0)
    ]


def _with_recall(store: Store, uid: str, events: list[Event], today: int) -> list[Event]:
    """The greeting recalls the last day of work. After an absence, it follows the welcome."""
    if (day := store.tallies.last_worked(uid, today)) is None:
        return events
    project, tally = next(iter(store.tallies.by_project(uid, day, day).items()))
    topic, facts = memories.recall(tally, today - day)
    recalled = []
    for event in events:
        if event.kind == Kind.WELCOME_BACK:
            recalled += [event, Event(Kind.GREETING, facts, topic, words=_spoken(project))]
        elif event.kind == Kind.GREETING:
            both = {**event.facts, **facts}
            recalled.append(replace(event, facts=both, subtopic=topic, words=_spoken(project)))
        else:
            recalled.append(event)
    return recalled


def _spoken(project: str) -> dict[str, str]:
    return {"project": cut(project, MAX_SPOKEN_PROJECT)}
