"""The mod's other half: JSON lines in and out, as a long-lived child or for one call.

The protocol is in docs/architecture.md. Nothing is kept here that the store does not have.
"""

from __future__ import annotations

import _thread
import os
import sys
import time

from rebuddy import __version__
from rebuddy.base import fastjson, paths
from rebuddy.base.errorlog import log_error
from rebuddy.live.payloads import events_in, text_at
from rebuddy.live.scene import scene
from rebuddy.live.stdin import parse_payload
from rebuddy.state import care, model_voice
from rebuddy.state.database import store_path
from rebuddy.state.settings import settings_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

POLL_SECONDS = 1


def serve() -> int:
    writing = _thread.allocate_lock()

    def send(reply: dict[str, object]) -> None:
        with writing:
            sys.stdout.write(fastjson.dumps(reply) + "\n")
            sys.stdout.flush()

    _thread.start_new_thread(_watch, (send,))
    for line in sys.stdin.buffer:
        try:
            send(handle(parse_payload(line)))
        except Exception as error:  # noqa: BLE001 - this entry point's one catch-all
            log_error("core", error)
            send({})
    return 0


def handle(request: dict[str, Any]) -> dict[str, object]:
    if not (window := request.get("window")):
        return {"version": __version__}  # `install` and `doctor` only want to hear us
    model = model_voice.ModelVoice(text_at(request, "work"))
    if payload := request.get("payload"):
        events = events_in(payload)
        if request.get("addressed"):
            events.insert(0, care.addressed(text_at(request, "work")))
        if events:
            care.notice(events, window, model)
    if ticket := request.get("ticket"):
        model_voice.answered(window, ticket["line"], ticket["offline"], request.get("answer"))
    return {
        "scene": scene(window, request["columns"], request["rows"]),
        "ask": model.request,
        "watch": [store_path(), settings_path()],
    }


def _watch(send: Any) -> None:
    """Tell the mod when another window or a shell has changed something; leave after an upgrade."""
    files, code = _stamps(store_path(), settings_path()), _stamps(paths.runtime("run.py"))
    while True:
        time.sleep(POLL_SECONDS)
        if _stamps(paths.runtime("run.py")) != code:
            os._exit(0)  # the mod starts the new code; SQLite undoes a write that is cut short
        if (latest := _stamps(store_path(), settings_path())) != files:
            files = latest
            send({"stale": True})


def _stamps(*files: str) -> list[int]:
    stamps = []
    for file in files:
        try:
            stamps.append(os.stat(file).st_mtime_ns)
        except OSError:
            stamps.append(0)
    return stamps
