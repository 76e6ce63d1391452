"""What goes into a step of life, and what comes out. They hold numbers, never the user's text."""

from rebuddy.base.record import Record


class Event(Record):
    kind: str
    facts: dict[str, int] = {}
    topic: str | None = None  # where remarks tell finer cases apart than the log does


class Happening(Record):
    """A line for the log under `kind`, and perhaps a remark on `topic`."""

    kind: str
    topic: str
    facts: dict[str, int] = {}
    title: str | None = None  # of an achievement or an evolution
