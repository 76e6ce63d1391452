"""A pet's tally for each day, as an export holds it: by date, and without the projects."""

from collections.abc import Mapping
from datetime import date

from rebuddy.pet.recap import date_of
from rebuddy.pet.tally import Tally
from rebuddy.share.progress import invalid_field, whole_number

MAX_DAYS = 2000  # an export holds the latest
MAX_COUNT = 10**9  # so that sums stay within SQLite's integers

Days = Mapping[int, Tally]  # by day number


def days_to_json(days: Days) -> dict[str, list[int]]:
    return {date_of(day).isoformat(): list(days[day]) for day in sorted(days)[-MAX_DAYS:]}


def parse_days(given: object) -> Days:
    """A later release may add numbers to a day's list."""
    if not isinstance(given, dict) or len(given) > MAX_DAYS:
        raise invalid_field("days", f"an object with at most {MAX_DAYS} dates")
    return dict(sorted((_day(text), _tally(text, counts)) for text, counts in given.items()))


def _day(text: str) -> int:
    try:
        return (date.fromisoformat(text.strip()) - date_of(0)).days
    except ValueError:
        raise invalid_field("days", "keyed by dates such as 2026-04-01") from None


def _tally(day: str, counts: object) -> Tally:
    key, length = f"days.{day.strip()}", len(Tally._fields)
    if not isinstance(counts, list) or len(counts) < length:
        raise invalid_field(key, f"a list of {length} numbers")
    return Tally(*(whole_number(count, key, MAX_COUNT) for count in counts[:length]))
