"""Run the user's own status line command, within a time limit and leaving nothing behind."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Mapping

from rebuddy.base.errorlog import log_error
from rebuddy.base.errors import RebuddyError
from rebuddy.base.text import cells

LIMIT_SECONDS = 0.8  # the next refresh comes after one second
MAX_LINES = 40

_ESCAPES = re.compile(r"\x1b(?:\[[0-9;:?]*[A-Za-z]|\][^\x07\x1b]*(?:\x07|\x1b\\))")


def run_chained(command: str, stdin: bytes, env: Mapping[str, str], began: float) -> list[str]:
    """Its lines, as the client would show them. One that is too slow gives what it has so far."""
    process = subprocess.Popen(
        [*_shell(), command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=env,
        start_new_session=True,
    )
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # the client drops a stale refresh
    try:
        output = process.communicate(stdin, began + LIMIT_SECONDS - time.monotonic())[0]
    except subprocess.TimeoutExpired as late:
        output = late.output or b""
        slow = f"Your own status line took over {LIMIT_SECONDS} s and was cut short; speed it up."
        log_error("statusline", RebuddyError(slow))
    finally:
        if process.poll() is None:
            _end(process)
    lines = output.decode(errors="replace").splitlines()
    return [line.strip() for line in lines if line.strip()][:MAX_LINES]


def visible_width(line: str) -> int:
    return cells(_ESCAPES.sub("", line))


def _shell() -> list[str]:
    """The shell that the client would have used."""
    if sys.platform != "win32":
        return ["/bin/sh", "-c"]
    import shutil

    bash = os.environ.get("CLAUDE_CODE_GIT_BASH_PATH") or shutil.which("bash")
    return [bash, "-c"] if bash else ["powershell", "-NoProfile", "-Command"]


def _end(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
