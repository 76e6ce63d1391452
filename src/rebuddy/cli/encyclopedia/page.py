"""A page, and the parts that pages are laid out from."""

from fractions import Fraction

from rebuddy.art.figure import Figure
from rebuddy.art.frame import Frame, Row, Span, beside, grid, lines, pad, width
from rebuddy.art.palette import RARITY_COLOURS
from rebuddy.art.source import COLUMNS
from rebuddy.base.record import Record
from rebuddy.base.text import clean, wrap
from rebuddy.pet.rolling import roll_seed
from rebuddy.pet.traits import EYES
from rebuddy.search.odds import one_in
from rebuddy.state.looks import figure_of
from rebuddy.state.settings import Settings

GAP = 2
PROSE_WIDTH = 80
ENTRY_WIDTH = 38  # the least: one fits across 40 columns, two across 80, three across 120


class Page(Record):
    data: object  # for --json
    frame: Frame


class Entry(Record):
    picture: Frame
    title: str
    about: str
    facts: list[str] = []
    colour: str = ""  # of the title


def sections(*frames: Frame) -> Frame:
    """One above another, with a blank row between."""
    return [row for frame in frames if frame for row in [[], *frame]][1:]


def prose(text: str, columns: int, style: str = "") -> Frame:
    return lines(*wrap(clean(text), min(columns, PROSE_WIDTH)), style=style)


def opening(title: str, text: str, columns: int) -> Frame:
    return [*prose(title, columns, "bold"), *prose(text, columns)]


def table(headings: list[str], rows: list[Row], columns: int) -> Frame:
    """Each span is a cell. Where the table would be cropped, each row becomes a short list."""
    cells = [[(text, "dim") for text in headings], *rows]
    frame = beside(*([[cell] for cell in column] for column in zip(*cells, strict=True)), gap=GAP)
    if width(frame) <= columns:
        return frame
    return [
        line
        for row in rows
        for index, (heading, (text, style)) in enumerate(zip(headings, row, strict=True))
        for line in beside(
            lines("  " * bool(index)), prose(f"{heading} {text}", columns - 2, style)
        )
    ]


def rarity_cell(rarity: str) -> Span:
    return rarity, RARITY_COLOURS[rarity]


def gallery(entries: list[Entry], columns: int) -> Frame:
    """Pictures with their words, as many across as fit."""
    across = max(1, (columns + GAP) // (ENTRY_WIDTH + GAP))
    each = min(PROSE_WIDTH, (columns + GAP) // across - GAP)
    return grid([_illustrated(entry, each) for entry in entries], columns, GAP)


def model(settings: Settings, **traits: object) -> Figure:
    """A pet that poses for a picture: plain, but for these traits."""
    plainest = roll_seed(0).replace(rarity="uncommon", eye=EYES[0], hat="none", shiny=False)
    return figure_of(plainest.replace(**traits), settings)


def odds(share: Fraction) -> str:
    """Such as "1 in 18", "99 in 100" or "never"."""
    if share in (0, 1):
        return "always" if share else "never"
    if share > Fraction(1, 2):
        return f"{round(share * 100)} in 100"
    return one_in(share)


def between(ends: tuple[int, int]) -> str:
    """Such as "5-44", or "100" where both ends are the same."""
    return "-".join(map(str, dict.fromkeys(ends)))


def _illustrated(entry: Entry, columns: int) -> Frame:
    is_wide = columns >= COLUMNS + 20
    room = columns - width(entry.picture) - GAP if is_wide else columns
    title = prose(entry.title, room, f"{entry.colour} bold".strip())
    facts = [row for fact in entry.facts for row in prose(fact, room, "dim")]
    words = [*title, *prose(entry.about, room), *facts]
    frame = beside(entry.picture, words, gap=GAP) if is_wide else [*entry.picture, *words]
    return [pad(row, columns) for row in frame]
