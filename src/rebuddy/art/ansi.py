"""Write a frame for a terminal."""

from rebuddy.art.frame import Frame, Row

RESET = "\x1b[0m"
_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3"}


def ansi(frame: Frame, true_colour: bool = True) -> str:
    return "\n".join(_row(row, true_colour) for row in frame)


def _row(row: Row, true_colour: bool) -> str:
    return "".join(
        f"\x1b[{_codes(style, true_colour)}m{text}{RESET}" if style and text.strip() else text
        for text, style in row
    ).rstrip(" ")


def _codes(style: str, true_colour: bool) -> str:
    return ";".join(_ATTRIBUTES.get(word) or _colour(word, true_colour) for word in style.split())


def _colour(code: str, true_colour: bool) -> str:
    red, green, blue = channels = bytes.fromhex(code[1:])
    if true_colour:
        return f"38;2;{red};{green};{blue}"
    red, green, blue = (0 if c < 48 else max(1, (c - 35) // 40) for c in channels)
    return f"38;5;{16 + 36 * red + 6 * green + blue}"
