"""The speech bubble."""

from rebuddy.art.frame import Frame, crop, merged, pad
from rebuddy.base.text import cells, clean, wrap


def bubble(
    text: str,
    columns: int,
    max_rows: int,
    colour: str,
    *,
    faded: bool = False,
    tail: str | None = "right",
) -> Frame:
    """A closed bubble, as small as its text allows, or nothing where not one letter fits.

    `tail` is right, down or None. `columns` and `max_rows` include the border and the tail.
    """
    beside, below = tail == "right", tail == "down" and max_rows > 3
    room, height = columns - 4 - beside, max_rows - 2 - below
    said = wrap(clean(text), room, height) if room > 0 and height > 0 else []
    if not said:
        return []
    inner = min(room, max(map(cells, said)))
    edge, ink = (f"{colour} dim", "dim italic") if faded else (colour, "italic")
    rule = "─" * (inner + 2)
    frame = [[(f"╭{rule}╮", edge)]]
    for y, line in enumerate(said):
        side = " ├─" if beside and y == len(said) // 2 else " │"
        frame.append([("│ ", edge), *pad(crop([(line, ink)], inner), inner), (side, edge)])
    if tail == "down":
        stem = min(inner // 2 + 1, 5)  # over the head of a sprite that starts in the same column
        frame.append([(f"╰{rule[:stem]}┬{rule[stem + 1 :]}╯", edge)])
        frame += [[(" " * (stem + 1) + "╵", edge)]] * below
    else:
        frame.append([(f"╰{rule}╯", edge)])
    return [merged(pad(row, inner + 4 + beside)) for row in frame]
