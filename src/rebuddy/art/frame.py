"""The one kind of picture: rows of styled spans. ANSI, the mod, SVG, pixels and the page draw it.

A style is words with spaces between: a `#rrggbb` colour, `bold`, `dim`, `italic`.
"""

from rebuddy.base.text import cells, head

Span = tuple[str, str]  # text, style
Row = list[Span]
Frame = list[Row]


def lines(*texts: str, style: str = "") -> Frame:
    return [[(text, style)] for text in texts]


def row_width(row: Row) -> int:
    return sum(cells(text) for text, _ in row)


def width(frame: Frame) -> int:
    return max(map(row_width, frame), default=0)


def plain(frame: Frame) -> str:
    return "\n".join("".join(text for text, _ in row).rstrip() for row in frame)


def pad(row: Row, columns: int, align: str = "left") -> Row:
    """Fill the row out with spaces. `align` is left, centre or right."""
    spare = max(0, columns - row_width(row))
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return [span for span in [(" " * before, ""), *row, (" " * (spare - before), "")] if span[0]]


def merged(row: Row) -> Row:
    """The same picture in as few spans as it allows: a space shows no style."""
    spans: Row = []
    for text, style in row:
        if spans and (style == spans[-1][1] or not text.strip()):
            spans[-1] = (spans[-1][0] + text, spans[-1][1])
        elif spans and not spans[-1][0].strip():
            spans[-1] = (spans[-1][0] + text, style)
        else:
            spans.append((text, style if text.strip() else ""))
    return spans


def crop(row: Row, columns: int) -> Row:
    kept: Row = []
    for text, style in row:
        if cells(text) > columns:
            return [*kept, (head(text, columns), style)]
        kept.append((text, style))
        columns -= cells(text)
    return kept


def beside(*frames: Frame, gap: int = 0, align: str = "top") -> Frame:
    """Frames side by side. `align` is top, middle or bottom."""
    height = max(map(len, frames), default=0)
    joined: Frame = [[] for _ in range(height)]
    for index, frame in enumerate(frames):
        spare, columns = height - len(frame), width(frame)
        above = {"top": 0, "middle": spare // 2, "bottom": spare}[align]
        for y, row in enumerate(joined):
            if index and gap:
                row.append((" " * gap, ""))
            row += pad(frame[y - above] if 0 <= y - above < len(frame) else [], columns)
    return joined


def grid(frames: list[Frame], columns: int, gap: int = 2) -> Frame:
    """Frames in as many bands as the width needs, with a blank row between bands."""
    cell = max(map(width, frames), default=0)
    across = max(1, (columns + gap) // (cell + gap))
    padded = [[pad(row, cell) for row in frame] for frame in frames]
    bands = [beside(*padded[i : i + across], gap=gap) for i in range(0, len(frames), across)]
    return [row for band in bands for row in [[], *band]][1:]
