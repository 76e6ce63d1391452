"""The grid of species: whole sprites where there is room, else faces."""

from rebuddy.art.figure import Figure
from rebuddy.art.frame import crop, lines, pad, row_width
from rebuddy.art.source import COLUMNS, ROWS
from rebuddy.art.sprite import face, sprite
from rebuddy.pet.body import Pet
from rebuddy.pet.traits import SPECIES
from rebuddy.picker.widgets import Choice
from rebuddy.state.looks import figure_of
from rebuddy.state.settings import Settings

ACROSS = 6


class SpeciesGrid(Choice):
    BORDER_TITLE = "Species"

    def __init__(self, pet: Pet, settings: Settings) -> None:
        super().__init__("species", SPECIES, pet.species, ACROSS)
        self._pet, self._settings = pet, settings
        self._figures: dict[str, Figure] = {}

    def on_resize(self) -> None:
        self.dress_like(self._pet)

    def dress_like(self, pet: Pet) -> None:
        """Every species tries on this pet's traits."""
        if not self._figures or pet.replace(species="") != self._pet.replace(species=""):
            self._figures = {s: figure_of(pet.replace(species=s), self._settings) for s in SPECIES}
        self._pet = pet
        columns = self.content_size.width // ACROSS
        rows = self.content_size.height * ACROSS // len(SPECIES)
        for option in self.options:
            figure = self._figures[option.value]
            if columns >= COLUMNS and rows > ROWS:
                picture = sprite(figure)
            else:
                picture = [crop(face(figure), row_width(face(figure)) - 1)]  # less the badge
            name = lines(option.value, style="bold" if option.value == pet.species else "dim")
            option.draw([pad(row, columns, "centre") for row in [*picture, *name]])
