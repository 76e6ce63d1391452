"""`rebuddy` alone: the first time, get a pet and offer to install; later, the card."""

import os

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.cards import show_active, show_card
from rebuddy.cli.screen import Screen
from rebuddy.state.store import Store


def welcome(screen: Screen, yes: bool, as_json: bool) -> None:
    with Store() as store:
        has_pet = store.active() is not None
        if not has_pet and (released := store.released()):
            raise RebuddyError(
                f"You have released your pets; `rebuddy release --undo` calls {released[0].name}"
                " back, and `rebuddy hatch` gives you a new one."
            )
    if has_pet:
        show_active(screen, as_json)
    else:
        _first_pet(screen, yes, as_json)
    if as_json or screen.is_client or os.path.isdir(paths.home("installs")):
        return
    if not has_pet and _has_claude_code() and (yes or screen.offer("Put it into Claude Code?")):
        from rebuddy.cli.setup import install

        install(screen, yes=yes)
    else:
        screen.say(
            "`rebuddy install` puts it into Claude Code; `rebuddy watch` shows it here.", "dim"
        )


def _first_pet(screen: Screen, yes: bool, as_json: bool) -> None:
    from rebuddy.cli.carry import offer_saves
    from rebuddy.cli.hatch import hatch_pet
    from rebuddy.cli.rescue import rescue_pet
    from rebuddy.state.rescue import april_account

    account, notes = april_account()
    if account.soul:
        show_card(screen, rescue_pet(screen, yes, as_json), as_json)
        if not as_json:
            offer_saves(screen)
    elif as_json or not offer_saves(screen):
        for note in notes:
            screen.warn(note)
        show_card(screen, hatch_pet(screen, as_json), as_json)


def _has_claude_code() -> bool:
    import shutil

    places = (paths.claude_config(), paths.claude_dir())
    return any(map(os.path.exists, places)) or shutil.which("claude") is not None
