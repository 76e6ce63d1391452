"""Give a pet to an April client: first as a plan that can be shown, then for real."""

from rebuddy.base.errors import RebuddyError
from rebuddy.base.record import Record
from rebuddy.legacy import backups, config, receipts
from rebuddy.legacy.changing import ConfigChange, Patch, commit, staged
from rebuddy.legacy.clients import Client
from rebuddy.legacy.keeping import keep_present_pet
from rebuddy.legacy.rewriting import would_change
from rebuddy.pet.body import BODY_KEYS
from rebuddy.pet.companion import Companion
from rebuddy.state.account import read_account
from rebuddy.state.store import Store

KEEP, WRITE, HATCH = "keep", "write", "hatch"


class Gift(Record):
    way: str
    client: Client
    hash: str
    companion: Companion
    key: str | None  # the salt or the userID
    fate: str  # of the client's soul: KEEP it, WRITE the pet's, or let it HATCH another
    patches: list[Patch]  # none where the client is already as it should be
    change: ConfigChange


def plan_gift(
    way: str, client: Client, hash: str, path: str, companion: Companion, key: str | None, fate: str
) -> Gift:
    """`path` is the config's. This only reads."""
    before = config.read_values(path)
    stored = config.without_body(before["companion"])
    stored = dict(stored) if isinstance(stored, dict) else {}
    if fate == WRITE:
        stored |= vars(companion.soul) | {"hatchedAt": companion.hatched_at}
    if way == "override":
        stored |= {k: v for k, v in companion.pet.to_json().items() if k in BODY_KEYS}
    after = {
        "userID": key if way == "userid" else before["userID"],
        "companion": None if fate == HATCH else stored or None,
    }
    patch = Patch(client, key if way == "salt" else client.salt, way == "override")
    edits = client.sites.edits(patch.salt, patch.is_overridden)
    patches = [patch] if way != "userid" and would_change(client, edits) else []
    return Gift(way, client, hash, companion, key, fate, patches, ConfigChange(path, before, after))


def give(gift: Gift) -> list[Companion]:
    """Carry the plan out. Returns the client's earlier pets that had to be saved first."""
    with receipts.turn(), staged(gift.patches) as copies:
        kept = keep_present_pet(read_account(gift.change.path), gift.client, gift.hash)
        if copies:
            backups.back_up(gift.client)
        earlier = receipts.load()
        receipts.save(_with_receipt(earlier, gift))
        try:
            commit(gift.change, copies)
        except RebuddyError:
            if config.read_values(gift.change.path) == gift.change.before:
                receipts.save(earlier)
            raise
        with Store(write=True) as store:
            store.save(gift.companion)
            store.activate(gift.companion.uid)
    return kept


def left_soul_to_client(companion: Companion) -> bool:
    """Whether this pet was last given without its soul, and has not been renamed since."""
    return any(
        receipt.get("pet") == [companion.uid, companion.name] and receipt.get("soul") != WRITE
        for receipt in receipts.load().clients.values()
    )


def _with_receipt(earlier: receipts.Receipts, gift: Gift) -> receipts.Receipts:
    """An original is what stood there before our first change, however many follow."""
    path, before, after = gift.change.path, gift.change.before, gift.change.after
    originals = dict(earlier.configs.get(path, {}))
    if before["userID"] != after["userID"] and before["userID"] not in earlier.keys:
        originals["userID"] = before["userID"]
    if config.without_body(before["companion"]) != config.without_body(after["companion"]):
        originals.setdefault("companion", before["companion"])
    pet = [gift.companion.uid, gift.companion.name]
    overruled = None if gift.hash == gift.client.hash else gift.hash
    receipt = {"hash": overruled, "pet": pet, "soul": gift.fate}
    is_made = gift.key not in (None, gift.client.salt, before["userID"], originals.get("userID"))
    return (earlier.with_key(gift.key) if gift.key and is_made else earlier).replace(
        clients=earlier.clients | {gift.client.path: receipt},
        configs=earlier.configs | {path: originals},
    )
