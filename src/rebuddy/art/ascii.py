"""Swap our symbols for ASCII, for terminals that draw them two cells wide."""

from rebuddy.art.frame import Frame

# No letter of any language is here, so that names and remarks stay as they were written.
_STAND_INS = {
    "+": "".join(map(chr, range(ord("─"), ord("╿") + 1))),
    "#": "".join(map(chr, range(ord("▀"), ord("▟") + 1))),
    "-": "─╌╴╶╸╺╼╾–—░",
    "|": "│┃╎╵╷║",
    "=": "━═▄▅",
    "_": "▁▂▃",
    ".": "·…╭╮",
    "'": "´‘’╰╯",
    '"': "¯¨“”",
    "*": "✦✧★•",
    "o": "°",
    "O": "◉",
    "x": "×",
    "v": "♥♡",
    "<": "«",
    ">": "»",
    "/": "╱▟",
    "\\": "╲▙",
    " ": "☆",
}
_TABLE = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


def to_ascii(frame: Frame) -> Frame:
    """One character for one, so that everything keeps its place."""
    return [[(text.translate(_TABLE), style) for text, style in row] for row in frame]
