"""`roll`, `rescue` and `hatch`."""

import os

import click

from rebuddy.art.card import card
from rebuddy.art.egg import hatching
from rebuddy.art.frame import Frame, grid, lines
from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.cards import show_card
from rebuddy.cli.screen import Screen, json_option, yes_option
from rebuddy.life import prompts
from rebuddy.life.event import Event
from rebuddy.life.naming import invent_soul
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Companion
from rebuddy.pet.hashes import HASHES
from rebuddy.pet.rolling import SEEDS, roll, roll_seed
from rebuddy.pet.traits import SALT
from rebuddy.state import care, collection, rescue
from rebuddy.state.account import read_account
from rebuddy.state.cards import CARD_COLUMNS
from rebuddy.state.language import language
from rebuddy.state.looks import figure_of
from rebuddy.state.rescue import Candidate, Survey
from rebuddy.state.store import Store

hash_option = click.option(
    "--hash",
    type=click.Choice(HASHES, case_sensitive=False),
    help="wyhash for a native install, fnv1a for one from npm.",
)


@click.command("roll")
@click.argument("account_id", metavar="[ID]", required=False)
@hash_option
@click.option("--salt", help=f"The salt of a patched client, in place of {SALT}.")
@click.option("--seed", type=int, help="Roll this seed in place of an id.")
@json_option
@click.pass_obj
def roll_command(
    screen: Screen,
    account_id: str | None,
    hash: str | None,
    salt: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Show the pet of an account id or a seed. Saves nothing.

    \b
    Examples:
      rebuddy roll
      rebuddy roll a1b2c3d4-e5f6-7890-abcd-ef1234567890 --hash wyhash
      rebuddy roll --seed 130412512
    """
    if seed is not None:
        if (account_id, hash, salt) != (None, None, None):
            raise click.UsageError("--seed goes without an id, --hash and --salt.")
        pets = {f"seed {seed}": roll_seed(seed)}
    else:
        if account_id is None and (account_id := (account := read_account()).id) is None:
            raise RebuddyError(
                f"There is no account id in {paths.shown(account.path)}; give an id or --seed."
            )
        pets = {
            f"{each} ({rescue.INSTALLS[each]})": roll(
                account_id, each, SALT if salt is None else salt
            )
            for each in ([hash] if hash else HASHES)
        }
    if as_json:
        screen.json(next(iter(pets.values())).to_json())
    else:
        screen.show(_side_by_side(screen, pets))


@click.command("rescue")
@hash_option
@click.option("--stored", is_flag=True, help="Take the body that a tool stored or patched in.")
@click.option("--from", "source", metavar="FILE", help="Read this config, such as an old backup.")
@yes_option
@json_option
@click.pass_obj
def rescue_command(
    screen: Screen, hash: str | None, stored: bool, source: str | None, yes: bool, as_json: bool
) -> None:
    """Adopt the pet that you had in April.

    Each account has two possible pets, by how Claude Code was installed then. Its personality
    usually tells which; otherwise you are asked. Running it again with the other --hash corrects
    the body and keeps all else. Claude Code's config is only read.

    \b
    Examples:
      rebuddy rescue
      rebuddy rescue --hash fnv1a
      rebuddy rescue --from old-laptop/.claude.json
    """
    if hash and stored:
        raise click.UsageError("Give --hash or --stored, not both.")
    show_card(screen, rescue_pet(screen, yes, as_json, hash, stored, source), as_json)


def rescue_pet(
    screen: Screen,
    yes: bool,
    as_json: bool,
    hash: str | None = None,
    stored: bool = False,
    source: str | None = None,
) -> Companion:
    from rebuddy.legacy.current import patched_pets

    if source and not os.path.exists(source := os.path.expanduser(source)):
        raise RebuddyError(f"There is no file {source}; check the path.")
    account, notes = (read_account(source), []) if source else rescue.april_account()
    survey = rescue.survey(account, patched_pets(account))
    tell = screen.warn if as_json else screen.say
    with Store() as store:
        known = rescue.already_rescued(store, account)

    if known and not (hash or stored):
        choice = Candidate(known.pet, None, "kept")
    else:
        for note in notes + survey.warnings:
            tell(note)
        choice = survey.by_hash(hash) if hash else _choose(screen, survey, stored, yes, as_json)
    with Store(write=True) as store:
        companion = rescue.rescue(store, survey, choice)

    name, body = companion.name, companion.pet.describe()
    if known:
        tell(f"{name} is already home." if known.pet == choice.pet else f"{name} is now a {body}.")
    else:
        care.notice([Event("rescued")], screen.window)
        why = f": {survey.reason}" if survey.reason and not (hash or stored) else ""
        tell(f"{name} the {body} is back{why}.")
        if not account.soul:
            tell("Its April name was not in the config or its backups; `rebuddy rename` sets one.")
    others = [c for c in survey.candidates if c.hash and not c.pet.is_like(companion.pet)]
    if len(others) == 1 and not hash:
        other = f"`rebuddy rescue --hash {others[0].hash}` makes it the {others[0].pet.describe()}"
        tell(f"Not how you remember it? {other}.")
    return companion


def _choose(screen: Screen, survey: Survey, stored: bool, yes: bool, as_json: bool) -> Candidate:
    candidates, preselected = survey.candidates, survey.preselected
    if stored:
        if made := [candidate for candidate in candidates if not candidate.hash]:
            return made[0]
        raise RebuddyError("No tool has stored or patched in another body; leave out --stored.")
    if survey.reason or yes:
        return preselected

    def flag(candidate: Candidate) -> str:
        return f"--hash {candidate.hash}" if candidate.hash else "--stored"

    if not as_json:
        screen.show(_side_by_side(screen, {f"{c.label} ({flag(c)})": c.pet for c in candidates}))
    who = survey.account.soul.name if survey.account.soul else "your pet"
    if as_json or not screen.can_ask:
        ways = " or ".join(
            f"`rebuddy rescue {flag(c)}` for the {c.pet.describe()}" for c in candidates
        )
        raise RebuddyError(f"The config does not tell which was {who}; run {ways}.")
    options = [f"the {candidate.pet.describe()}" for candidate in candidates]
    return candidates[
        screen.choose(f"Which one was {who}?", options, candidates.index(preselected))
    ]


@click.command("hatch")
@yes_option
@json_option
@click.pass_obj
def hatch_command(screen: Screen, yes: bool, as_json: bool) -> None:
    """Hatch a pet: your account's, or else a random one."""
    show_card(screen, hatch_pet(screen, as_json), as_json)


def hatch_pet(screen: Screen, as_json: bool) -> Companion:
    account = read_account()
    with Store() as store:
        is_adopted = store.from_origin(rescue.account_origin(account)) is not None
    is_the_accounts = account.id is not None and not is_adopted
    if is_the_accounts:
        survey = rescue.survey(account)
        pet = survey.by_hash(survey.preselected.hash or account.likely_hash).pet
    else:
        pet = roll_seed(int(screen.dice.draw() * SEEDS))
    if not as_json:
        screen.play(hatching(figure_of(pet, screen.settings)))
    soul = invent_soul(pet, screen.dice)
    if screen.has_model:
        request = prompts.for_soul(pet, language(screen.settings), soul)
        soul = prompts.soul_from(screen.ask_model(request)) or soul
    with Store(write=True) as store:
        companion = collection.adopt(store, pet, soul)
        if is_the_accounts:
            store.link(rescue.account_origin(account), companion.uid)
    care.notice([Event("hatched")], screen.window)
    if not as_json:
        screen.say(f"{companion.name} the {pet.describe()} has hatched.")
        if is_the_accounts and account.soul:
            screen.say(f"In April it was {account.soul.name}; `rebuddy rescue` brings that back.")
    return companion


def _side_by_side(screen: Screen, pets: dict[str, Pet]) -> Frame:
    columns = min(CARD_COLUMNS, screen.columns)
    cards = [
        lines(label, style="bold") + card(figure_of(pet, screen.settings), columns=columns)
        for label, pet in pets.items()
    ]
    return grid(cards, screen.columns, gap=0 if screen.columns < 82 else 2)
