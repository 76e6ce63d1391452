"""Serve a host's plugin as its child process: one JSON request a line, and one reply a line."""

import gc
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rebuddy.base import paths
from rebuddy.base.errorlog import log_error
from rebuddy.store import database
from rebuddy.store.database import store_path
from rebuddy.store.settings import settings_path

POLL_SECONDS = 1

_writing = threading.Lock()


def serve(answer: Callable[[bytes], dict[str, Any]]) -> int:
    """Returns at the end of the input."""
    database.reuses_connection = os.name != "nt"  # there an open store cannot be moved or deleted
    gc.freeze()
    gc.set_threshold(700)  # Python's default; `__main__` raised it for the imports
    threading.Thread(target=_watch_files, daemon=True).start()
    for line in sys.stdin.buffer:
        try:
            _send(answer(line))
        except Exception as error:  # noqa: BLE001 - this entry point's one catch-all
            log_error("core", error)
            _send({})
    return 0


def _send(reply: dict[str, Any]) -> None:
    with _writing, suppress(OSError):  # a host that has quit may have left events to handle
        sys.stdout.write(json.dumps(reply, separators=(",", ":")) + "\n")
        sys.stdout.flush()


def _watch_files() -> None:
    """Tell the plugin when another process has changed something; exit after an upgrade."""
    launcher, watched = paths.home("runtime", "run.py"), (store_path(), settings_path())
    code, seen = _modified(launcher), list(map(_modified, watched))
    while True:
        time.sleep(POLL_SECONDS)
        if _modified(launcher) != code:
            os._exit(0)  # the plugin starts the new code, and SQLite rolls back an unfinished write
        if (latest := list(map(_modified, watched))) != seen:
            seen = latest
            _send({"stale": True})


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
