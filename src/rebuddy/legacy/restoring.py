"""Undo our changes and other tools' patches: first as a plan, then for real."""

import os

from rebuddy.base.record import Record
from rebuddy.legacy import backups, config, receipts, rewriting
from rebuddy.legacy.changing import ConfigChange, Patch, commit, staged
from rebuddy.legacy.clients import Client, checked, find_clients, named_client, read_client
from rebuddy.legacy.keeping import keep_present_pet
from rebuddy.pet.companion import Companion
from rebuddy.state.account import config_path, read_account


class Restoration(Record):
    clients: list[Client]  # all that were looked at
    patches: list[Patch]
    change: ConfigChange


def plan_restoration(named: str | None) -> Restoration:
    """For the named client, else for every one that is found or that we ever changed."""
    kept, path = receipts.load(), config_path()
    before = config.read_values(path)
    originals = kept.configs.get(path, {})
    is_id_ours = before["userID"] in kept.keys
    after = {
        "userID": originals.get("userID", before["userID"]) if is_id_ours else before["userID"],
        "companion": config.without_body(originals.get("companion", before["companion"])),
    }
    clients = [named_client(named)] if named else _every_client(kept)
    if named and not (originals or clients[0].path in kept.clients or after != before):
        checked(clients[0])
    patches = [Patch(client) for client in clients if _is_changed(client)]
    return Restoration(clients, patches, ConfigChange(path, before, after))


def restore(plan: Restoration) -> list[Companion]:
    """Carry the plan out. Returns the client's earlier pets that had to be saved first."""
    legacy = [client for client in plan.clients if client.is_legacy]
    showing = next(iter([patch.client for patch in plan.patches] or legacy), None)
    kept = []
    with receipts.turn():
        originals = [c for c in legacy if backups.is_original(backups.backup_path(c), c)]
        with staged(plan.patches) as copies:
            if plan.patches or plan.change.keys:
                kept = keep_present_pet(read_account(plan.change.path), showing)
            commit(plan.change, copies)
        for client in legacy:
            for role in ("new", "backup"):
                rewriting.remove(rewriting.scratch_path(client, role))
        for client in originals:
            rewriting.remove(backups.backup_path(client))
        receipts.save(_without_receipts(receipts.load(), plan))
    return kept


def _every_client(kept: receipts.Receipts) -> list[Client]:
    clients = {client.path: client for client in find_clients()}
    return [
        *clients.values(),
        *(read_client(p) for p in kept.clients if p not in clients and os.path.isfile(p)),
    ]


def _is_changed(client: Client) -> bool:
    """A client whose sites some tool rewrote beyond recognition comes back from a backup only."""
    is_mangled = client.is_legacy and not client.sites.are_whole
    return client.is_patched or (is_mangled and backups.find_original(client) is not None)


def _without_receipts(kept: receipts.Receipts, plan: Restoration) -> receipts.Receipts:
    """The keys stay: they let the same pet be applied again with no search."""
    done = {client.path for client in plan.clients}
    return kept.replace(
        clients={p: row for p, row in kept.clients.items() if p not in done and os.path.exists(p)},
        configs={p: row for p, row in kept.configs.items() if p != plan.change.path},
    )
