"""Lay the pet and its bubble out in the room that there is."""

from rebuddy.art.frame import Frame, Row, beside, crop, pad, row_width
from rebuddy.art.sprite import face, hearts, sprite
from rebuddy.base import clock
from rebuddy.base.text import cut
from rebuddy.live.view import View

SPRITE_COLUMNS, PORTRAIT_ROWS = 12, 6
FULL_COLUMNS = 34  # the sprite and the narrowest bubble worth reading
MAX_BUBBLE_COLUMNS = 46


def is_cramped(columns: int, rows: int) -> bool:
    return columns < FULL_COLUMNS or rows < PORTRAIT_ROWS


def body(view: View, tick: int, columns: int, rows: int) -> Frame:
    """The sprite over its name or, in a cramped place, a face and the name."""
    figure, pose = view.figure, view.moment.pose
    tick = 0 if view.settings.reduced_motion else tick
    if is_cramped(columns, rows):
        row = face(figure, pose, tick)
        is_name_crowded_out = view.moment.said and columns < 2 * FULL_COLUMNS
        if not is_name_crowded_out:
            row = [*row, (" " + cut(view.name, columns - row_width(row) - 1), figure.colour)]
        return _finished(view, [crop(row, columns)])
    name = pad([(cut(view.name, SPRITE_COLUMNS), figure.colour)], SPRITE_COLUMNS, "centre")
    above = hearts(tick) if pose == "petted" and rows >= PORTRAIT_ROWS + 2 else []
    return _finished(view, [*above, *sprite(figure, pose, tick), name])


def speech(view: View, columns: int, rows: int) -> Frame:
    """What goes to the left of `body`, given the same room."""
    said, is_faded = view.moment.said, view.moment.is_faded
    if not said:
        return []
    if is_cramped(columns, rows):
        room = columns - row_width(body(view, 0, columns, rows)[0]) - 1
        row = [(cut(said, room) + " ", "italic dim" if is_faded else "italic")]
        return _finished(view, [row]) if room > 3 else []

    from rebuddy.art.bubble import bubble

    room = min(columns - SPRITE_COLUMNS, MAX_BUBBLE_COLUMNS)
    colour = view.figure.colour
    return _finished(view, bubble(said, room, PORTRAIT_ROWS, colour, faded=is_faded, tail="right"))


def picture(view: View, tick: int, columns: int, rows: int) -> Frame:
    """Both, against the right edge, so that the pet stands still when a bubble comes."""
    pet, words = body(view, tick, columns, rows), speech(view, columns, rows)
    if 1 < len(words) < PORTRAIT_ROWS:
        words = [*words, []]  # level with the body, not the name
    return [pad(row, columns, "right") for row in beside(words, pet, align="bottom")]


def line(view: View, columns: int) -> Row:
    """The face with what it says, for a place that is redrawn about once a second."""
    words, pet = speech(view, columns, 1), body(view, clock.now() // clock.SECOND, columns, 1)
    return beside(words, pet)[0]


def _finished(view: View, frame: Frame) -> Frame:
    if not view.settings.ascii:
        return frame
    from rebuddy.art.ascii import to_ascii

    return to_ascii(frame)
