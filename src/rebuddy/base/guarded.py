"""Edit a JSON file that the client or a person also writes."""

import glob
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import failure, read_bytes, write_atomic
from rebuddy.base.jsonfile import MAX_BYTES, parse_object

STALE_SECONDS = 10
WAIT_SECONDS = 15


def read_text(path: str) -> str:
    """The text of a JSON object that is fit to edit; `{}` where the file is missing or blank."""
    try:
        text = (read_bytes(path, MAX_BYTES) or b"").decode()
    except UnicodeDecodeError:
        raise RebuddyError(
            f"{paths.shown(path)} is not UTF-8; save it as UTF-8 and try again."
        ) from None
    if not text.removeprefix("\ufeff").strip():
        return "{}\n"
    parse_object(text, paths.shown(path))
    return text


def edit(path: str, change: Callable[[str], str]) -> None:
    """Replace the file's text with `change(text)`, under the client's lock."""
    with lock(path):
        before = read_text(path)
        after = change(before)
        if after != before:
            parse_object(after.encode(), f"The edit of {paths.shown(path)}")
            write_atomic(path, after.encode())
        _clear_leftovers(path)


@contextmanager
def lock(path: str) -> Iterator[None]:
    """Hold `<path>.lock` as the client does: a directory, abandoned once it is stale."""
    folder = f"{path}.lock"
    deadline = time.monotonic() + WAIT_SECONDS
    try:
        os.makedirs(os.path.dirname(folder), exist_ok=True)
        while not _take(folder):
            if time.monotonic() > deadline:
                raise RebuddyError(
                    f"{paths.shown(path)} is locked by another program; close it and try again."
                )
            time.sleep(0.02)
    except OSError as error:
        raise failure("write", path, error) from None
    try:
        yield
    finally:
        with suppress(FileNotFoundError):
            os.rmdir(folder)


def _clear_leftovers(path: str) -> None:
    """Under the lock, a sibling from `write_atomic` can only be that of a killed writer."""
    for leftover in glob.glob(f"{glob.escape(os.path.realpath(path))}.rebuddy-*.tmp"):
        with suppress(OSError):
            os.remove(leftover)


def _take(folder: str) -> bool:
    try:
        os.mkdir(folder)
    except FileExistsError:
        with suppress(FileNotFoundError):
            if time.time() - os.stat(folder).st_mtime > STALE_SECONDS:
                os.rmdir(folder)
        return False
    return True
