"""Keep the client's copy of rebuddy in step with the package: an upgrade strands nothing."""

import os
import zlib
from collections.abc import Callable

import rebuddy
from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import read_object

PACKAGE = os.path.dirname(os.path.abspath(rebuddy.__file__))
STAMP = "stamp.json"


def keep_current(warn: Callable[[str], None]) -> None:
    """Runs before nearly every command, so the usual case is only a walk over file dates."""
    try:
        if is_stale():
            from rebuddy.install.installer import refresh

            refresh()
    except RebuddyError as error:
        warn(f"The pet in Claude Code could not be brought up to date. {error}")


def is_stale() -> bool:
    if PACKAGE.startswith(paths.runtime()) or not os.path.isdir(paths.home("installs")):
        return False
    stamp = read_object(paths.runtime(STAMP))
    if _release(stamp.get("version", "0")) > _release(rebuddy.__version__):
        return False  # an older rebuddy must not undo an upgrade
    return stamp.get("fingerprint") != fingerprint() or not os.path.exists(stamp.get("python", ""))


def fingerprint() -> int:
    """Changes with the package's files, as the version does not between commits."""
    found = []
    for folder, subfolders, files in os.walk(PACKAGE):
        subfolders[:] = set(subfolders) - {"__pycache__"}
        for name in files:
            status = os.stat(os.path.join(folder, name))
            found.append((name, status.st_size, status.st_mtime_ns))
    return zlib.crc32(ascii(sorted(found)).encode())


def _release(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdecimal()]
