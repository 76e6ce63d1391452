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


class Reader:
    """Drains a file descriptor on a thread, since Windows cannot select on a pipe."""

    def __init__(self, descriptor: int) -> None:
        self.size = 0
        self._pieces: list[bytes] = []
        self._ended = _thread.allocate_lock()
        self._ended.acquire()
        _thread.start_new_thread(self._pump, (descriptor,))

    def ends_within(self, seconds: float) -> bool:
        return self._ended.acquire(timeout=max(0, seconds))

    def so_far(self) -> bytes:
        return b"".join(self._pieces)

    def _pump(self, descriptor: int) -> None:
        try:
            while self.size <= MAX_BYTES and (piece := os.read(descriptor, 2**16)):
                self._pieces.append(piece)
                self.size += len(piece)
        except OSError:
            pass  # a closed descriptor has nothing to say
        self._ended.release()


def read_stdin() -> bytes:
    """All that arrives before the end, or before a silence."""
    reader, seen = Reader(0), 0
    while not reader.ends_within(SILENCE_SECONDS) and reader.size > seen:
        seen = reader.size
    return reader.so_far()


def parse_payload(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise RebuddyError(f"A payload was over the limit of {MAX_BYTES >> 20} MB, and skipped.")
    try:
        payload = fastjson.loads(data.decode(errors="replace")) if data.strip() else {}
    except (ValueError, RecursionError):
        raise RebuddyError("A payload was not JSON, and was skipped.") from None
    return payload if isinstance(payload, dict) else {}


def window_of(payload: dict[str, Any]) -> str:
    session = payload.get("session_id")
    return ascii(session)[:100] if isinstance(session, (str, int)) else "unnamed"
