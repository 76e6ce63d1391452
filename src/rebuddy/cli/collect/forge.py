"""`rebuddy forge`: adopt the pet of a wish or a seed, or patch an April client to show it."""

from dataclasses import dataclass, replace
from typing import Any

import click

from rebuddy.app import collection, events
from rebuddy.app.figures import figure_of
from rebuddy.app.voice import invent_soul, spoken_code
from rebuddy.base import clock
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import as_object
from rebuddy.base.rng import Rng
from rebuddy.cli.collect.wish_options import filter_options
from rebuddy.cli.options import dry_run_option, hash_option, json_option, yes_option
from rebuddy.cli.progress import searching
from rebuddy.cli.screen import Screen, subcommand
from rebuddy.cli.setup.restore import patch_with_report
from rebuddy.hosts.claude.account import read_account
from rebuddy.legacy import apply
from rebuddy.legacy.apply import HATCH, KEEP, WRITE, plan_patch, was_applied_without_soul
from rebuddy.legacy.clients import april_client
from rebuddy.legacy.status import hash_of
from rebuddy.pet.account import Account
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Companion, Soul, make_soul
from rebuddy.pet.event import Event, Kind
from rebuddy.pet.rolling import roll_seed
from rebuddy.search.finder import good_pet, seed_for
from rebuddy.search.keys import KINDS, find_key
from rebuddy.search.wish import Wish
from rebuddy.share.codes import decode, is_code
from rebuddy.share.entries import parse_entry
from rebuddy.share.pasted import read_pasted
from rebuddy.sprites.card import card
from rebuddy.sprites.figure import hatching
from rebuddy.store.store import Store


@dataclass(frozen=True)
class ForgeRequest:
    """The options of `rebuddy forge`."""

    wanted: Wish | int | None  # a wish, a seed, or None for the active pet
    name: str | None
    personality: str | None
    via: str | None
    client: str | None
    uuid: str | None
    hash: str | None
    source: str | None  # a file, `-` or the JSON itself
    clipboard: bool
    keep_name: bool
    new_soul: bool
    yes: bool
    dry_run: bool
    as_json: bool

    @property
    def has_source(self) -> bool:
        return self.source is not None or self.clipboard


def forge_via(screen: Screen, method: str, request: ForgeRequest) -> None:
    _check_usage(request)
    client = april_client(request.client)
    hash = request.hash or hash_of(client)
    account = read_account()
    is_ignored = method == "userid" and account.is_signed_in
    question = f"{apply.SIGNED_IN}. Use the salt?"
    if is_ignored and _may_ask(screen, request) and screen.offer(question):
        method = "salt"  # --yes is not enough for this, because it patches the client's file
    if request.uuid is not None and method == "salt" and request.uuid != account.id:
        screen.warn("--uuid is not the id in the client's config; only that id will see this pet.")
        account = replace(account, id=request.uuid)
    apply.check_method(method, client, account)

    given = _requested_pet(request)
    wanted = given.pet if isinstance(given, Companion) else given
    with searching(screen) as progress:
        pet, key = apply.find_pet(method, wanted, client, account, hash, progress)
    with Store() as store:
        named = given if isinstance(given, Companion) else collection.with_body(store, pet)
    if named is None:
        request = _ask_about_soul(screen, request, account, method)
    soul_action = _soul_action(request, account, named)
    companion = (
        _renamed(named, request, account) if named else _new_pet(screen, pet, request, account)
    )
    plan = plan_patch(method, client, hash, account.path, companion, key, soul_action)
    patch_with_report(screen, plan, request.yes, request.dry_run, request.as_json)


def _check_usage(request: ForgeRequest) -> None:
    if (request.wanted is not None) + (request.source is not None) + request.clipboard > 1:
        raise click.UsageError("Give only one of a wish, --seed, --from and --clipboard.")
    if (request.name is not None) + request.keep_name + request.new_soul > 1:
        raise click.UsageError("Give only one of --name, --keep-name and --new-soul.")
    if request.new_soul and request.personality is not None:
        raise click.UsageError("Give only one of --personality and --new-soul.")
    if request.new_soul and request.via == "override":
        raise RebuddyError(
            "Hatching a soul would wipe the body that the override stores;"
            " give --name instead, or use --via salt."
        )


