"""any-buddy and buddy-reroll, which gave the April client another salt and kept a note of it."""

import os
from contextlib import suppress
from typing import Any

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import read_object
from rebuddy.pet import evidence
from rebuddy.pet.traits import SALT
from rebuddy.share.arrival import Arrival
from rebuddy.share.entries import check_count
from rebuddy.share.fields import moment
from rebuddy.share.others.accounts import rolls, soul_of
from rebuddy.share.others.salvage import not_a_save, part, salvage
from rebuddy.share.pasted import MAX_BYTES
from rebuddy.state.account import Account, config_path, read_account

LOOKS = ("rarity", "species", "eye", "hat")


def any_buddy_path() -> str:
    return os.path.expanduser("~/.claude-code-any-buddy.json")


def reroll_path() -> str:
    return paths.claude_dir(".buddy-reroll.json")


def read_any_buddy(path: str) -> list[Arrival]:
    saved = read_object(path, MAX_BYTES)
    if not saved.keys() & {"salt", "profiles"}:
        raise not_a_save("any-buddy", path)
    profiles = [part(saved["profiles"], key) for key in part(saved, "profiles")]
    check_count(len(profiles), paths.shown(path))
    if saved.get("salt") not in (None, SALT, *(profile.get("salt") for profile in profiles)):
        profiles.append(saved | {"createdAt": saved.get("appliedAt")})  # version 1 has only this
    account = Account(config_path(), None, False, None, {})
    with suppress(RebuddyError):  # a profile stands without the config
        account = read_account()
    hash = "fnv1a" if str(saved.get("appliedTo")).endswith(".js") else None
    return [
        _arrival("any-buddy", profile, account, hash, profile.get("salt") == saved.get("salt"))
        for profile in profiles
    ]


def read_reroll(path: str) -> list[Arrival]:
    saved = read_object(path, MAX_BYTES)
    if not isinstance(salt := saved.get("salt"), str):
        raise not_a_save("buddy-reroll", path)
    profile = {"salt": salt, "createdAt": saved.get("timestamp")}
    return [] if salt == SALT else [_arrival("buddy-reroll", profile, read_account(), None, True)]


def _arrival(
    tool: str, profile: dict[str, Any], account: Account, hash: str | None, is_active: bool
) -> Arrival:
    given = {key: value for key, value in profile.items() if value}
    salt = given.get("salt")
    rolled = rolls(account, salt, hash) if isinstance(salt, str) else []
    bodies = (pet.to_json() for pet in rolled)
    fitting = (pet for pet in bodies if all(given.get(key, pet[key]) == pet[key] for key in LOOKS))
    saved = next(fitting, {}) | {"hatchedAt": given.get("createdAt")} | given
    if "species" not in saved and account.id is None:
        raise RebuddyError(
            f"{tool} saved only a salt, and {paths.shown(account.path)} has no account id to roll"
            " it with; sign in to Claude Code with the same account and try again."
        )
    if is_active and "name" not in saved and _has_soul_of(account, saved):
        saved |= soul_of(account)
    # Both tools may hold the same salt, and then it is the same pet.
    mark = ("salt", salt or given.get("name"))
    return salvage(tool, saved, mark, rolled=rolled).replace(is_active=is_active)


def _has_soul_of(account: Account, saved: dict[str, Any]) -> bool:
    """Whether the config's soul hatched in this body; it may be the April pet's instead."""
    if account.soul is None:
        return False
    if named := evidence.species_in(account.soul):
        april = [pet.species for pet in rolls(account, SALT)]
        if saved.get("species") not in named or saved.get("species") not in april:
            return saved.get("species") in named
    try:
        return (account.hatched_at or 0) >= moment(saved["hatchedAt"], "hatchedAt")
    except RebuddyError:
        return False
