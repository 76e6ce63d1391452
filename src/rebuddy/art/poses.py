"""Each pose is a loop of beats. The first beat is the pose's still picture.

A new beat costs the client a redraw, so the poses that last longest have the fewest.
A shiny pet's shimmer moves once a beat, which is why the idle rests come in pieces.
"""

from rebuddy.art.drawing import ASLEEP, FIDGET_A, FIDGET_B, REST
from rebuddy.art.palette import COLOURS
from rebuddy.base.record import Record


class Beat(Record):
    ticks: int
    frame: int = REST
    eyes: str = ""  # left and right, in place of the pet's own
    sign: str = ""  # up to two glyphs by the head


class Pose(Record):
    beats: list[Beat]
    badge: str = " "  # the one glyph that stands for the sign after a one-line face
    colour: str = ""  # of the sign and the badge


def _lively(eyes: str = "", sign: str = "") -> list[Beat]:
    return [Beat(2, REST, eyes, sign), Beat(1, FIDGET_A, eyes, sign), Beat(2, FIDGET_B, eyes, sign)]


_IDLE = [
    *(Beat(2), Beat(2), Beat(1, FIDGET_A)),
    *(Beat(2), Beat(1), Beat(1, eyes="--")),
    *(Beat(2), Beat(1, FIDGET_B), Beat(2), Beat(1)),
]
LOOPS = {
    "idle": Pose(_IDLE),
    "speaking": Pose(_lively()),
    "petted": Pose(_lively("^^", "♥"), "♥", COLOURS["pink"]),
    "sleeping": Pose([Beat(1, ASLEEP, "--", "zZ")], "z", COLOURS["blue"]),  # nobody is watching
    "working": Pose([Beat(3, sign=">_"), Beat(3, sign=">")], "…", COLOURS["teal"]),
    "waiting": Pose(
        [Beat(8, REST, "oo", "?"), Beat(2, FIDGET_A, "oo", "??")], "?", COLOURS["orange"]
    ),
    "pleased": Pose(
        [Beat(2, REST, "^^", "✦✧"), Beat(2, FIDGET_A, "^^", "✧✦")], "✦", COLOURS["gold"]
    ),
    "worried": Pose([Beat(3, REST, "><", "!!"), Beat(3, REST, "><", "!")], "!", COLOURS["red"]),
}
