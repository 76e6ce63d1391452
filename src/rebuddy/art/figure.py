"""A pet, dressed: its drawing, with a place found for its hat, its mark and its signs."""

from __future__ import annotations

from rebuddy.art.drawing import Drawing
from rebuddy.art.evolution import evolution
from rebuddy.art.frame import Row, Span
from rebuddy.art.pack import OUR_PACKS, find_drawing, find_hat, nearest_drawing
from rebuddy.art.palette import RARITY_COLOURS
from rebuddy.art.source import COLUMNS, ROWS
from rebuddy.base.record import Record
from rebuddy.pet.body import Pet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

Cell = tuple[int, int]  # row, column


class Figure(Record):
    pet: Pet
    drawing: Drawing
    stage: int
    path: str | None
    title: str | None  # earned by evolving
    hats: list[dict[Cell, Span]]  # the hat as it sits in each frame
    mark: dict[Cell, Span]
    sign_cells: list[Cell]  # two free cells by the head, for a pose's `zZ` or `?`

    @property
    def colour(self) -> str:
        return RARITY_COLOURS[self.pet.rarity]


def figure(
    pet: Pet,
    *,
    look: str | None = None,
    stage: int = 0,
    path: str | None = None,
    folders: Iterable[str] = (),
) -> Figure:
    """`look` is a species whose body it borrows. `folders` are packs to search before ours."""
    packs = [*folders, *OUR_PACKS.values()]
    drawing = (
        (find_drawing(look, packs) if look else None)
        or find_drawing(pet.species, packs)
        or nearest_drawing(pet.species, packs)
    )
    hat = [] if pet.hat == "none" else find_hat(pet.hat, packs)
    hats = [_seated(hat, head) for head in drawing.heads]
    free = _free_cells(drawing).difference(*hats)
    title, glyphs = evolution(path, stage)
    from_the_edges = sorted(free, key=lambda c: (min(c[1], COLUMNS - 0.5 - c[1]), -c[0]))
    mark = dict(zip(from_the_edges, glyphs, strict=False))
    sign_cells = _beside_head(free.difference(mark), drawing.heads[0])
    return Figure(pet, drawing, stage, path, title, hats, mark, sign_cells)


def _seated(hat: Row, head: int) -> dict[Cell, Span]:
    """The hat centred on the head, but never cut off by an edge."""
    inked = [x for x, (glyph, _) in enumerate(hat) if glyph != " "]
    if not inked:
        return {}
    left = min(max(head - len(hat) // 2, -inked[0]), COLUMNS - 1 - inked[-1])
    return {(0, left + x): hat[x] for x in range(inked[0], inked[-1] + 1)}


def _free_cells(drawing: Drawing) -> set[Cell]:
    """Cells that are blank in every frame, so that what we put there can stay still."""
    return {
        (y, x)
        for y in range(ROWS)
        for x, glyphs in enumerate(zip(*(frame[y] for frame in drawing.frames), strict=True))
        if not "".join(glyphs).strip()
    }


def _beside_head(free: set[Cell], head: int) -> list[Cell]:
    """High up, clear of where a hat would be, and on the right if there is room."""
    pairs = [[(y, x), (y, x + 1)] for y, x in sorted(free) if (y, x + 1) in free]

    def awkwardness(pair: list[Cell]) -> tuple[int, bool, int]:
        y, x = pair[0]
        return y, head - 4 < x < head + 3, abs(x - head - 4)

    return min(pairs, key=awkwardness, default=[])
