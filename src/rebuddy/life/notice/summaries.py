"""Read the summary lines of test runners, linters and compilers.

A line is known by its shape: lower case, no punctuation, and `#` for each number.
"""

from rebuddy.life.event import Event

_SPACED = str.maketrans(dict.fromkeys(",:;=|()[]!%#*✖✓ℹ", " "))
_LOG_LEVELS = ("[INFO]", "[WARNING]", "[ERROR]")
_MAX_DIGITS = 9

# How a runner's summary starts, where it goes on like "3 failed"...
_NUMBER_FIRST = (
    *("# pass", "# fail", "# error", "# skipped", "# xfailed"),  # pytest, mocha, playwright, bun
    "tests # ",  # jest, vitest
    "ran # test",  # unittest
    "test result ",  # cargo
    "# example",  # rspec
    "# runs # assertions",  # minitest
    "# test",  # gradle, ctest, mix
    *("ok # passed", "failed # passed"),  # deno
)
# ...and where it goes on like "Failures: 3".
_LABEL_FIRST = (
    *("pass #", "fail #"),  # node
    *("failed failures #", "failed errors #", "ok skipped #"),  # unittest
    "tests run # failures",  # maven
    *("passed failed #", "failed failed #"),  # dotnet
    "tests # assertions",  # phpunit
)
_LABELS = {
    **dict.fromkeys(("pass", "passed", "passing"), "passes"),
    **dict.fromkeys(("fail", "failed", "failing", "failure", "failures"), "failures"),
    **dict.fromkeys(("error", "errors"), "failures"),
    **dict.fromkeys(("test", "tests", "example", "examples", "run", "runs"), "total"),
    **dict.fromkeys(("skipped", "skips", "pending"), "skipped"),
}
# A summary has no other words, which tells it from a log line such as "3 failed logins".
_FILLER = """# ok in ran result ignored measured filtered out finished total todo assertions
    completed warning warnings deselected xfailed xpassed rerun subtests duration ms s expected
    occurred outside of"""
# A failure with no count of tests: a file that does not load, or a package of Go.
_BROKEN = ("test suites # failed", "test files # failed")

# The group that a line speaks of. Its count is the number at `@`; with no `@`, it is a pass.
_VERDICTS = {
    "found # error # fixed @ remaining": "lint",  # ruff
    "found @ error": "lint",  # ruff, mypy, biome
    "@ file would be reformatted": "lint",  # ruff, black
    "# problem @ error": "lint",  # eslint
    "@ error # warning # information": "lint",  # pyright
    "# file inspected @ offense": "lint",  # rubocop
    "all check passed": "lint",  # ruff
    "success no issue found": "lint",  # mypy
    "# file already formatted": "lint",  # ruff
    "finished `": "build",  # cargo
    "built in #": "build",  # vite
    "# built target": "build",  # cmake
    "build succeeded": "build",  # dotnet
}
_PLURALS = ("errors", "files", "problems", "warnings", "offenses", "checks", "issues")
_COMPILED = (".c", ".h", ".cc", ".cpp", ".hpp", ".go", ".java", ".kt", ".cs", ".ts", ".tsx", ".rs")


def read_summaries(lines: list[str]) -> dict[str, Event]:
    """What the output says of "tests", "lint" and "build"."""
    shapes = [_shape(line) for line in lines]
    found = _read_problems(lines, shapes)
    if tests := _read_tests(lines, shapes):
        found["tests"] = tests
    return found


def _shape(line: str) -> tuple[str, list[int]]:
    level, _, rest = line.partition(" ")
    shape, numbers = [], []
    for word in (rest if level in _LOG_LEVELS else line).translate(_SPACED).lower().split():
        word = word.strip(".-")
        if word.rstrip("ms").replace(".", "").isdecimal():  # a count, or a duration
            shape.append("#")
            numbers.append(int(word) if word.isdecimal() and len(word) <= _MAX_DIGITS else 0)
        elif word:
            shape.append(word)
    return " ".join(shape), numbers


