"""Judge a shell command by what it ran, what it printed and how it exited, all together.

A shell line has one output and one exit code for all its steps. First each step takes what the
output says of it; then the exit code is traced back to the steps that it speaks for.
"""

from rebuddy.life.event import Event
from rebuddy.life.notice.git import read_git
from rebuddy.life.notice.programs import Step, steps_of
from rebuddy.life.notice.summaries import read_summaries

# Of a command and of its output, only this much is read.
HEAD_CHARACTERS = 4_000
TAIL_CHARACTERS = 12_000

_GROUPS = ("lint", "build", "tests")
_GIT_ROLES = ("commit", "push", "merge", "diff")
_BAD = ("tests-failed", "lint-failed", "build-failed", "conflict", "error")

_STOPPED_CODES = (124, 129, 130, 137, 141, 143)  # by `timeout`, or by a signal
# At the start of a line. The last is sent to the background, and has no result yet.
_STOPPED = ("KeyboardInterrupt", "[Request interrupted", "Command timed out", "Command running in")
_NOTHING_TO_DO = {
    "tests": (
        *("no tests ran", "no tests found", "no test files", "no tests to run", "no tests were"),
        *("no examples found", "ran 0 tests", "running 0 tests", "deselected in", "skipped in"),
        *("# tests 0", "ℹ tests 0", "no test specified", "no test configuration", "\n0 examples"),
    ),
    "commit": ("nothing to commit", "no changes added to commit", "nothing added to commit"),
    "push": ("everything up-to-date",),
}
_NEVER_STARTED = (
    *("command not found", ": not found", "no module named pytest", "missing script", "usage:"),
    *("no rule to make target", "no makefile found", "could not find `cargo.toml`", "cd: "),
    *("failed to spawn", "enoent", "could not resolve", "file or directory not found"),
)
# Build tools say how they ended, which gives back the status that a pipe hid.
_ENDINGS = {
    "gradle": {"BUILD SUCCESSFUL": True, "BUILD FAILED": False},
    "mvn": {"BUILD SUCCESS": True, "BUILD FAILURE": False},
    "make": {": *** ": False},
}


def notice_command(command: str, output: str, exit_code: int) -> list[Event]:
    """Each thing that happened, in order, and each kind at most once."""
    steps = steps_of(_ends(command))
    text = _plain(_ends(output))
    lines = text.splitlines()
    is_stopped = any(line.lstrip("! ").startswith(_STOPPED) for line in lines)
    if not steps or is_stopped or exit_code in _STOPPED_CODES:
        return []
    told = _read(steps, lines)
    statuses = _statuses(steps, told, text, exit_code)
    events, text = [], text.lower()
    for step, said, status in zip(steps, told, statuses, strict=True):
        events += _judge(step, said, status, text)
    if exit_code and not _has_bad(events) and not _is_harmless(steps, told, text, exit_code):
        events.append(Event("error"))
    by_kind = {event.kind: event for event in events}
    return [e for kind, e in by_kind.items() if not _is_overruled(kind, by_kind)]


def _is_overruled(kind: str, kinds: dict[str, Event]) -> bool:
    return kind.endswith("-passed") and kind.replace("passed", "failed") in kinds


def _ends(text: str) -> str:
    if len(text) <= HEAD_CHARACTERS + TAIL_CHARACTERS:
        return text
    return f"{text[:HEAD_CHARACTERS]}\n{text[-TAIL_CHARACTERS:]}"


def _plain(text: str) -> str:
    """Without colours and cursor movements."""
    first, *rest = text.replace("\x1b(B", "").split("\x1b[")
    return first + "".join(part.lstrip("0123456789;?")[1:] for part in rest)


def _has_bad(events: list[Event]) -> bool:
    return any(event.kind in _BAD for event in events)


def _read(steps: list[Step], lines: list[str]) -> list[list[Event]]:
    """What the output alone says of each step."""
    roles = {step.role for step in steps}
    by_role = {role: read_git(role, lines) for role in roles.intersection(_GIT_ROLES)}
    if checkers := roles & {*_GROUPS, "checks"}:
        found = read_summaries(lines)
        if "lint" in roles and "build" not in roles:
            found = _compiler_as_linter(found, roles)
        by_role |= {role: _share(role, found, roles) for role in checkers}
    if "interpreter" in roles and _has_crashed(lines):
        by_role["interpreter"] = [Event("error")]
    return [by_role.get(step.role, []) for step in steps]


