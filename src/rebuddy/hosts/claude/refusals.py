"""Notice that the user has dismissed a permission prompt. No settings hook reports that."""

import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from rebuddy.app import events
from rebuddy.app.session import Session
from rebuddy.app.view import WAIT_SECONDS
from rebuddy.base.clock import SECOND
from rebuddy.hosts.claude.payloads import text_at
from rebuddy.pet.event import Event, Kind
from rebuddy.store.store import Store

MAX_BYTES = 2**16  # read from the transcript's end
INTERRUPTED = "[Request interrupted by user"


def end_refused_wait(payload: dict[str, Any], session: Session) -> list[Path]:
    """Returns the transcript while the session still waits, so that a change to it is noticed."""
    transcript = text_at(payload, "transcript_path")
    if not (session.window and os.path.isfile(transcript)):
        return []
    with Store(wait=WAIT_SECONDS) as store:
        window = store.window(session.window)
    if window.activity != "waiting" or window.asker:  # a subagent has another transcript
        return []
    if _interrupted_at(Path(transcript)) <= window.turn_began:
        return [Path(transcript)]
    events.handle([Event(Kind.STOPPED)], session, WAIT_SECONDS)
    return []


def _interrupted_at(transcript: Path) -> int:
    """The time of the last message, if that is the client's note of an interruption; else 0."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        with transcript.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - MAX_BYTES))
            lines = file.read(MAX_BYTES).splitlines()
        entries = map(json.loads, reversed(lines))
        messages = (entry for entry in entries if entry["type"] in ("user", "assistant"))
        last: dict[str, Any] = next(messages, {})
        text = text_at(last["message"]["content"][0], "text")
        if last["type"] == "user" and text.startswith(INTERRUPTED):
            return int(datetime.fromisoformat(last["timestamp"]).timestamp() * SECOND)
    return 0
