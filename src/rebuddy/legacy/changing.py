"""One change to clients and their config, made so that a kill at any step leaves each whole."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.record import Record
from rebuddy.legacy import backups, config, rewriting
from rebuddy.legacy.clients import Client, stamp_of
from rebuddy.pet.traits import SALT


class Patch(Record):
    """The state that a client should have."""

    client: Client
    salt: str | None = SALT
    is_overridden: bool = False


class ConfigChange(Record):
    path: str
    before: config.Values
    after: config.Values

    @property
    def keys(self) -> list[str]:
        return [key for key in config.KEYS if self.before[key] != self.after[key]]


@contextmanager
def staged(patches: Sequence[Patch]) -> Iterator[dict[str, str]]:
    """For each client's path, a changed copy that has been seen to start."""
    with ExitStack() as stack:
        copies = {}
        for patch in patches:
            client = patch.client
            if not os.path.exists(client.path) or stamp_of(client.path) != client.stamp:
                raise RebuddyError(f"{paths.shown(client.path)} changed just now; try again.")
            if patch == Patch(client):
                copy = backups.unpatched_copy(client, "new")
            else:
                edits = client.sites.edits(patch.salt, patch.is_overridden)
                copy = rewriting.copy_beside(client, client.path, edits, "new")
            copies[client.path] = stack.enter_context(copy)
            rewriting.check_starts(client, copies[client.path])
        yield copies


def commit(change: ConfigChange, copies: dict[str, str]) -> None:
    """The config goes first: the override would crash on a bad body that some tool left there."""
    config.change_values(change.path, change.before, change.after)
    try:
        for path, copy in copies.items():
            rewriting.swap_in(copy, path)
    except RebuddyError:
        config.change_values(change.path, change.after, change.before)
        raise
