"""Turn a request of `forge --via` into a pet, a soul and a plan."""

import os

import click

from rebuddy.base import clock
from rebuddy.base.dice import Dice
from rebuddy.base.errors import RebuddyError, choose
from rebuddy.cli.filters import searching
from rebuddy.cli.legacy import Request
from rebuddy.cli.screen import Screen
from rebuddy.cli.via_report import give_with_report
from rebuddy.legacy import receipts, ways
from rebuddy.legacy.clients import april_client
from rebuddy.legacy.current import hash_of
from rebuddy.legacy.giving import HATCH, KEEP, WRITE, plan_gift
from rebuddy.life.naming import invent_soul
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Companion, Soul, make_soul
from rebuddy.pet.hashes import HASHES
from rebuddy.pet.rolling import roll_seed
from rebuddy.share.codes import decode, is_code
from rebuddy.share.entries import parse_entry
from rebuddy.share.pasted import read_pasted
from rebuddy.state.account import Account, read_account
from rebuddy.state.store import Store


def forge_via(screen: Screen, request: Request) -> None:
    _check_usage(request)
    client = april_client(request.client)
    hash = choose("hash", request.hash, HASHES) if request.hash else hash_of(client)
    account = read_account()
    way = _settle_way(screen, request, account)
    if request.uuid is not None and way == "salt" and request.uuid != account.id:
        screen.warn("--uuid is not the id in the client's config; only that id will see this pet.")
        account = account.replace(id=request.uuid)
    ways.check_way(way, client, account)

    given, is_named = _given_pet(request)
    request = _ask_about_soul(screen, request, account, way) if not is_named else request
    wanted = roll_seed(request.wanted) if isinstance(request.wanted, int) else request.wanted
    with searching(screen) as progress:
        target = given.pet if given else wanted
        assert target is not None
        pet, key = ways.find_pet(way, target, client, account, hash, progress)

    companion = given or _newborn(pet)
    fate = _fate_of_soul(request, account, companion, is_named)
    kept_soul = account.soul if fate == KEEP and not is_named else None
    if request.options.keep_name and fate == WRITE:  # with a new --personality
        kept_soul = account.soul
    companion = _with_soul(companion, kept_soul or companion.soul, request, is_named)
    gift = plan_gift(way, client, hash, account.path, companion, key, fate)
    give_with_report(screen, request, way, gift, fate)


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
    make_soul("?" if request.name is None else request.name, request.personality or "")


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


def _given_pet(request: Request) -> tuple[Companion | None, bool]:
    """The pasted or the active pet, and whether it has a name of its own. None for a wish."""
    options = request.options
    if request.wanted is not None:
        return None, False
    if options.source is None and not options.clipboard:
        with Store() as store:
            if active := store.active():
                return active, True
        raise RebuddyError("You have no pet to give to the client yet; add a wish, such as -s cat.")
    pasted = read_pasted(options.source, options.clipboard)
    if is_code(pasted.text):
        companion, is_named = decode(pasted.text), True
    else:
        entry = pasted.json()
        entry = next(
            (entry[k] for k in ("companion", "pet") if isinstance(entry.get(k), dict)), entry
        )
        companion = parse_entry(entry)
        is_named = any(key.strip().lower() == "name" and value for key, value in entry.items())
    with Store() as store:
        known = store.get(companion.uid)
    if known and not known.pet.is_like(companion.pet):  # an edited copy is a pet of its own
        return companion.replace(uid=_new_uid()), is_named
    return known or companion, is_named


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


def _fate_of_soul(request: Request, account: Account, companion: Companion, is_named: bool) -> str:
    if request.options.new_soul:
        return HATCH
    if request.name is not None or request.personality is not None or account.soul is None:
        return WRITE
    is_again = any(row.get("pet") == companion.uid for row in receipts.load().clients.values())
    return KEEP if request.options.keep_name or is_again or not is_named else WRITE


def _with_soul(companion: Companion, soul: Soul, request: Request, is_named: bool) -> Companion:
    personality = soul.personality if request.personality is None else request.personality
    soul = make_soul(request.name or soul.name, personality)
    earlier = companion.soul if is_named and soul != companion.soul else companion.earlier_soul
    return companion.replace(soul=soul, earlier_soul=earlier)


def _newborn(pet: Pet) -> Companion:
    uid = _new_uid()
    return Companion(uid, pet, invent_soul(pet, Dice(pet.seed or 0)), clock.now())


def _new_uid() -> str:
    return os.urandom(8).hex()


def _may_ask(screen: Screen, request: Request) -> bool:
    return screen.can_ask and not (request.yes or request.as_json)