def _compiler_as_linter(found: dict[str, Event], roles: set[str]) -> dict[str, Event]:
    """`cargo clippy` and `npm run typecheck` speak as compilers do."""
    build, lint = found.get("build"), found.get("lint")
    if not build or (lint and ("tests" in roles or _has_bad([lint]))):
        return found
    others = {group: event for group, event in found.items() if group != "build"}
    return others | {"lint": build.replace(kind=build.kind.replace("build", "lint"))}


def _share(role: str, found: dict[str, Event], roles: set[str]) -> list[Event]:
    """A step's own summary, and any that no other step accounts for: `make test` may also lint."""
    mine = {g: found[g] for g in _GROUPS if g in found and (g == role or g not in roles)}
    if "tests" in mine and _has_bad([mine["tests"]]):
        return [mine["tests"]]  # the rest may be quoted by a failing test
    return [e for e in mine.values() if e.kind != "build-passed" or role == "build"]


def _has_crashed(lines: list[str]) -> bool:
    return any(line.startswith(("Traceback (most recent", "Node.js v")) for line in lines)


def _deciding(steps: list[Step]) -> list[int]:
    """The steps whose status reaches the exit code: the last `&&` chain, less what is piped."""
    chain = [len(steps) - 1] if steps[-1].then != "|" else []
    for at in reversed(range(len(steps) - 1)):
        if steps[at].then == ";":
            break
        if steps[at].then == "||":
            return chain[1:]  # what follows it may not have run
        if steps[at].then == "&&":
            chain.insert(0, at)
    return chain


def _suspects(steps: list[Step], told: list[list[Event]]) -> list[int]:
    """The steps that may have made the command fail."""
    chain = [at for at in _deciding(steps) if steps[at].role != "filler"]
    if failed := [at for at in chain if _has_bad(told[at])]:
        return failed[:1]
    roles = [step.role for step in steps]  # of two linters, only the first has surely run
    last_heard = max((roles.index(roles[at]) for at in range(len(steps)) if told[at]), default=-1)
    return [at for at in chain if at > last_heard] or chain[-1:]


def _statuses(
    steps: list[Step], told: list[list[Event]], text: str, exit_code: int
) -> list[bool | None]:
    """Whether each step succeeded, where that can be known."""
    suspects = _suspects(steps, told) if exit_code else [len(steps)]
    known = {at: True for at in _deciding(steps) if at < min(suspects, default=0)}
    if len(suspects) == 1:
        known[suspects[0]] = False
    for at, step in enumerate(steps):
        for ending, status in _ENDINGS.get(step.program, {}).items():
            if ending in text:
                known.setdefault(at, status)
    is_paged = [step.role for step in steps[-2:]] in (["lint", "pager"], ["build", "pager"])
    if is_paged and steps[-2].then == "|" and not exit_code and not text.strip():
        known[len(steps) - 2] = True  # `tsc | head` with nothing to complain of
    return [known.get(at) for at in range(len(steps))]


def _judge(step: Step, said: list[Event], status: bool | None, text: str) -> list[Event]:
    role = step.role
    if role == "commit" and status and step.then == "&&":
        return said or [Event(role)]  # any "nothing to commit" is from a `git status` after it
    if role in ("commit", "push"):
        return said or ([Event(role)] if status and not _did_nothing(role, text) else [])
    if status and role not in _GIT_ROLES:
        # Problems that did not fail it were warnings, but a script may swallow failed tests.
        said = [e for e in said if e.kind == "tests-failed" or e.kind not in _BAD]
    if role not in _GROUPS or status is None or _has_bad(said):
        return said
    if status:
        is_told = any(e.kind.startswith(role) for e in said) or (said and role == "tests")
        return said if is_told or _did_nothing(role, text) else [*said, Event(f"{role}-passed")]
    others = [event for event in said if not event.kind.startswith(role)]
    if _did_nothing(role, text) or _never_started(text):
        return others
    if role == "tests" and others != said:
        return others  # every test passed, and yet it failed: too little coverage, perhaps
    return [*others, Event(f"{role}-failed")]


def _did_nothing(role: str, text: str) -> bool:
    return any(sign in text for sign in _NOTHING_TO_DO.get(role, ()))


def _never_started(text: str) -> bool:
    return any(sign in text for sign in _NEVER_STARTED)


def _is_harmless(steps: list[Step], told: list[list[Event]], text: str, exit_code: int) -> bool:
    """Whether a failure only means "no match" or "nothing to do"."""
    suspects = _suspects(steps, told) or [len(steps) - 1]
    if any(_did_nothing(steps[at].role, text) and not told[at] for at in suspects):
        return not _never_started(text)
    asked = suspects[-1:] if text.strip() else suspects
    return exit_code == 1 and any(steps[at].role in ("question", "diff") for at in asked)
