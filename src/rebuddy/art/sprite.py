"""Animation: a figure, a pose and a tick in, one frame out."""

from rebuddy.art.drawing import EYE
from rebuddy.art.figure import Figure
from rebuddy.art.frame import Frame, Row, merged
from rebuddy.art.palette import COLOURS, RAINBOW
from rebuddy.art.poses import LOOPS, Beat

TICK_MS = 500
POSES = tuple(LOOPS)
BAND = 4  # cells of one colour in a shimmer; every span is work for the client
_HEARTS = (
    ("            ", "    ♥  ♥    "),
    ("    ♥   ♥   ", "      ♥     "),
    ("  ♥   ♥   ♥ ", "    ♥   ♥   "),
    (" ♡  ♥   ♥  ♡", "      ♡     "),
    ("   ♡  ·  ♡  ", "            "),
)


def sprite(figure: Figure, pose: str = "idle", tick: int = 0) -> Frame:
    """5 rows of 12 cells."""
    beat, phase = _beat_at(pose, tick)
    sign = [(glyph, f"{LOOPS[pose].colour} bold") for glyph in beat.sign]
    over = dict(zip(figure.sign_cells, sign, strict=False)) | figure.mark | figure.hats[beat.frame]
    frame = []
    for y, text in enumerate(figure.drawing.frames[beat.frame]):
        glyphs = _with_eyes(text, figure, beat)
        row = [over.get((y, x), (glyph, "")) for x, glyph in enumerate(glyphs)]
        frame.append(_coloured(row, y, figure, phase))
    return frame


def face(figure: Figure, pose: str = "idle", tick: int = 0) -> Row:
    """The one-line face, then one cell for the pose's badge."""
    beat, phase = _beat_at(pose, tick)
    row = [(glyph, "") for glyph in _with_eyes(figure.drawing.face, figure, beat)]
    return _coloured([*row, (LOOPS[pose].badge, LOOPS[pose].colour)], 0, figure, phase)


def period(figure: Figure, pose: str) -> int:
    """The ticks until the pose repeats. A shimmer takes one loop, so all figures agree."""
    return _length(pose)


def hearts(tick: int) -> Frame:
    """2 rows of 12 cells, to float above a petted pet for five ticks."""
    return [[(text, COLOURS["pink"])] for text in _HEARTS[tick % len(_HEARTS)]]


def _length(pose: str) -> int:
    return sum(beat.ticks for beat in LOOPS[pose].beats)


def _beat_at(pose: str, tick: int) -> tuple[Beat, int]:
    """The beat, and how far round the rainbow the shimmer has gone."""
    beats = LOOPS[pose].beats
    index = [n for n, beat in enumerate(beats) for _ in range(beat.ticks)][tick % _length(pose)]
    return beats[index], index * len(RAINBOW) // len(beats)


def _with_eyes(text: str, figure: Figure, beat: Beat) -> str:
    eyes = beat.eyes or figure.pet.eye
    return text.replace(EYE, eyes[0], 1).replace(EYE, eyes[-1])


def _coloured(row: Row, y: int, figure: Figure, phase: int) -> Row:
    """Give the body's colour to each cell that has none of its own."""

    def body(x: int) -> str:
        if not figure.pet.shiny:
            return figure.colour
        return RAINBOW[((x + 2 * y) // BAND * 2 - phase) % len(RAINBOW)]

    return merged([(glyph, style or body(x)) for x, (glyph, style) in enumerate(row)])
