"""Each pet's tallies, by day and project. The project "" is work in no known project."""

import sqlite3
from collections.abc import Mapping

from rebuddy.pet.tally import Tally

# The oldest rows go by count and not by age, so that a wrong clock deletes nothing.
TALLY_LIMIT = 10_000
PROJECTS_A_DAY = 20  # work in further projects is counted under ""
PROJECT_LIMIT = 2000
LAST_DAY = 2**31

_FIELDS = ", ".join(Tally._fields)
_SUMS = ", ".join(f"sum({field})" for field in Tally._fields)
_ADDED = ", ".join(f"{field} = {field} + ?" for field in Tally._fields)


class Tallies:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, uid: str, day: int, project: str, tally: Tally) -> None:
        self._add_to_day(uid, day, project, tally)
        if tally.commits or tally.passed:
            self._add_to_project(uid, project, tally)

    def raise_to(self, uid: str, days: Mapping[int, Tally]) -> None:
        """Make each day's counts at least these. What was lacking goes under no project."""
        here = self.by_day(uid)
        for day, tally in days.items():
            pairs = zip(tally, here.get(day, Tally()), strict=True)
            if any(lacking := Tally(*(max(0, wanted - held) for wanted, held in pairs))):
                self._add_to_day(uid, day, "", lacking)

    def by_day(self, uid: str, first: int = -LAST_DAY, last: int = LAST_DAY) -> dict[int, Tally]:
        """The days on which the pet saw anything."""
        rows = self._grouped("day", uid, first, last)
        return {day: Tally(*sums) for day, *sums in rows}

    def by_project(self, uid: str, first: int, last: int) -> dict[str, Tally]:
        """The busiest project comes first."""
        rows = [(name, Tally(*sums)) for name, *sums in self._grouped("project", uid, first, last)]
        return dict(sorted(rows, key=lambda row: (-row[1].commits, -row[1].work)))

    def last_worked(self, uid: str, before: int) -> int | None:
        """The latest day with a commit or a run of the tests."""
        row = self._db.execute(
            "SELECT day FROM tallies WHERE uid = ? AND day < ? AND commits + passed + failed"
            " ORDER BY day DESC LIMIT 1",
            (uid, before),
        ).fetchone()
        return row[0] if row else None

    def most_commits(self, uid: str) -> tuple[int, int]:
        """The most commits in a day, and that day. It reads every row of the pet."""
        row = self._db.execute(
            "SELECT sum(commits), day FROM tallies WHERE uid = ? GROUP BY day"
            " ORDER BY 1 DESC, day LIMIT 1",
            (uid,),
        ).fetchone()
        return row or (0, 0)

    def lifetime(self, uid: str, project: str | None = None) -> Tally:
        """The commits and green runs in a project, or in all the projects that are on record."""
        select = "SELECT total(commits), total(passed) FROM projects WHERE uid = ?"
        query = (select, (uid,)) if project is None else (f"{select} AND name = ?", (uid, project))
        commits, passed = self._db.execute(*query).fetchone()
        return Tally(commits=int(commits), passed=int(passed))

    def _grouped(self, column: str, uid: str, first: int, last: int) -> sqlite3.Cursor:
        return self._db.execute(
            f"SELECT {column}, {_SUMS} FROM tallies WHERE uid = ? AND day BETWEEN ? AND ?"
            f" GROUP BY {column}",
            (uid, first, last),
        )

    def _add_to_day(self, uid: str, day: int, project: str, tally: Tally) -> None:
        update = f"UPDATE tallies SET {_ADDED} WHERE uid = ? AND day = ? AND project = ?"
        if self._db.execute(update, (*tally, uid, day, project)).rowcount:
            return
        count = "SELECT count(*) FROM tallies WHERE uid = ? AND day = ? AND project != ''"
        if project and self._db.execute(count, (uid, day)).fetchone()[0] >= PROJECTS_A_DAY:
            self._add_to_day(uid, day, "", tally)
        else:
            row = (uid, day, project, *tally)
            self._insert("tallies", f"uid, day, project, {_FIELDS}", row, TALLY_LIMIT)

    def _add_to_project(self, uid: str, project: str, tally: Tally) -> None:
        row = (tally.commits, tally.passed, uid, project)
        added = "commits = commits + ?, passed = passed + ?"
        update = f"UPDATE projects SET {added} WHERE uid = ? AND name = ?"
        if not self._db.execute(update, row).rowcount:
            self._insert("projects", "commits, passed, uid, name", row, PROJECT_LIMIT)

    def _insert(self, table: str, columns: str, row: tuple[object, ...], limit: int) -> None:
        insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(row))})"
        newest = self._db.execute(insert, row).lastrowid or 0
        self._db.execute(f"DELETE FROM {table} WHERE id <= ?", (newest - limit,))
