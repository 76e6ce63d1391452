"""Read the account and the April soul from Claude Code's config. Nothing here writes."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import read_object
from rebuddy.base.paths import shown
from rebuddy.hosts.claude.locations import claude_dir, claude_json, config_path
from rebuddy.pet.account import Account
from rebuddy.pet.reading_rules import NPM_INSTALL_METHODS


def read_account(path: Path | None = None) -> Account:
    """The account in a config file, by default the client's own. A missing file has no id."""
    path = path or config_path()
    config = read_object(path)
    oauth, companion = config.get("oauthAccount"), config.get("companion")
    uuid = oauth.get("accountUuid") if isinstance(oauth, dict) else None
    account_id = config.get("userID") if uuid is None else uuid
    if account_id is not None and not isinstance(account_id, str):
        raise RebuddyError(f"The account id in {shown(path)} is not text; mend it.")
    is_from_npm = str(config.get("installMethod")).strip().lower() in NPM_INSTALL_METHODS
    return Account(
        path,
        account_id,
        is_signed_in=uuid is not None,
        likely_hash="fnv1a" if is_from_npm else "wyhash",
        companion=companion if isinstance(companion, dict) else {},
    )


def april_account() -> tuple[Account, list[str]]:
    """The client's account, or a backup where the config has lost the soul; and notes to show."""
    account = read_account()
    if account.soul and account.id is not None:
        return account, []
    saved = [backup for backup in _backups() if backup.soul and backup.id is not None]
    for backup in saved:
        if backup.id == account.id or (account.id is None and account.soul in (None, backup.soul)):
            return backup, [f"Found your pet in the backup {shown(backup.path)}."]
    if not (saved and (soul := saved[0].soul)):
        return account, []
    remedy = f"`rebuddy rescue --from {paths.shown(saved[0].path)}` brings it back."
    return account, [f"A backup holds {soul.name}, the pet of another account id; {remedy}"]


def _backups() -> Iterator[Account]:
    """The readable backups of the config, the client's own and other tools', newest first."""
    beside = claude_json().parent
    found = [*claude_dir("backups").glob(".claude.json.backup*")]
    found += [*beside.glob(".claude.json.ba*"), *beside.glob(".claude.json.buddy-backup*")]
    found += [claude_json()] if claude_json() != config_path() else []
    found = list(filter(os.path.isfile, found))
    for path in sorted(found, key=lambda path: (path.stat().st_mtime, path), reverse=True):
        with suppress(RebuddyError):  # one broken backup must not hide the others
            yield read_account(path)
