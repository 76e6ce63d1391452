"""What each way needs before it can work, and the salt or userID that gives a pet."""

import re

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.legacy import receipts
from rebuddy.legacy.clients import Client
from rebuddy.pet.body import Pet
from rebuddy.pet.rolling import roll
from rebuddy.pet.traits import SALT, SPECIES
from rebuddy.search.chunks import Progress
from rebuddy.search.finder import good_pet, seed_for
from rebuddy.search.keys import find_key
from rebuddy.search.wish import Wish
from rebuddy.state.account import Account

SIGNED_IN = "You are signed in, so the client rolls from your accountUuid and ignores a userID"


def check_way(way: str, client: Client, account: Account) -> None:
    if way == "userid" and account.is_signed_in:
        raise RebuddyError(f"{SIGNED_IN}; use --via salt instead.")
    if not (client.sites.switches if way == "override" else client.sites.slots):
        site = "merge of the pet's body" if way == "override" else "salt"
        raise RebuddyError(
            f"Found no {site} in {paths.shown(client.path)}, so nothing was changed;"
            " run `rebuddy restore` or reinstall the client, and try again."
        )
    if way == "salt" and account.id is None:
        raise RebuddyError(
            f"There is no account id in {paths.shown(account.path)} to make a salt for;"
            " start the client once, or use --via userid."
        )


def find_pet(
    way: str, wanted: Wish | Pet, client: Client, account: Account, hash: str, progress: Progress
) -> tuple[Pet, str | None]:
    """The pet, and its salt or userID. A key that is already known spares the search."""
    if isinstance(wanted, Pet) and wanted.species not in SPECIES:
        raise RebuddyError(
            f"An April client would crash on the species '{wanted.species}';"
            f" choose a pet of its own {len(SPECIES)}, which `rebuddy wiki species` lists."
        )
    if way == "override":
        return (wanted if isinstance(wanted, Pet) else good_pet(wanted, progress)), None
    account_id, salt = account.id or "", client.salt or SALT
    if isinstance(wanted, Wish):
        found = find_key(wanted, way, hash, account_id, salt, progress)
        return found.pet, found.text
    for key in _known_keys(way, salt, account):
        rolled = roll(account_id, hash, key) if way == "salt" else roll(key, hash, salt)
        if rolled.is_like(wanted):
            return wanted, key
    if (seed := seed_for(wanted, progress)) is None:
        raise RebuddyError(f"No roll gives this {wanted.describe()}; use --via override instead.")
    return wanted, find_key(seed, way, hash, account_id, salt, progress).text


def _known_keys(way: str, salt: str, account: Account) -> list[str]:
    kept = receipts.load()
    made = [key for key in kept.keys if re.fullmatch(r"[\w-]+", key, re.ASCII)]
    if way == "salt":
        return [salt, SALT, *(key for key in made if len(key) == len(SALT))]
    ids = [account.id, kept.configs.get(account.path, {}).get("userID")]
    return [*(id for id in ids if isinstance(id, str)), *(k for k in made if len(k) > len(SALT))]
