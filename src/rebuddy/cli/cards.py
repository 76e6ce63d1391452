"""Show an adopted pet."""

from rebuddy.art.card import card
from rebuddy.base import clock
from rebuddy.cli.screen import Screen
from rebuddy.pet.companion import Companion
from rebuddy.state.looks import figure_of
from rebuddy.state.store import Store

CARD_COLUMNS = 40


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
