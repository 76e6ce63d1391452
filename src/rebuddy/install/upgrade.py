"""Keep the client's copy of rebuddy in step with the package: an upgrade strands nothing."""

import os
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
    # Only a newer build takes over, or two copies of rebuddy would keep replacing each other.
    theirs = _release(stamp.get("version", "0")), stamp.get("built", 0)
    ours = _release(rebuddy.__version__), built()
    return ours > theirs or not os.path.exists(stamp.get("python", ""))


def built() -> int:
    """The date of the package's newest file, which tells builds of one version apart."""
    dates = []
    for folder, subfolders, files in os.walk(PACKAGE):
        subfolders[:] = set(subfolders) - {"__pycache__"}
        dates += [os.stat(folder + os.sep + name).st_mtime_ns for name in files]
    return max(dates)


def _release(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdecimal()]
