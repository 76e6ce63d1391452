"""Show an adopted pet."""

from rebuddy.base.errors import RebuddyError
from rebuddy.cli.screen import Screen
from rebuddy.pet.companion import Companion
from rebuddy.state import collection
from rebuddy.state.cards import card_of


def show_active(screen: Screen, as_json: bool) -> None:
    companion = collection.current()
    show_card(screen, companion, as_json)
    if as_json:
        return
    if not screen.settings.has_voice:
        state, verb = ("muted", "unmute") if screen.settings.visible else ("off", "on")
        screen.say(f"{companion.name} is {state}; `rebuddy {verb}` undoes that.", "dim")
    _mention_patched(screen, companion)


def _mention_patched(screen: Screen, companion: Companion) -> None:
    from rebuddy.legacy.clients import located, may_be_april
    from rebuddy.legacy.places import claimed_version

    if not any(may_be_april(claimed_version(path)) for path in located()):
        return  # the usual case, in which the client's config is not even read
    from rebuddy.legacy.current import patched_pets
    from rebuddy.state.account import read_account

    try:
        shown = patched_pets(read_account())
    except RebuddyError:
        return  # the card does not depend on the client's config
    for pet, client in shown:
        if not pet.is_like(companion.pet):
            screen.say(f"Claude Code {client} shows another pet: the {pet.describe()}.", "dim")


def show_card(screen: Screen, companion: Companion, as_json: bool = False) -> None:
    if as_json:
        screen.json(companion.to_json())
    else:
        screen.show(card_of(companion, screen.settings, screen.columns))
