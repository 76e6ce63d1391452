"""`rebuddy pick`: design a pet in the terminal."""

import os

from rebuddy.app.voice import language
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.collect.forge import adopt_pet
from rebuddy.cli.screen import Screen, subcommand
from rebuddy.pet.rolling import roll_seed
from rebuddy.pet.traits import SPECIES
from rebuddy.search import kernel
from rebuddy.store.store import Store

DEFAULT_SEED = 4361  # the seed of a rare duck, for somebody who has no pet to start from


@subcommand("pick")
def pick_command(screen: Screen) -> None:
    """Design a pet with keys or mouse, name it and adopt it.

    Choose its look, then one of the best rolls that have it. The pets that you already have stay
    in the collection. In a script, use `rebuddy forge`.
    """
    if screen.is_client or not screen.can_ask or os.environ.get("TERM") == "dumb":
        raise RebuddyError(
            "The picker needs a terminal of its own; run `rebuddy pick` in one,"
            " or use `forge` here, as in `forge epic cat`."
        )
    from rebuddy.ui.picker.app import Picker  # noqa: PLC0415 - a host's copy lacks Textual

    kernel.describe()  # reports a bad kernel setting before the user designs anything
    with Store() as store:
        active = store.active()
    start = active.pet if active and active.pet.species in SPECIES else roll_seed(DEFAULT_SEED)
    picker = Picker(start, screen.settings, screen.rng, language(screen.settings, screen.session))
    picked = picker.run()
    if picker.return_code:
        raise RuntimeError("the picker crashed")
    if not picked:
        screen.say("Nothing was adopted.")
        return
    pet, soul = picked
    adopt_pet(screen, pet, soul.name, soul.personality, as_json=False)
