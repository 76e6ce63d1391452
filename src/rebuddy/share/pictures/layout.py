"""Put an animation on a grid of cells, in the pixels of a picture at its normal size."""

from collections.abc import Iterator
from pathlib import Path

from rich.cells import split_graphemes

from rebuddy.art.frame import Frame, width
from rebuddy.base.text import cells

Animation = list[tuple[Frame, int]]  # each frame, and the milliseconds that it stays

CELL_WIDTH, CELL_HEIGHT = 9, 19
FONT_FILE = Path(__file__).with_name("font") / "mono.ttf"
FONT_SIZE, BASELINE = 15, 14
MARGIN = 14


def size(animation: Animation) -> tuple[int, int]:
    columns = max(width(frame) for frame, _ in animation)
    rows = max(len(frame) for frame, _ in animation)
    return columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN


def spans(frame: Frame) -> Iterator[tuple[int, int, str, str]]:
    """The left, top, text and style of each span that shows anything."""
    for number, row in enumerate(frame):
        left = MARGIN
        for text, style in row:
            if text.strip():
                yield left, MARGIN + number * CELL_HEIGHT, text, style
            left += cells(text) * CELL_WIDTH


def glyphs(text: str, left: int) -> Iterator[tuple[int, int, str]]:
    """The left, width and characters of each glyph; an accent stays with its letter."""
    for start, end, columns in split_graphemes(text)[0]:
        if columns:
            yield left, columns * CELL_WIDTH, text[start:end]
        left += columns * CELL_WIDTH