def _requested_pet(request: ForgeRequest) -> Wish | Pet | Companion:
    """A Companion where the pet comes with a name: the active pet, or most pasted ones."""
    if request.wanted is not None:
        return request.wanted if isinstance(request.wanted, Wish) else roll_seed(request.wanted)
    if not request.has_source:
        with Store() as store:
            if active := store.active():
                return active
        raise RebuddyError("You have no pet to give to the client yet; add a wish, such as cat.")
    pasted = read_pasted(request.source, request.clipboard)
    if is_code(pasted.text):
        return _match_pasted(decode(pasted.text))
    document = as_object(pasted.value(), pasted.source)
    entry = {key.strip().lower(): value for key, value in document.items()}
    if isinstance(inner := entry.get("companion") or entry.get("pet"), dict):
        entry = {key.strip().lower(): value for key, value in inner.items()}
    companion = parse_entry(entry)
    return _match_pasted(companion) if entry.get("name") else companion.pet


def _match_pasted(pasted: Companion) -> Companion:
    """A pet that is in the collection keeps its progress. One with an edited body is a new pet."""
    with Store() as store:
        known = store.get(pasted.uid)
    if known and known.pet.is_like(pasted.pet):
        return replace(known, soul=pasted.soul)
    return replace(pasted, uid=collection.new_uid()) if known else pasted


def _ask_about_soul(
    screen: Screen, request: ForgeRequest, account: Account, method: str
) -> ForgeRequest:
    is_decided = request.name is not None or request.keep_name or request.new_soul
    if is_decided or account.soul is None or not _may_ask(screen, request):
        return request
    answers = [f"Keep the name {account.soul.name}", "Give it another name"]
    if method != "override" and not request.personality:
        answers.append("Let the client hatch a new soul")
    answer = screen.choose("Its soul", answers)
    if answer == 1:
        return replace(request, name=make_soul(click.prompt("Name"), "").name)
    return replace(request, keep_name=answer == 0, new_soul=answer == 2)


def _soul_action(request: ForgeRequest, account: Account, named: Companion | None) -> str:
    """By default a named pet's soul replaces the client's, and a new pet takes the client's."""
    if request.new_soul:
        return HATCH
    if request.name is not None or request.personality is not None or account.soul is None:
        return WRITE
    is_kept = named is None or request.keep_name or was_applied_without_soul(named)
    return KEEP if is_kept else WRITE


def _invented_soul(screen: Screen, pet: Pet) -> Soul:
    return invent_soul(pet, Rng(pet.seed or 0), spoken_code(screen.settings, screen.session))


def _new_pet(screen: Screen, pet: Pet, request: ForgeRequest, account: Account) -> Companion:
    inherited = None if request.name or request.new_soul else account.soul
    soul = _requested_soul(inherited or _invented_soul(screen, pet), request)
    return Companion(collection.new_uid(), pet, soul, clock.now())


def _renamed(companion: Companion, request: ForgeRequest, account: Account) -> Companion:
    edits_client_soul = request.keep_name and request.personality is not None
    base = account.soul if edits_client_soul and account.soul else companion.soul
    soul = _requested_soul(base, request)
    if soul == companion.soul:
        return companion
    return replace(companion, soul=soul, earlier_soul=companion.soul)


def _requested_soul(soul: Soul, request: ForgeRequest) -> Soul:
    personality = soul.personality if request.personality is None else request.personality
    return make_soul(request.name or soul.name, personality)


def _may_ask(screen: Screen, request: ForgeRequest) -> bool:
    return screen.can_ask and not (request.yes or request.as_json)


