"""What the client's config knows about the April pet. This only ever reads."""

import glob
import os
from collections.abc import Iterator
from typing import Any

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import read_object
from rebuddy.base.record import Record
from rebuddy.base.text import shortened
from rebuddy.pet.companion import MAX_NAME_LENGTH, MAX_PERSONALITY_LENGTH, Soul

LATEST_MOMENT = 32_503_680_000_000  # the year 3000


class Account(Record):
    """`id` is None where the client has not decided on one yet."""

    path: str
    id: str | None
    is_signed_in: bool
    install_method: str | None
    companion: dict[str, Any]  # as stored: other tools add a body to it

    @property
    def soul(self) -> Soul | None:
        name = _text(self.companion.get("name"), MAX_NAME_LENGTH)
        personality = _text(self.companion.get("personality"), MAX_PERSONALITY_LENGTH)
        return Soul(name, personality) if name else None

    @property
    def hatched_at(self) -> int | None:
        moment = self.companion.get("hatchedAt")
        if isinstance(moment, str) and moment.isdecimal() and len(moment) < 16:
            moment = int(moment)
        is_moment = isinstance(moment, (int, float)) and 0 <= moment < LATEST_MOMENT
        return int(moment) if is_moment and moment is not None else None

    @property
    def likely_hash(self) -> str:
        """From today's install, which may not be April's."""
        return "fnv1a" if self.install_method in ("global", "local") else "wyhash"


def config_path() -> str:
    """The client's config: `.claude.json`, or the older name where only that exists."""
    usual, older = paths.claude_config(), paths.claude_dir(".config.json")
    return older if os.path.exists(older) and not os.path.exists(usual) else usual


def read_account(path: str | None = None) -> Account:
    """The account in a config file, by default the client's own. A missing file has no id."""
    path = path or config_path()
    config = read_object(path)
    oauth, companion = config.get("oauthAccount"), config.get("companion")
    uuid = oauth.get("accountUuid") if isinstance(oauth, dict) else None
    account_id = config.get("userID") if uuid is None else uuid
    if account_id is not None and not isinstance(account_id, str):
        raise RebuddyError(f"The account id in {paths.shown(path)} is not text; mend it.")
    method = config.get("installMethod")
    return Account(
        path,
        account_id,
        is_signed_in=uuid is not None,
        install_method=method.strip().lower() if isinstance(method, str) else None,
        companion=companion if isinstance(companion, dict) else {},
    )


def backups() -> Iterator[Account]:
    """The readable backups of the client's config, its own and other tools', newest first."""
    patterns = (
        glob.escape(paths.claude_dir("backups", ".claude.json.backup")) + "*",
        glob.escape(paths.claude_config()) + ".ba*",
        glob.escape(paths.claude_config()) + ".buddy-backup*",
    )
    found = [path for pattern in patterns for path in glob.glob(pattern) if os.path.isfile(path)]
    for path in sorted(found, key=lambda path: (os.path.getmtime(path), path), reverse=True):
        try:
            yield read_account(path)
        except RebuddyError:
            continue  # one broken backup must not hide the others


def _text(value: object, limit: int) -> str:
    return shortened(value, limit) if isinstance(value, str) else ""
