"""Put the client's present pet into the collection before anything replaces it."""

from rebuddy.legacy import receipts
from rebuddy.legacy.clients import Client
from rebuddy.legacy.current import hash_of, shown_pet
from rebuddy.pet.companion import Companion
from rebuddy.state import collection, rescue
from rebuddy.state.account import Account
from rebuddy.state.store import Store


def keep_present_pet(
    account: Account, client: Client | None, hash: str | None = None
) -> list[Companion]:
    """What the collection lacked: the soul, and any body that a tool made. None becomes active."""
    if (soul := account.soul) is None:
        return []
    hash = hash or (hash_of(client) if client else account.likely_hash)
    shown = shown_pet(client, account, hash) if client and client.is_patched else None
    if account.id is None:
        account = account.replace(id="anon")  # as the client does; the soul still needs a body
    survey = rescue.survey(account, [(shown, "patched")] if shown else [])
    made = [candidate for candidate in survey.candidates if not candidate.hash]
    kept = []
    with Store(write=True) as store:
        active = store.active()
        if not _knows_soul(store, account):
            if shown and client and client.path in receipts.load().clients:  # hatched for ours
                kept.append(collection.adopt(store, shown, soul, account.hatched_at))
            elif made and survey.preselected.hash != hash:
                kept.append(rescue.rescue(store, survey, made[-1]))
            else:
                kept.append(rescue.rescue(store, survey, survey.by_hash(hash)))
        for candidate in made:
            if not any(candidate.pet.is_like(each.pet) for each in _everyone(store)):
                kept.append(collection.adopt(store, candidate.pet, soul, account.hatched_at))
        if active:
            store.activate(active.uid)
    return kept


def _knows_soul(store: Store, account: Account) -> bool:
    """Rescued before, or written there by us."""
    return bool(rescue.already_rescued(store, account)) or any(
        each.hatched_at == account.hatched_at if account.hatched_at else each.soul == account.soul
        for each in _everyone(store)
    )


def _everyone(store: Store) -> list[Companion]:
    return [*store.pets(), *store.released()]
