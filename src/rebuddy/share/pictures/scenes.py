"""The animations that `rebuddy card` saves."""

from collections.abc import Callable, Sequence
from itertools import cycle

from rebuddy.art.card import card
from rebuddy.art.figure import Figure
from rebuddy.art.frame import Frame, Row, grid
from rebuddy.art.sheet import labelled
from rebuddy.art.sprite import TICK_MS, period, sprite
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Companion
from rebuddy.pet.rolling import roll_seed
from rebuddy.pet.traits import EYES, HATS, RARITIES, STATS
from rebuddy.share.pictures.layout import Animation

SHEET_COLUMNS = 88
SHINY_EVERY = 7
STAGGER = 4  # ticks between neighbours, so that they do not all blink at once
SLIM = str.maketrans("█░", "▬▭")


def card_loop(figure: Figure, companion: Companion) -> Animation:
    """With no last remark: a picture is for the public, and a remark may be about private work."""

    def draw(tick: int) -> Frame:
        return [_with_slim_bar(row) for row in card(figure, companion, tick=tick)]

    return _idle_loop(figure, draw)


def species_sheet(figures: Sequence[Figure]) -> Animation:
    def draw(tick: int) -> Frame:
        pictures = [
            labelled(sprite(figure, "idle", tick + place * STAGGER), figure.pet.species)
            for place, figure in enumerate(figures)
        ]
        return grid(pictures, SHEET_COLUMNS, gap=3)

    return _idle_loop(figures[0], draw)


def line_up(species: Sequence[str]) -> list[Pet]:
    """One of each species, dressed so that every eye, hat and rarity shows, and a few shine."""
    rarities = cycle(reversed(RARITIES))
    return [
        roll_seed(0).replace(
            species=name,
            rarity=rarity,
            eye=EYES[(place + place // len(EYES)) % len(EYES)],
            hat="none" if rarity == "common" else HATS[(place + 1) % len(HATS)],
            shiny=place % SHINY_EVERY == 2,
            seed=None,
        )
        for place, (name, rarity) in enumerate(zip(species, rarities, strict=False))
    ]


def _idle_loop(figure: Figure, draw: Callable[[int], Frame]) -> Animation:
    return [(draw(tick), TICK_MS) for tick in range(period(figure, "idle"))]


def _with_slim_bar(row: Row) -> Row:
    """Bars that fill their cells would run together into one block."""
    is_stat = any(text.strip() in STATS for text, _ in row)
    return [(text.translate(SLIM), style) for text, style in row] if is_stat else row
