"""The pet that an April client shows now, and who made it so."""

import os
from contextlib import suppress

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import read_bytes, write_atomic
from rebuddy.legacy import places
from rebuddy.legacy.clients import Client, located, may_be_april, read_client, stamp_of
from rebuddy.pet.body import BODY_KEYS, Pet
from rebuddy.pet.design import parse_pet
from rebuddy.pet.hashes import HASHES
from rebuddy.pet.rolling import roll
from rebuddy.pet.traits import SALT
from rebuddy.state.account import Account


def patched_pets(account: Account) -> list[tuple[Pet, str]]:
    """The pet that each patched April client shows, with a label. It is quick without one."""
    pets = []
    for path, is_bun in located().items():
        with suppress(RebuddyError, OSError):  # `doctor` reports what cannot be read
            client = _read_unless_later(path, is_bun)
            if client and client.is_patched and (pet := shown_pet(client, account)):
                pets.append((pet, f"{client.version or 'April client'} {patch_state(client)}"))
    return pets


def before_forges(account: Account) -> Account:
    """The account with the userID and the soul that it had before `forge --via` replaced them."""
    from rebuddy.legacy import receipts

    kept = receipts.load()
    originals = kept.configs.get(account.path, {})
    user_id, stored = originals.get("userID"), originals.get("companion", account.companion)
    return account.replace(
        id=user_id if account.id in kept.keys and isinstance(user_id, str) else account.id,
        companion=stored if isinstance(stored, dict) else {},
    )


def shown_pet(client: Client, account: Account, hash: str | None = None) -> Pet | None:
    """None where the client has no id yet, or where what is stored makes no pet."""
    salt, hash = client.salt or SALT, hash or hash_of(client)
    rolled = None if account.id is None else roll(account.id, hash, salt)
    if not client.is_overridden:
        return rolled
    stored = {key: value for key, value in account.companion.items() if key in BODY_KEYS}
    try:
        return parse_pet((rolled.to_json() if rolled else {}) | stored, species=None)
    except RebuddyError:
        return None


def hash_of(client: Client) -> str:
    """The client's hash, unless the user knew better at an earlier forge."""
    from rebuddy.legacy import receipts

    given = receipts.load().clients.get(client.path, {}).get("hash")
    return given if given in HASHES else client.hash


def patch_state(client: Client) -> str:
    """Such as "not patched", or "patched by another tool (salt)"."""
    from rebuddy.legacy import receipts

    if not client.is_patched:
        return "not patched"
    ours = receipts.load()
    ways = {"salt": client.salt in ours.keys} if client.salt not in (None, SALT) else {}
    ways |= {"override": client.path in ours.clients} if client.is_overridden else {}
    who = {"rebuddy" if is_ours else "another tool": None for is_ours in ways.values()}
    return f"patched by {' and '.join(who)} ({', '.join(ways)})"


def _read_unless_later(path: str, is_bun: bool) -> Client | None:
    """A later client with no version in its name, as on Windows, is searched once only."""
    if not may_be_april(places.claimed_version(path)):
        return None
    stamp, notes = stamp_of(path).encode(), paths.home("later-clients")
    known = (read_bytes(notes, 2**16) or b"").split()
    if stamp in known:
        return None
    client = read_client(path, is_bun)
    if not client.is_legacy and os.path.isdir(paths.home()):
        write_atomic(notes, b"\n".join([stamp, *known[:20]]))
    return client
