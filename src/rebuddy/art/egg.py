"""The hatching: an egg wobbles, cracks and bursts."""

from rebuddy.art.figure import Figure
from rebuddy.art.frame import Frame, merged, pad
from rebuddy.art.palette import COLOURS
from rebuddy.art.sprite import sprite

# fmt: off
_WHOLE = ("",
          "        .-.       ",
          "      .´ ° `.     ",
          "     ( °   ° )    ",
          "      `.___.´     ")
_LEFT = ("",
         "      .-.         ",
         "     / ° `-.      ",
         "    ( °   ° )  )  ",
         "     `-.__.´      ")
_RIGHT = ("",
          "          .-.     ",
          "       .-´ ° \\    ",
          "   (  ( °   ° )   ",
          "       `.__.-´    ")
_CHIPPED = ("",
            "        .-.       ",
            "      .´ ° `.     ",
            "     (/\\/  ° )    ",
            "      `.___.´     ")
_CRACKED = ("",
            "        .-.       ",
            "      .´ ° `.     ",
            "     (/\\/\\/\\/)    ",
            "      `.___.´     ")
_PEEKING = ("       .-¯-.      ",
            "      /\\/\\/\\\\     ",
            "        E E       ",
            "     (\\/\\/\\/\\)    ",
            "      `.___.´     ")
_BURST = ("   .-´   ✦   `-.  ",
          "  ´/  \\  |  /  \\` ",
          "  ✧ --  E E  -- ✧ ",
          "  (\\  /  |  \\  /) ",
          "   `-.   ✦   .-´  ")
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
    return [pad([(row.replace("E", figure.pet.eye), style)], len(_BURST[0])) for row in rows]