@subcommand("forge")
@filter_options
@click.option("--seed", type=int, metavar="N", help="Exactly this pet, in place of a wish.")
@click.option("--name", help="Its name; by default, one that suits it.")
@click.option("--personality", help="Its personality.")
@click.option(
    "--via",
    type=click.Choice([*KINDS, "override"], case_sensitive=False),
    help="Also give it to an April client. With no wish: your active pet.",
)
@click.option("--client", metavar="PATH", help="With --via: this April client.")
@click.option("--uuid", metavar="ID", help="With --via salt: this account id.")
@hash_option
@click.option(
    "--from", "source", metavar="FILE", help="With --via: the pet in this JSON; - is stdin."
)
@click.option("--clipboard", is_flag=True, help="With --via: the pet in the clipboard's JSON.")
@click.option("--keep-name", is_flag=True, help="With --via: keep the client's present soul.")
@click.option("--new-soul", is_flag=True, help="With --via: let the client hatch a new soul.")
@yes_option
@dry_run_option
@json_option
def forge_command(screen: Screen, /, wish: Wish, seed: int | None, **options: Any) -> None:
    """Adopt the pet that you wish for. Your others stay.

    A wish gives a good match at once, and always the same one; `rebuddy find` lists the very
    best. With --via salt --dry-run --uuid --hash, or --via userid --dry-run --hash, it only works
    out the key and needs no client.

    \b
    Examples:
      rebuddy forge dragon named Ember
      rebuddy forge shiny legendary cat in a top hat, low snark, wisdom=90
      rebuddy forge --seed 130412512 --name Apex
      rebuddy forge -s cat --shiny --via salt --dry-run --uuid YOUR-ID --hash wyhash
    """
    request = ForgeRequest(seed if wish == Wish() else wish, **options)
    via, hash, uuid = request.via, request.hash, request.uuid
    uses_client = request.has_source or request.keep_name or request.new_soul
    if uses_client and not via:
        raise click.UsageError("--from, --clipboard, --keep-name and --new-soul need --via.")
    if seed is not None and wish != Wish():
        raise click.UsageError("Give a wish or --seed, not both.")
    if not via and (request.client, uuid, hash) != (None, None, None):
        raise click.UsageError("--client, --uuid and --hash need --via.")
    # A bad name or personality is refused before any search.
    make_soul("?" if request.name is None else request.name, request.personality or "")
    has_key_inputs = via == "userid" or (via == "salt" and uuid is not None)
    if via and hash and request.dry_run and has_key_inputs and not (request.client or uses_client):
        _show_key(screen, request.wanted, via, hash, uuid or "", request.as_json)
    elif via:
        forge_via(screen, via, request)
    elif request.wanted is None:
        raise click.UsageError("Give a wish, such as shiny cat, or --seed.")
    elif request.dry_run:
        _preview(screen, _pet_for(screen, request.wanted), request.as_json)
    else:
        pet = _pet_for(screen, request.wanted)
        adopt_pet(screen, pet, request.name, request.personality, request.as_json)


def _pet_for(screen: Screen, wanted: Wish | int) -> Pet:
    if isinstance(wanted, int):
        return roll_seed(wanted)
    with searching(screen) as progress:
        return good_pet(wanted, progress)


def adopt_pet(
    screen: Screen, pet: Pet, name: str | None, personality: str | None, as_json: bool
) -> None:
    with Store(write=True) as store:
        known = collection.with_body(store, pet)
        if known:
            store.activate(known.uid)
        else:
            soul = _invented_soul(screen, pet)
            personality = soul.personality if personality is None else personality
            companion = collection.adopt(store, pet, make_soul(name or soul.name, personality))
    if known:
        companion = collection.rewrite_soul(name, personality)
        renamed = f", now called {companion.name}" if companion.name != known.name else ""
        message = f"You already have this very pet, so switched to {known.name}{renamed}."
    else:
        events.handle([Event(Kind.HATCHED)], screen.session)
        source = "" if pet.seed is None else f", from seed {pet.seed}"
        message = f"{companion.name} the {pet.describe()} has hatched{source}."
    if as_json:
        screen.json({"pet": companion.to_json()})
        return
    if not known:
        screen.play(hatching(figure_of(pet, screen.settings)))
    screen.say(message)
    screen.show_card(companion)


def _preview(screen: Screen, pet: Pet, as_json: bool) -> None:
    if as_json:
        screen.json({"pet": pet.to_json()})
        return
    screen.show(card(figure_of(pet, screen.settings), columns=screen.columns))
    screen.say(f"Would adopt this {pet.describe()}, from seed {pet.seed}. Nothing was changed.")


def _show_key(
    screen: Screen, wanted: Wish | int | None, via: str, hash: str, uuid: str, as_json: bool
) -> None:
    with searching(screen) as progress:
        if wanted is None:
            active = collection.current()
            if (wanted := seed_for(active.pet, progress)) is None:
                raise RebuddyError(f"No roll gives {active.name}; use --via override instead.")
        key = find_key(wanted, via, hash, uuid, progress=progress)
    label = "salt" if via == "salt" else "userID"
    if as_json:
        screen.json({"pet": key.pet.to_json(), label: key.text})
        return
    screen.show(card(figure_of(key.pet, screen.settings), columns=screen.columns))
    screen.say(f"Nothing was changed. Under {hash}, this {label} rolls that pet:")
    screen.verbatim(key.text)
