"""Something that a pet noticed. It holds numbers, never the text that it was read from."""

from rebuddy.base.record import Record


class Event(Record):
    kind: str
    facts: dict[str, int] = {}
