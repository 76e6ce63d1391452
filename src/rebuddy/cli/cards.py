"""Show an adopted pet."""

from rebuddy.art.card import card
from rebuddy.base import clock
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.screen import Screen
from rebuddy.pet.companion import Companion
from rebuddy.state import collection
from rebuddy.state.looks import figure_of
from rebuddy.state.store import Store

CARD_COLUMNS = 40


def show_active(screen: Screen, as_json: bool) -> None:
    with Store() as store:
        companion = collection.active(store)
    show_card(screen, companion, as_json)
    if as_json:
        return
    if not screen.settings.visible or screen.settings.muted:
        state, verb = ("muted", "unmute") if screen.settings.visible else ("off", "on")
        screen.say(f"{companion.name} is {state}; `rebuddy {verb}` undoes that.", "dim")
    _mention_patched(screen, companion)


def _mention_patched(screen: Screen, companion: Companion) -> None:
    from rebuddy.legacy.clients import located

    if not located():
        return
    from rebuddy.legacy.current import patched_pets
    from rebuddy.state.account import read_account

    try:
        shown = patched_pets(read_account())
    except RebuddyError:
        return  # the card does not depend on the client's config
    for pet, client in shown:
        if not pet.is_like(companion.pet):
            screen.say(f"Claude Code {client} shows a {pet.describe()} instead.", "dim")


def show_card(screen: Screen, companion: Companion, as_json: bool = False) -> None:
    if as_json:
        screen.json(companion.to_json())
        return
    with Store() as store:
        spoken = store.log(companion.uid, limit=1, spoken=True)
    screen.show(
        card(
            figure_of(companion, screen.settings),
            companion,
            columns=min(CARD_COLUMNS, screen.columns),
            remark=spoken[0].said if spoken else None,
            mood=companion.progress.mood(clock.now()),
        )
    )
