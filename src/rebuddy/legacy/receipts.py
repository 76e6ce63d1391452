"""What `forge --via` has changed, written down before each change so that a kill loses nothing."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import failure, write_atomic
from rebuddy.base.jsonfile import read_object
from rebuddy.base.record import Record

FORMAT = 1
MAX_BYTES = 2**20
MAX_KEYS = 200
WAIT_SECONDS = 60


class Receipts(Record):
    keys: list[str] = []  # the salts and userIDs that we made, the latest first
    clients: dict[str, dict[str, Any]] = {}  # path: {hash if overruled, pet: [uid, name], soul}
    configs: dict[str, dict[str, Any]] = {}  # path: {key: its original value, or null for none}

    def with_key(self, key: str) -> "Receipts":
        return self.replace(keys=list(dict.fromkeys([key, *self.keys]))[:MAX_KEYS])


def folder(*parts: str) -> str:
    return paths.home("legacy", *parts)


def load() -> Receipts:
    path = folder("receipts.json")
    stored = read_object(path, MAX_BYTES) or {"format": FORMAT}
    if type(version := stored.get("format")) is int and version > FORMAT:
        raise RebuddyError(f"{paths.shown(path)} is from a newer rebuddy; upgrade to use it.")
    keys, clients, configs = (stored.get(key, getattr(Receipts, key)) for key in Receipts.fields)
    are_keys = isinstance(keys, list) and all(isinstance(key, str) for key in keys)
    if not (version == FORMAT and are_keys and _is_table(clients) and _is_table(configs)):
        raise RebuddyError(f"{paths.shown(path)} is damaged; mend it, or move it aside.")
    return Receipts(keys, clients, configs)


def save(receipts: Receipts) -> None:
    """Call this within `turn`."""
    text = json.dumps({"format": FORMAT} | vars(receipts), indent=2)
    write_atomic(folder("receipts.json"), f"{text}\n".encode())


@contextmanager
def turn() -> Iterator[None]:
    """One patcher at a time. The lock is SQLite's, because that one dies with its process."""
    try:
        os.makedirs(folder(), mode=0o700, exist_ok=True)  # a receipt may hold the original userID
    except OSError as error:
        raise failure("create", folder(), error) from None
    try:
        lock = sqlite3.connect(folder("lock"), timeout=WAIT_SECONDS, isolation_level=None)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        raise RebuddyError(
            f"Could not take {paths.shown(folder('lock'))} ({error});"
            " let any other rebuddy finish and try again."
        ) from None
    with closing(lock):
        yield


def _is_table(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(row, dict) for row in value.values())
