"""Make a changed copy of a client beside it, prove that it works, and only then swap it in."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import copy_access, failure
from rebuddy.base.text import clean, cut
from rebuddy.legacy.clients import Client
from rebuddy.legacy.scanning import Edits, is_edit_of, read_at, whole

START_SECONDS = 60


def needs_signing(client: Client) -> bool:
    """macOS kills an executable whose bytes no longer match its signature."""
    return sys.platform == "darwin" and client.runtime is None


def would_change(client: Client, edits: Edits) -> bool:
    try:
        with open(client.path, "rb") as file:
            return any(read_at(file, at, len(data)) != data for at, data in edits.items())
    except OSError as error:
        raise failure("read", client.path, error) from None


@contextmanager
def copy_beside(client: Client, source: str, edits: Edits, role: str) -> Iterator[str]:
    """A checked copy of `source` with the edits, which is gone afterwards unless swapped in.

    Being a new file, it shares nothing with a package manager's hard-linked store. Its name ends
    as the client's does, for Node and Windows, and is always the same, so that a kill leaves no
    more than the next run clears away.
    """
    copy = scratch_path(client, role)
    try:
        remove(copy)
        try:
            shutil.copyfile(source, copy)
            _edit(copy, source, edits)
            if edits and needs_signing(client):
                _run(["codesign", "-s", "-", "--force", copy], "Signing the changed client")
            copy_access(client.path, copy)
        except OSError as error:
            raise failure("write beside", client.path, error) from None
        yield copy
    finally:
        remove(copy)


def scratch_path(client: Client, role: str) -> str:
    folder, name = os.path.split(client.path)
    return os.path.join(folder, f".rebuddy-{role}-{name}")


def check_starts(client: Client, copy: str) -> None:
    argv = [*filter(None, [client.runtime]), copy, "--version"]
    printed = _run(argv, "Starting the changed client")
    if client.version and client.version not in printed:
        raise RebuddyError(
            f"The changed client did not say that it is {client.version}, so"
            f" {paths.shown(client.path)} was left as it is; reinstall it and try again."
        )


def swap_in(copy: str, path: str) -> None:
    try:
        os.replace(copy, path)
    except OSError as error:
        raise RebuddyError(
            f"Could not replace {paths.shown(path)} ({error.strerror});"
            " close every Claude Code that runs it, and try again."
        ) from None


def remove(path: str) -> None:
    with suppress(OSError):  # a leftover is no reason to fail
        os.remove(path)


def _edit(copy: str, source: str, edits: Edits) -> None:
    with open(copy, "r+b") as file, open(source, "rb") as original:
        for offset, data in edits.items():
            file.seek(offset)
            file.write(data)
        file.flush()
        os.fsync(file.fileno())
        span = whole(original)
        if whole(file) != span or not is_edit_of(file, original, edits, span):
            raise RebuddyError(
                f"The copy of {paths.shown(source)} came out wrong; check the disk and try again."
            )


def _run(argv: list[str], what: str) -> str:
    """What the program printed. It gets a config of its own, so it cannot touch the user's."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as config:
        try:
            run = subprocess.run(
                argv,
                env=os.environ | {"CLAUDE_CONFIG_DIR": config},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=START_SECONDS,
            )
        except subprocess.TimeoutExpired:
            cause = f"no answer in {START_SECONDS} s"
        except OSError as error:
            cause = f"{os.path.basename(argv[0])}: {error.strerror}"
        else:
            if not run.returncode:
                return run.stdout
            cause = cut(clean(run.stderr[-2000:]), 120) or f"exit status {run.returncode}"
    raise RebuddyError(
        f"{what} failed ({cause}), so the client was left as it is; mend that and try again."
    )
