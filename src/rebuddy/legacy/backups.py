"""The unpatched client: in our backup, in another tool's, or worked out from the patched one."""

import os
from contextlib import AbstractContextManager, suppress

from rebuddy.base.errors import RebuddyError
from rebuddy.legacy.clients import Client, read_client
from rebuddy.legacy.rewriting import copy_beside, needs_signing, swap_in, would_change
from rebuddy.legacy.scanning import Edits, is_edit_of, whole
from rebuddy.pet.traits import SALT

OURS = ".buddy-backup"
SUFFIXES = (OURS, ".backup", ".bak", ".anybuddy-bak")


def backup_path(client: Client) -> str:
    return client.path + OURS


def find_original(client: Client) -> str | None:
    """A backup of this very build, unpatched. One from before an update is never taken."""
    launcher = os.path.expanduser("~/.local/bin/claude.bak")
    places = [*(client.path + suffix for suffix in SUFFIXES), launcher]
    return next((path for path in places if is_original(path, client)), None)


def is_original(path: str, client: Client) -> bool:
    if not client.sites.are_whole:  # rewritten in a way that we don't know
        release = _unpatched_release(path, client)
        return release is not None and release.sites.are_whole
    program = client.sites.program if needs_signing(client) else None
    with suppress(OSError), open(path, "rb") as backup, open(client.path, "rb") as file:
        if program:  # the signatures around it differ
            return is_edit_of(backup, file, _undoing(client), program.span)
        span = whole(file)
        return whole(backup) == span and is_edit_of(backup, file, _undoing(client), span)
    return False


def unpatched_copy(client: Client, role: str) -> AbstractContextManager[str]:
    """A backup is preferred, because on macOS only that has the maker's signature."""
    if original := find_original(client):
        return copy_beside(client, original, {}, role)
    edits = _undoing(client)
    return copy_beside(client, client.path, edits if would_change(client, edits) else {}, role)


def back_up(client: Client) -> None:
    """See that the backup holds this release unpatched. One that already does is never touched."""
    path = backup_path(client)
    if is_original(path, client) or _unpatched_release(path, client) or _link_as_backup(client):
        return
    with unpatched_copy(client, "backup") as copy:
        swap_in(copy, path)


def _link_as_backup(client: Client) -> bool:
    """The file that is about to be replaced can itself be the backup, unless a store shares it."""
    with suppress(OSError):  # a stale backup is in the way, or the disk has no hard links
        if not client.is_patched and os.stat(client.path).st_nlink == 1:
            os.link(client.path, backup_path(client))
            return True
    return False


def _undoing(client: Client) -> Edits:
    return client.sites.edits(SALT, is_overridden=False)


def _unpatched_release(path: str, client: Client) -> Client | None:
    """The client at `path`, if its own bytes say that it is the same version and not patched."""
    if not os.path.isfile(path):
        return None
    with suppress(RebuddyError):
        backup = read_client(path, trust_names=False)
        is_alike = (backup.version, not backup.runtime) == (client.version, not client.runtime)
        if backup.is_legacy and backup.version and is_alike and not backup.is_patched:
            return backup
    return None
