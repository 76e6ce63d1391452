"""An adopted pet's card, with what the store knows of it."""

from rebuddy.art.card import card
from rebuddy.art.frame import Frame
from rebuddy.base import clock
from rebuddy.pet.companion import Companion
from rebuddy.state.looks import figure_of
from rebuddy.state.settings import Settings
from rebuddy.state.store import Store

CARD_COLUMNS = 40


def card_of(companion: Companion, settings: Settings, columns: int = CARD_COLUMNS) -> Frame:
    with Store() as store:
        spoken = store.log(companion.uid, limit=1, spoken=True)
    now = clock.now()
    return card(
        figure_of(companion, settings),
        companion.replace(progress=companion.progress.as_of(now)),
        columns=min(CARD_COLUMNS, columns),
        remark=spoken[0].said if spoken else None,
        mood=companion.progress.mood(now),
    )
