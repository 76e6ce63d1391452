"""Read the client's payload from stdin without ever hanging on it."""

from __future__ import annotations

import _thread
import os

from rebuddy.base import fastjson
from rebuddy.base.errors import RebuddyError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_BYTES = 64 * 2**20
SILENCE_SECONDS = 0.3


def read_stdin() -> bytes:
    """All that arrives before the end, or before a silence. A thread, as Windows cannot select."""
    pieces: list[bytes] = []
    ended = _thread.allocate_lock()

    def pump() -> None:
        size = 0
        try:
            while size <= MAX_BYTES and (piece := os.read(0, 2**16)):
                pieces.append(piece)
                size += len(piece)
        except OSError:
            pieces.clear()  # a closed stdin has nothing to say
        finally:
            ended.release()

    ended.acquire()
    _thread.start_new_thread(pump, ())
    seen = 0
    while not ended.acquire(timeout=SILENCE_SECONDS) and len(pieces) > seen:
        seen = len(pieces)
    return b"".join(pieces)


def parse_payload(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise RebuddyError(f"A payload was over the limit of {MAX_BYTES >> 20} MB, and skipped.")
    try:
        payload = fastjson.loads(data.decode("utf-8-sig", "replace")) if data.strip() else {}
    except (ValueError, RecursionError):
        raise RebuddyError("A payload was not JSON, and was skipped.") from None
    return payload if isinstance(payload, dict) else {}


def window_of(payload: dict[str, Any]) -> str:
    session = payload.get("session_id")
    return ascii(session)[:100] if isinstance(session, (str, int)) else "unnamed"
