"""The hatching: an egg wobbles, cracks and bursts."""

from rebuddy.art.figure import Figure
from rebuddy.art.frame import Frame, lines, merged
from rebuddy.art.palette import COLOURS
from rebuddy.art.sprite import sprite

# fmt: off
_WHOLE = (r"                  ",
          r"        .-.       ",
          r"       /::.\      ",
          r"      |:.   |     ",
          r"       `._.´      ")
_LEFT = (r"                  ",
         r"      .-.         ",
         r"     (::.`.       ",
         r"      \.   \  )   ",
         r"       `._.´      ")
_RIGHT = (r"                  ",
          r"          .-.     ",
          r"        .´::.)    ",
          r"    (  /:.  /     ",
          r"       `._.´      ")
_CHIPPED = (r"                  ",
            r"        .-.       ",
            r"       /::.\      ",
            r"      |/\/  |     ",
            r"       `._.´      ")
_CRACKED = (r"                  ",
            r"        .-.       ",
            r"       /::.\      ",
            r"      |/\/\/|     ",
            r"       `._.´      ")
_PEEKING = (r"        .-.       ",
            r"       /\/\\      ",
            r"        E E       ",
            r"      |\/\/\|     ",
            r"       `._.´      ")
_BURST = (r"   .-´   ✦   `-.  ",
          r"  ´/  \  |  /  \` ",
          r"  ✧ --  E E  -- ✧ ",
          r"  (\  /  |  \  /) ",
          r"   `-.   ✦   .-´  ")
_SPARKS = ((" ✦ ", "·  "), ("·  ", " ✧ "), ("   ", "   "), (" ✧ ", "  ✦"), ("\\_,", ",_/"))
# fmt: on
_STEPS = (
    *((_WHOLE, 350), (_LEFT, 150), (_RIGHT, 150), (_WHOLE, 300)),
    *((_LEFT, 110), (_RIGHT, 110), (_LEFT, 110), (_CHIPPED, 300), (_CRACKED, 300)),
    *((_PEEKING, 450), (_BURST, 200)),
)


def hatching(figure: Figure) -> list[tuple[Frame, int]]:
    """Frames of one size, each with its milliseconds. The rarity shows only once it bursts."""
    pet = [
        merged([(left, COLOURS["gold"]), *row, (right, COLOURS["gold"])])
        for (left, right), row in zip(_SPARKS, sprite(figure), strict=True)
    ]
    return [*((_egg(rows, figure), ms) for rows, ms in _STEPS), (pet, 700)]


def _egg(rows: tuple[str, ...], figure: Figure) -> Frame:
    style = figure.colour if rows is _BURST else ""
    return lines(*(row.replace("E", figure.pet.eye) for row in rows), style=style)
