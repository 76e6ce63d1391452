"""Turn a request of `forge --via` into a pet, a soul and a plan."""

import click

from rebuddy.base import clock
from rebuddy.base.dice import Dice
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.filters import searching
from rebuddy.cli.legacy import Request
from rebuddy.cli.screen import Screen
from rebuddy.cli.via_report import give_with_report
from rebuddy.legacy import ways
from rebuddy.legacy.clients import april_client
from rebuddy.legacy.current import hash_of
from rebuddy.legacy.giving import HATCH, KEEP, WRITE, left_soul_to_client, plan_gift
from rebuddy.life.naming import invent_soul
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Companion, Soul, make_soul
from rebuddy.pet.rolling import roll_seed
from rebuddy.search.wish import Wish
from rebuddy.share.codes import decode, is_code
from rebuddy.share.entries import parse_entry
from rebuddy.share.pasted import read_pasted
from rebuddy.state import collection
from rebuddy.state.account import Account, read_account
from rebuddy.state.store import Store


def forge_via(screen: Screen, request: Request) -> None:
    _check_usage(request)
    client = april_client(request.client)
    hash = request.hash or hash_of(client)
    account = read_account()
    way = _settle_way(screen, request, account)
    if request.uuid is not None and way == "salt" and request.uuid != account.id:
        screen.warn("--uuid is not the id in the client's config; only that id will see this pet.")
        account = account.replace(id=request.uuid)
    ways.check_way(way, client, account)

    given = _given_pet(request)
    wanted = given.pet if isinstance(given, Companion) else given
    with searching(screen) as progress:
        pet, key = ways.find_pet(way, wanted, client, account, hash, progress)
    named = given if isinstance(given, Companion) else _collected(pet)
    if named is None:
        request = _ask_about_soul(screen, request, account, way)
    fate = _fate_of_soul(request, account, named)
    companion = _renamed(named, request, account) if named else _newborn(pet, request, account)
    gift = plan_gift(way, client, hash, account.path, companion, key, fate)
    give_with_report(screen, request, gift)


def _check_usage(request: Request) -> None:
    options = request.options
    if (request.wanted is not None) + (options.source is not None) + options.clipboard > 1:
        raise click.UsageError("Give only one of a wish, --seed, --from and --clipboard.")
    if (request.name is not None) + options.keep_name + options.new_soul > 1:
        raise click.UsageError("Give only one of --name, --keep-name and --new-soul.")
    if options.new_soul and request.personality is not None:
        raise click.UsageError("Give only one of --personality and --new-soul.")
    if options.new_soul and request.via == "override":
        raise RebuddyError(
            "Hatching a soul would wipe the body that the override stores;"
            " give --name instead, or use --via salt."
        )


def _settle_way(screen: Screen, request: Request, account: Account) -> str:
    """A patch is never made in place of none unless somebody agrees to just that."""
    is_useless = request.via == "userid" and account.is_signed_in
    if (
        is_useless
        and _may_ask(screen, request)
        and screen.offer(f"{ways.SIGNED_IN}. Use the salt?")
    ):
        return "salt"
    return request.via


def _given_pet(request: Request) -> Wish | Pet | Companion:
    """A Companion where the pet comes with a name: the active pet, or most pasted ones."""
    options = request.options
    if request.wanted is not None:
        return request.wanted if isinstance(request.wanted, Wish) else roll_seed(request.wanted)
    if options.source is None and not options.clipboard:
        with Store() as store:
            if active := store.active():
                return active
        raise RebuddyError("You have no pet to give to the client yet; add a wish, such as -s cat.")
    pasted = read_pasted(options.source, options.clipboard)
    if is_code(pasted.text):
        return _as_collected(decode(pasted.text))
    entry = {key.strip().lower(): value for key, value in pasted.json().items()}
    if isinstance(inner := entry.get("companion") or entry.get("pet"), dict):
        entry = {key.strip().lower(): value for key, value in inner.items()}
    companion = parse_entry(entry)
    return _as_collected(companion) if entry.get("name") else companion.pet


def _as_collected(pasted: Companion) -> Companion:
    """A pet that is here already keeps its progress. One with an edited body is a new pet."""
    with Store() as store:
        known = store.get(pasted.uid)
    if known and known.pet.is_like(pasted.pet):
        return known.replace(soul=pasted.soul)
    return pasted.replace(uid=collection.new_uid()) if known else pasted


def _collected(pet: Pet) -> Companion | None:
    with Store() as store:
        return next((each for each in store.pets() if each.pet.is_like(pet)), None)


def _ask_about_soul(screen: Screen, request: Request, account: Account, way: str) -> Request:
    options = request.options
    is_decided = request.name is not None or options.keep_name or options.new_soul
    if is_decided or account.soul is None or not _may_ask(screen, request):
        return request
    answers = [f"Keep the name {account.soul.name}", "Give it another name"]
    answers += ["Let the client hatch a new soul"] * (way != "override" and not request.personality)
    answer = screen.choose("Its soul", answers)
    if answer == 1:
        return request.replace(name=make_soul(click.prompt("Name"), "").name)
    return request.replace(options=options.replace(keep_name=answer == 0, new_soul=answer == 2))


def _fate_of_soul(request: Request, account: Account, named: Companion | None) -> str:
    """Unless told otherwise, a pet brings its name along, and a new one takes the client's."""
    if request.options.new_soul:
        return HATCH
    if request.name is not None or request.personality is not None or account.soul is None:
        return WRITE
    is_kept = named is None or request.options.keep_name or left_soul_to_client(named)
    return KEEP if is_kept else WRITE


def _newborn(pet: Pet, request: Request, account: Account) -> Companion:
    inherited = None if request.name or request.options.new_soul else account.soul
    soul = _as_asked(inherited or invent_soul(pet, Dice(pet.seed or 0)), request)
    return Companion(collection.new_uid(), pet, soul, clock.now())


def _renamed(companion: Companion, request: Request, account: Account) -> Companion:
    is_mixed = request.options.keep_name and request.personality is not None
    soul = _as_asked(account.soul if is_mixed and account.soul else companion.soul, request)
    if soul == companion.soul:
        return companion
    return companion.replace(soul=soul, earlier_soul=companion.soul)


def _as_asked(soul: Soul, request: Request) -> Soul:
    personality = soul.personality if request.personality is None else request.personality
    return make_soul(request.name or soul.name, personality)


def _may_ask(screen: Screen, request: Request) -> bool:
    return screen.can_ask and not (request.yes or request.as_json)
