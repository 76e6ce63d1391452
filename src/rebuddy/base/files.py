"""Read files within a limit, and replace them whole or not at all."""

from __future__ import annotations

import os

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes | None:
    """The file's bytes, or None where there is no such file."""
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > limit else file.read(size + 1 if size else limit + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise failure("read", path, error) from None
    if max(size, len(data)) > limit:
        raise RebuddyError(
            f"{paths.shown(path)} is over the limit of {limit / 2**20:g} MB for such a file;"
            " check that it is the right one."
        )
    return data


def write_atomic(path: str | os.PathLike[str], data: bytes) -> None:
    """Write a sibling, then swap it in. A link stays a link, and the mode and owner are kept."""
    target = os.path.realpath(path)
    sibling = f"{target}.rebuddy-{os.urandom(4).hex()}.tmp"
    try:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        try:
            with open(sibling, "xb") as file:
                if os.path.exists(target):
                    copy_access(target, sibling)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(sibling, target)
        finally:
            if os.path.exists(sibling):
                os.remove(sibling)
    except OSError as error:
        raise failure("write", path, error) from None


def copy_access(source: str | os.PathLike[str], target: str | os.PathLike[str]) -> None:
    """Give `target` the mode of `source` and, under sudo, its owner."""
    status = os.stat(source)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        os.chown(target, status.st_uid, status.st_gid)
    os.chmod(target, status.st_mode)


def failure(action: str, path: str | os.PathLike[str], error: OSError) -> RebuddyError:
    return RebuddyError(
        f"Could not {action} {paths.shown(path)} ({error.strerror}); mend that and try again."
    )
