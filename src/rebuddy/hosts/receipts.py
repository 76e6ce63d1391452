"""The record of an install in one folder of a host other than Claude Code, in `installs/HOST/`."""

import json
import os
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import file_errors, remove_if_empty, write_atomic
from rebuddy.base.jsonfile import read_object
from rebuddy.base.scratch import remove_leftovers
from rebuddy.hosts.runtime import RECEIPTS

FORMAT = 1


@dataclass(frozen=True)
class Receipt:
    folder: Path  # the host's
    python: str
    made_folders: list[Path]  # the deepest first
    # By each file's name in the folder: its text without us (None if there was no file), and with.
    before: dict[str, str | None]
    after: dict[str, str]


def save(host: str, receipt: Receipt) -> None:
    path = _path(host, receipt.folder)
    with file_errors("write", path):
        for folder in (paths.home("installs"), path.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # settings can hold API keys
    remove_leftovers(path)
    text = json.dumps({"format": FORMAT} | asdict(receipt), indent=2, default=str)
    write_atomic(path, text.encode())


def load(host: str, folder: Path) -> Receipt | None:
    """None where it is missing or damaged."""
    return _read(_path(host, folder))


def load_all(host: str) -> list[Receipt]:
    return list(filter(None, map(_read, sorted(paths.home("installs", host).glob(RECEIPTS)))))


def remove(host: str, folder: Path) -> None:
    remove_leftovers(path := _path(host, folder))
    with file_errors("remove", path):
        path.unlink(missing_ok=True)
    remove_if_empty(path.parent)


def _path(host: str, folder: Path) -> Path:
    return paths.home("installs", host, f"{zlib.crc32(os.fsencode(folder)):08x}.json")


def _read(path: Path) -> Receipt | None:
    fields = {}
    with suppress(RebuddyError):
        fields = read_object(path)
    if isinstance(version := fields.get("format"), int) and version > FORMAT:
        raise RebuddyError(f"The receipt {paths.shown(path)} is from a newer rebuddy; upgrade.")
    with suppress(KeyError, TypeError, AttributeError, UnicodeEncodeError):
        before, after = fields["before"], fields["after"]
        texts = [fields["python"], *after.values(), *(t for t in before.values() if t is not None)]
        "".join(filter(None, before.values())).encode()  # these must be fit to write back
        places = os.fsencode("".join([fields["folder"], fields["python"], *fields["made_folders"]]))
        if all(isinstance(text, str) for text in texts) and b"\0" not in places:
            made = list(map(Path, fields["made_folders"]))
            return Receipt(Path(fields["folder"]), fields["python"], made, before, after)
    return None
