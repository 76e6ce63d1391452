"""Occasions that the clock brings: a new day, a return, a hatch day, a late night."""

from rebuddy.base import clock
from rebuddy.life.event import Happening
from rebuddy.pet.progress import Progress

ABSENCE_DAYS = 4  # longer than a weekend
NIGHT_HOURS = range(5)


def greet_the_day(
    progress: Progress, now: int, hatched_at: int
) -> tuple[Progress, list[Happening]]:
    today, occasions = clock.day_number(now), []
    # One day back is a change of time zone; further back, the earlier date was a wrong clock.
    if not 0 <= progress.day - today <= 1:
        away = today - progress.day
        streak = progress.streak + 1 if away == 1 else 1
        if years := _years_today(hatched_at, now):
            occasions.append(_occasion("hatch-day", years=years))
        if progress.day and away >= ABSENCE_DAYS:
            occasions.append(_occasion("welcome-back", days=away))
        elif progress.day and not years:
            occasions.append(_occasion("greeting", streak=streak))
        days = progress.counts.get("days", 0) + 1
        progress = progress.replace(
            day=today, streak=streak, today={}, counts=progress.counts | {"days": days}
        )
    hour = clock.local(now).tm_hour
    if hour in NIGHT_HOURS and "late-night" not in progress.today:
        occasions = [o for o in occasions if o.topic != "greeting"]
        occasions.append(_occasion("late-night", hour=hour))
    return progress, occasions


def _years_today(hatched_at: int, now: int) -> int:
    hatched, today = clock.local(hatched_at), clock.local(now)
    is_the_date = (hatched.tm_mon, hatched.tm_mday) == (today.tm_mon, today.tm_mday)
    return max(0, today.tm_year - hatched.tm_year) if is_the_date else 0


def _occasion(topic: str, **facts: int) -> Happening:
    return Happening(topic, topic, facts)
