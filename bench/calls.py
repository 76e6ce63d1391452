"""What each call from the client costs, beside a bare interpreter: python bench/calls.py"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil
from harness import finish, report, stranger

from rebuddy.base import clock
from rebuddy.install import runtime
from rebuddy.life.window import Window
from rebuddy.state import settings
from rebuddy.state.store import Entry, Store
from support.cli import adopt, spawn, write_config
from support.client import NEWEST
from support.habits import HEAVY, simulate
from support.payloads import bash, green, prompt, red

RUNS = 60
EVENTS = int(sys.argv[1]) if sys.argv[1:] else 5000  # for the child; try 100000
COMMAND = [str(Path(sys.executable).with_name("rebuddy"))]
BARE = [sys.executable, "-I", "-c", "pass"]
MIX = [prompt("go"), bash("ls", "a\nb"), red(), red(), green(), {"hook_event_name": "Stop"}]


def race(cases: dict[str, tuple[list[str], object]]) -> dict[str, float]:
    """The median milliseconds of each, taking turns so that all meet the same machine."""
    times: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(RUNS):
        for name, (argv, payload) in cases.items():
            began = time.perf_counter()
            stdin = json.dumps(payload).encode()
            subprocess.run(argv, input=stdin, stdout=subprocess.DEVNULL, check=True)
            times[name].append((time.perf_counter() - began) * 1000)
    return {name: statistics.median(taken) for name, taken in times.items()}


def starts() -> None:
    installed = runtime.argv(runtime.base_python())
    session = {"session_id": "one"}
    limits = {
        "rebuddy hook": (2.5, [*COMMAND, "hook"], red()),
        "hook, as installed": (2.5, [*installed, "hook"], red()),
        "rebuddy statusline": (2, [*COMMAND, "statusline"], session),
        "statusline, as installed": (2, [*installed, "statusline"], session),
        "the same, chained to `true`": (2, [*installed, "statusline", "--chain", "true"], session),
        "rebuddy show": (6, [*COMMAND, "show"], None),
    }
    took = race({"bare": (BARE, None)} | {name: case[1:] for name, case in limits.items()})
    for name, (limit, *_) in limits.items():
        detail = f"({took[name]:.1f} ms against {took['bare']:.1f})"
        report(name, took[name] / took["bare"], limit, "x bare", detail)


def wide_text() -> None:
    spawn("rename", "小鸭")
    took = race({"bare": (BARE, None), "wide": ([*COMMAND, "statusline"], {"session_id": "one"})})
    report("statusline, with a Chinese name", took["wide"] / took["bare"], 2, "x bare")
    spawn("rename", "Pip")


def child() -> None:
    argv = [*runtime.argv(runtime.base_python()), "core"]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as core:
        assert core.stdin and core.stdout
        process, sizes = psutil.Process(core.pid), []
        for count in range(EVENTS):
            request = {"window": "one", "columns": 40, "rows": 8, "payload": MIX[count % len(MIX)]}
            core.stdin.write(json.dumps(request).encode() + b"\n")
            core.stdin.flush()
            while "stale" in (reply := json.loads(core.stdout.readline())):
                pass
            assert reply["scene"]
            if count in (EVENTS // 10, EVENTS - 1):
                sizes.append(process.memory_info().rss / 2**20)
        cpu = sum(process.cpu_times()[:2])
    report("the child, CPU per event", cpu / EVENTS * 1000, 5, "ms")
    report("the child, memory", sizes[1], 20, "MB", f"({sizes[0]:.2f} after a tenth of {EVENTS})")


def old_store(home: Path) -> None:
    os.environ["REBUDDY_HOME"] = str(home / "new")
    adopt()
    os.environ["REBUDDY_HOME"] = str(home / "old")
    companion = adopt()
    with Store(write=True) as store:
        for count, (_, progress, happenings) in enumerate(simulate(HEAVY, days=365)):
            for happening in happenings:
                store.append(
                    companion.uid, Entry(count, happening.kind, "A remark of some length.")
                )
            store.save_window(f"window {count % 50}", Window(), clock.now())
            companion = companion.replace(progress=progress)
        store.save(companion)
    hook = {age: ["env", f"REBUDDY_HOME={home / age}", *COMMAND, "hook"] for age in ("new", "old")}
    took = race({age: (argv, green()) for age, argv in hook.items()})
    report("a hook after a year of heavy use", took["old"] / took["new"], 1.1, "x new")


def main() -> None:
    with stranger() as home:
        os.environ["COLUMNS"] = "100"
        write_config(), adopt(), spawn("install")
        client = home / ".local/share/claude/versions" / NEWEST  # `show` looks for April clients
        client.parent.mkdir(parents=True)
        client.touch()
        settings.change("cooldown", 0)  # the dearest case: a remark for every event
        starts()
        wide_text()
        child()
        old_store(home)
    finish()


if __name__ == "__main__":
    main()
