"""XP, mood, tallies and evolution. Only good outcomes earn XP; prompts and turns earn none."""

from rebuddy.base import clock
from rebuddy.life import achievements
from rebuddy.life.calendar import NIGHT_HOURS
from rebuddy.life.event import Happening
from rebuddy.pet.progress import Progress

XP = {"recovered": 20, "commit": 10, "push": 8, "tests-passed": 6, "petted": 2}
HALVED_AFTER = 3  # repeats in a day
FIRST_OUTCOME_XP, MAX_STREAK_XP = 10, 7  # once a day, with its first good outcome
CHEER = {
    "recovered": 0.6,
    "petted": 0.3,
    "commit": 0.2,
    "push": 0.2,
    "tests-passed": 0.2,
    "addressed": 0.1,
    "error": -0.1,
    "lint-failed": -0.1,
    "build-failed": -0.2,
    "tests-failed": -0.2,
    "conflict": -0.2,
}
# How strongly each tally pulls towards a path. Rarer deeds weigh more.
PULLS = {
    "guardian": {"tests-passed": 1},
    "mender": {"recovered": 3},
    "builder": {"commit": 2, "push": 2},
    "stargazer": {"night-outcome": 3},
    "sweetheart": {"petted": 3, "addressed": 3},
}
# Records: the tally that keeps the highest value of a topic's fact.
RECORDS = {
    "recovered": ("most-tries", "tries"),
    "tests-passed": ("most-passes", "passes"),
    "tests-failed": ("most-failures", "failures"),
    "large-diff": ("biggest-diff", "lines"),
    "long-turn": ("longest-turn", "minutes"),
    "welcome-back": ("longest-absence", "days"),
}
FRIDAY = 4


def grow(
    before: Progress, happenings: list[Happening], now: int
) -> tuple[Progress, list[Happening]]:
    """The progress after these happenings, and the milestones that it has just passed."""
    if not happenings:
        return before, []
    progress = before
    for happening in happenings:
        progress = _earn(progress, happening, now)
    level, stage, milestones = progress.level, progress.stage, []
    if level > before.level:
        milestones.append(Happening("level-up", "level-up", {"level": level}))
    if stage > before.stage or (stage and progress.path is None):
        progress = progress.replace(path=_path(progress.counts))
        milestones.append(Happening("evolved", "evolved", {"level": level}))
    best_streak = max(progress.streak, progress.counts.get("best-streak", 0))
    progress = progress.replace(counts=progress.counts | {"best-streak": best_streak})
    for won in achievements.newly_won(progress):
        progress = progress.replace(achievements=progress.achievements | {won.id: now})
        milestones.append(Happening("achievement", "achievement", title=won.title))
    return progress, milestones


def _earn(progress: Progress, happening: Happening, now: int) -> Progress:
    topic = "addressed" if happening.kind == "addressed" else happening.topic
    repeats = progress.today.get(topic, 0)
    xp = round(XP.get(topic, 0) * HALVED_AFTER / (HALVED_AFTER + repeats))
    tallies = list({topic: None, happening.kind: None})  # a fix is a green run as well
    if topic in XP and topic != "petted":
        tallies += ["outcome", *_remarkable(topic, happening.facts, now)]
        if "outcome" not in progress.today:
            xp += FIRST_OUTCOME_XP + min(progress.streak - 1, MAX_STREAK_XP)
    counts = _counted(progress.counts, tallies)
    for record, fact in (RECORDS[tally] for tally in tallies if tally in RECORDS):
        counts[record] = max(counts.get(record, 0), happening.facts.get(fact, 0))
    return progress.replace(
        xp=progress.xp + xp,
        counts=counts,
        today=_counted(progress.today, tallies),
        cheer=round(max(-1, min(1, progress.cheer_at(now) + CHEER.get(topic, 0))), 3),
        seen_at=now,
    )


def _remarkable(topic: str, facts: dict[str, int], now: int) -> list[str]:
    time = clock.local(now)
    cases = {
        "night-outcome": time.tm_hour in NIGHT_HOURS or time.tm_hour >= 22,
        "dawn-outcome": time.tm_hour in (5, 6),
        "friday-push": topic == "push" and time.tm_wday == FRIDAY and time.tm_hour >= 16,
        "one-line-commit": topic == "commit" and facts.get("lines") == 1,
    }
    return [tally for tally, holds in cases.items() if holds]


def _counted(counts: dict[str, int], tallies: list[str]) -> dict[str, int]:
    return counts | {tally: counts.get(tally, 0) + 1 for tally in tallies}


def _path(counts: dict[str, int]) -> str:
    def pull(path: str) -> int:
        return sum(weight * counts.get(tally, 0) for tally, weight in PULLS[path].items())

    return max(PULLS, key=pull)
