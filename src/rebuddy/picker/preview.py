"""The pet being designed, alive."""

from rebuddy.art.figure import Figure
from rebuddy.art.frame import Frame, lines, pad
from rebuddy.art.sprite import TICK_MS, hearts, sprite
from rebuddy.base.text import wrap
from rebuddy.pet.traits import RARITIES
from rebuddy.picker.widgets import Picture
from rebuddy.search.odds import chance, one_in
from rebuddy.search.wish import Wish

PETTED_TICKS = 5
ABOUT_ROWS = 6


class Preview(Picture):
    """A click pets it."""

    def __init__(self, figure: Figure, is_still: bool) -> None:
        super().__init__()
        self._figure, self._is_still = figure, is_still
        self._tick = self._petted_until = 0

    def on_mount(self) -> None:
        self.set_interval(TICK_MS / 1000, self._advance)

    def on_resize(self) -> None:
        self.show(self._figure)

    def on_click(self) -> None:
        self.pet()

    def pet(self) -> None:
        self._petted_until = self._tick + PETTED_TICKS
        self.show(self._figure)

    def show(self, figure: Figure) -> None:
        self._figure = figure
        title = f"{'★' * RARITIES[figure.pet.rarity].stars} {figure.pet.rarity.upper()}"
        if title != self.border_title:  # a new border lays the whole screen out again
            self.border_title, self.styles.border = title, ("round", figure.colour)
        self._redraw()

    def _advance(self) -> None:
        self._tick += 1
        self._redraw()

    def _redraw(self) -> None:
        columns = max(12, self.content_size.width)
        rows = [*self._portrait(), [], *self._caption(columns)]
        self.draw([pad(row, columns, "centre") for row in rows])

    def _portrait(self) -> Frame:
        left, tick = self._petted_until - self._tick, 0 if self._is_still else self._tick
        if left <= 0:
            return [[], [], *sprite(self._figure, "idle", tick)]
        floating = hearts(1 if self._is_still else PETTED_TICKS - left)
        return [*floating, *sprite(self._figure, "petted", tick)]

    def _caption(self, columns: int) -> Frame:
        pet = self._figure.pet
        about = wrap(self._figure.drawing.about, columns, ABOUT_ROWS)
        look = chance(Wish(pet.rarity, pet.species, pet.eye, pet.hat, pet.shiny))
        return [
            *lines(f"{'shiny ' * pet.shiny}{pet.species}".upper(), style="bold"),
            *lines(*about, *[""] * (ABOUT_ROWS - len(about)), style="italic"),
            [],
            *lines("this look is", style="dim"),
            *lines(one_in(look), style=f"{self._figure.colour} bold"),
        ]
