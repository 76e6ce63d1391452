"""Run the user's own status line command, within a time limit and leaving nothing behind.

It does without `subprocess`, whose import alone would add half again to every refresh.
"""

from __future__ import annotations

import _thread
import os
import sys
import time

from rebuddy.base import paths
from rebuddy.base.errorlog import log_error
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import read_object
from rebuddy.base.text import cells
from rebuddy.live.stdin import Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable, Mapping
else:
    import _signal as signal

SPARE_SECONDS = 0.2  # of each refresh interval, at whose end the client drops what is unfinished
TOO_SLOW = (
    "Your own status line was too slow and was cut short;"
    " raise statusLine.refreshInterval in Claude Code's settings to give it longer."
)
MAX_LINES = 40


def run_chained(command: str, stdin: bytes, env: Mapping[str, str], began: float) -> list[str]:
    """Its lines, as the client would show them. One that is too slow gives what it has so far."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # the client drops a stale refresh
    (their_in, our_out), (our_in, their_out) = os.pipe(), os.pipe()
    end = _start(command, env, their_in, their_out)
    output = Reader(our_in)
    is_done = False
    try:
        os.close(their_out)
        _thread.start_new_thread(_feed, (our_out, stdin))  # it may never read
        start = began - SPARE_SECONDS
        is_done = output.ends_within(start + 1 - time.monotonic()) or output.ends_within(
            start + _refresh_interval() - time.monotonic()
        )
    finally:
        if not is_done:
            end()
    if not is_done:
        log_error("statusline", RebuddyError(TOO_SLOW))
    lines = output.so_far().decode(errors="replace").splitlines()
    shown = [line.strip() for line in lines if line.strip()][:MAX_LINES]
    return shown or ([] if is_done else ["(status line too slow: see `rebuddy doctor`)"])


def visible_width(line: str) -> int:
    """Without colours (`ESC [ … m`) and links (`ESC ] …` up to a bell or `ESC \\`)."""
    first, *escaped = line.split("\x1b")
    return cells(first + "".join(map(_after_escape, escaped)))


def _refresh_interval() -> float:
    line = read_object(paths.claude_dir("settings.json")).get("statusLine")
    seconds = line.get("refreshInterval") if isinstance(line, dict) else None
    return min(seconds, 60) if isinstance(seconds, (int, float)) else 1


def _feed(descriptor: int, data: bytes) -> None:
    with open(descriptor, "wb") as pipe:
        pipe.write(data)


def _after_escape(part: str) -> str:
    if part.startswith("]"):
        return part.partition("\a")[2]
    return part[1:].lstrip("0123456789;:?")[1:] if part.startswith("[") else part[1:]


def _start(command: str, env: Mapping[str, str], stdin: int, stdout: int) -> Callable[[], object]:
    """Start it in the shell that the client would use. Returns what ends it and its children."""
    if sys.platform == "win32":
        import shutil
        import subprocess

        # Git's bash, as the client's is: the one on the PATH may be WSL's.
        git = os.path.dirname(os.path.dirname(shutil.which("git") or ""))
        bash = os.environ.get("CLAUDE_CODE_GIT_BASH_PATH") or shutil.which(
            "bash", path=os.pathsep.join([os.path.join(git, "bin"), os.environ["PATH"]])
        )
        argv = [bash or "bash", "-c", command]
        pid = subprocess.Popen(argv, stdin=stdin, stdout=stdout, env=env).pid
        return lambda: subprocess.run(
            ["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True
        )

    pid = os.posix_spawn(
        "/bin/sh",
        ["sh", "-c", command],
        env,
        file_actions=[
            (os.POSIX_SPAWN_DUP2, stdin, 0),
            (os.POSIX_SPAWN_DUP2, stdout, 1),
            (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
        ],
        setpgroup=0,
        setsigdef=[signal.SIGPIPE],
    )
    return lambda: os.killpg(pid, signal.SIGKILL)