def _read_tests(lines: list[str], shapes: list[tuple[str, list[int]]]) -> Event | None:
    counts = dict.fromkeys(_LABELS.values(), 0)
    for shape, numbers in shapes:
        for label, number in _counts(shape, numbers).items():
            counts[label] += number
    counts["passes"] += sum(line.startswith("--- PASS: ") for line in lines)
    counts["failures"] += sum(line.startswith("--- FAIL: ") for line in lines)
    failures = counts["failures"]
    passes = counts["passes"] or max(0, counts["total"] - failures - counts["skipped"])
    facts = {"passes": passes} if passes else {}
    if failures:
        return Event("tests-failed", {"failures": failures} | facts)
    if any(shape.startswith(_BROKEN) for shape, _ in shapes) or any(
        line.startswith("FAIL\t") and not line.endswith("failed]") for line in lines
    ):
        return Event("tests-failed", facts)
    if passes or any(line.startswith("ok  \t") and "[no tests" not in line for line in lines):
        return Event("tests-passed", facts)
    return None


def _counts(shape: str, numbers: list[int]) -> dict[str, int]:
    if shape == "# tests passed # tests failed out of #":  # ctest, which starts with a percentage
        return {"failures": numbers[1], "total": numbers[2]}
    if not shape.startswith(_LABEL_FIRST + _NUMBER_FIRST):
        return {}
    words = shape.replace("expected failures", "skipped").split()
    if not set(words) <= {*_LABELS, *_FILLER.split()} or shape in ("# error", "# errors"):
        return {}  # the bare count is javac's
    labels = ["", *words] if shape.startswith(_LABEL_FIRST) else [*words[1:], ""]
    beside = (label for label, word in zip(labels, words, strict=False) if word == "#")
    counts: dict[str, int] = {}
    for label, number in zip(beside, numbers, strict=True):
        if label in _LABELS:
            counts[_LABELS[label]] = counts.get(_LABELS[label], 0) + number
    return counts


def _read_problems(lines: list[str], shapes: list[tuple[str, list[int]]]) -> dict[str, Event]:
    listed = {"lint": 0, "build": 0}
    for line in set(lines):  # maven and gradle print each error twice
        if group := _diagnostic(line):
            listed[group] += 1
    stated: dict[str, int] = {}
    for shape, numbers in shapes:
        group, count = _verdict(shape, numbers)
        if group == "lint" and count and listed["build"] and not listed["lint"]:
            group = "build"  # tsc counts in the same words as mypy
        if group:
            stated[group] = stated.get(group, 0) + count
    found = {}
    for group, count in listed.items():
        if problems := stated.get(group) or count:
            found[group] = Event(f"{group}-failed", {"problems": problems})
        elif group in stated:
            found[group] = Event(f"{group}-passed")
    return found


def _verdict(shape: str, numbers: list[int]) -> tuple[str, int]:
    if shape.startswith("error could not compile") and "previous error" in shape and numbers:
        return "build", numbers[0]  # cargo, which names the crate first
    for plural in _PLURALS:
        shape = shape.replace(plural, plural[:-1])
    for pattern, group in _VERDICTS.items():
        if shape.startswith(pattern.replace("@", "#")):
            before, mark, _ = pattern.partition("@")
            return group, numbers[before.count("#")] if mark else 0
    return "", 0


def _diagnostic(line: str) -> str:
    """The group of a line like `a.c:3:5: error: ...` or `a.ts(3,5): error ...`."""
    place, _, message = line.removeprefix("[ERROR] ").partition(" ")
    path, *position = place.replace("(", ":").replace(",", ":").rsplit(":", 3)
    numbers = sum(part.strip("[])").isdecimal() for part in position)
    is_error = message.lstrip("- ").startswith(("error", "fatal error"))
    if message.startswith(("warning", "note", "- warning")) or numbers + is_error < 2:
        return ""
    return "build" if path.endswith(_COMPILED) else "lint" if "." in path else ""
