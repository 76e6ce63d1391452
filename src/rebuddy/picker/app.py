"""The picker. It only chooses: whoever runs it adopts the result."""

from collections.abc import Sequence

from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.theme import Theme

from rebuddy.art.palette import COLOURS
from rebuddy.base.dice import Dice
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Soul
from rebuddy.picker.designing import Designing
from rebuddy.picker.naming import Naming
from rebuddy.picker.widgets import AsciiFilter
from rebuddy.state.settings import Settings

THEME = Theme(
    "rebuddy",
    primary=COLOURS["pink"],
    accent=COLOURS["pink"],
    foreground="#e4e4e4",
    background="#121212",
    surface="#121212",
    panel="#262626",
)


class Picker(App[tuple[Pet, Soul]]):
    """Gives the pet and its soul, or None where the user left."""

    CSS_PATH = "picker.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (106, "wide")]
    VERTICAL_BREAKPOINTS = [(0, "short"), (27, "medium"), (35, "tall")]
    BINDINGS = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, start: Pet, settings: Settings, dice: Dice) -> None:
        """`start` gives the first look on show."""
        self._start, self._settings, self._dice = start, settings, dice
        self._ascii = [AsciiFilter()] if settings.ascii else []
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
        if settings.reduced_motion:
            self.animation_level = "none"

    def get_default_screen(self) -> Designing:
        return Designing(self._start, self._settings, self._dice)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def on_designing_chosen(self, message: Designing.Chosen) -> None:
        def finish(soul: Soul | None) -> None:
            if soul:
                self.exit((message.pet, soul))

        if isinstance(self.screen, Designing):  # Enter may have been pressed twice
            self.push_screen(Naming(message.pet, self._settings, self._dice), finish)
