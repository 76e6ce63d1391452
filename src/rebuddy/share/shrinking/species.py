"""Choose a species' four frames from many large ones, and write its file."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image as Pillow

from rebuddy.base.errors import RebuddyError
from rebuddy.share.shrinking import flatten
from rebuddy.share.shrinking.eyes import Eye, find_eyes, find_nose, without_eyes
from rebuddy.share.shrinking.regions import box_of, brightness, commonest
from rebuddy.share.shrinking.resample import Grid, grid_for, resampled
from rebuddy.sprites.pixel.image import Image, Point
from rebuddy.sprites.pixel.species import HEIGHT, WIDTH
from rebuddy.sprites.pixel.template import text_of_images

LEAST_FACE = 100  # the brightness that our own dark eyes need behind them
TOO_LITTLE = "has too little in its first idle frame; draw the resting pet there."


class Pose(NamedTuple):
    image: Image
    eyes: tuple[Eye, ...]


class Small(NamedTuple):
    image: Image
    eyes: list[Point]
    painted: Image  # the open eyes, where ours would not show on the face


def species_text(idle: Sequence[Pillow.Image], sad: Sequence[Pillow.Image], about: str) -> str:
    """The first idle frame is the pet at rest. An error's text follows the sheet's name."""
    idle, sad = ([f for f in map(flatten.solid, frames) if f.getbbox()] for frames in (idle, sad))
    if not idle:
        raise RebuddyError("has no idle frame; draw the resting pet in its first cell.")
    if not idle[0].getchannel("A").histogram()[0]:
        raise RebuddyError("has no transparent background; erase it and try again.")
    true_pitch = flatten.grid_pitch(idle[0])
    pitch, is_pixel_art = true_pitch or flatten.working_pitch(idle[0]), bool(true_pitch)
    if not (resting := flatten.pixels_of(idle[0], pitch)):
        raise RebuddyError(TOO_LITTLE)
    reduced = flatten.colour_reducer(resting, is_pixel_art)

    def poses(frames: Sequence[Pillow.Image]) -> list[Pose]:
        alike = (frame for frame in frames if flatten.extent(frame) <= 2 * flatten.extent(idle[0]))
        images = filter(None, (flatten.pixels_of(frame, pitch) for frame in alike))
        flat = ({point: reduced(colour) for point, colour in each.items()} for each in images)
        return [Pose(image, find_eyes(image)) for image in flat]

    rest, *others = poses(idle)
    fidgets = [pose for pose in others if _can_follow(pose, rest)]
    eyes = {point for eye in rest.eyes for point in eye.box.points()}
    grid = grid_for([pose.image for pose in (rest, *fidgets)], eyes, is_pixel_art)
    first, *moves = (_small(pose, grid, is_pixel_art) for pose in (rest, *fidgets))
    if len(first.image) < WIDTH:
        raise RebuddyError(TOO_LITTLE)
    slumps = [_small(pose, grid, is_pixel_art) for pose in poses(sad) if _can_follow(pose, rest)]
    moves = [move for move in moves if move.image]
    awake, asleep = [first, *_fidget(first, moves)], _asleep(first, slumps)
    images = [*(frame.image | frame.painted for frame in awake), asleep.image | _lids(asleep)]
    anchors = [[] if first.painted else frame.eyes for frame in (*awake, asleep)]
    return text_of_images(images, about, [[_head(frame)] for frame in (*awake, asleep)], anchors)


def _can_follow(pose: Pose, rest: Pose) -> bool:
    """Whether it stays in place and shows the same eyes. The blinking is ours to add."""
    box = box_of(rest.image)
    stray = sum(x not in box.columns or y not in box.rows for x, y in pose.image)
    is_same_face = len(pose.eyes) == len(rest.eyes) and all(
        eye.colour == was.colour
        and abs(eye.box.middle[0] - was.box.middle[0]) < len(box.columns) / 5
        for eye, was in zip(pose.eyes, rest.eyes, strict=True)
    )
    is_whole = len(pose.image) > len(rest.image) / 2
    return is_same_face and is_whole and stray < len(pose.image) / 12


def _small(pose: Pose, grid: Grid, is_pixel_art: bool) -> Small:
    """Dark eyes on a light face become anchors for the pet's own. Others are painted in."""
    nose = find_nose(pose.image, pose.eyes) if grid.is_redrawn else None
    spots = (*pose.eyes, nose) if nose else pose.eyes
    image = resampled(without_eyes(pose.image, spots, not is_pixel_art), grid)
    # Our eyes hang below and to the left of their anchors.
    rise = len(grid.rows[0]) / 4
    places = [grid.place(eye.box.middle[0] + 0.1, eye.box.middle[1] - rise) for eye in pose.eyes]
    if len(places) == 2:
        (left, y), (right, _) = places
        spread = max(0, 3 - (right - left))
        places = [(max(0, left - spread // 2), y), (min(WIDTH - 1, right + (spread + 1) // 2), y)]
        if nose:
            at = (places[0][0] + places[1][0]) // 2, max(y + 2, grid.place(*nose.box.middle)[1])
            image |= {at: nose.colour} if at in image else {}
    if all(eye.is_dark and brightness(eye.face) >= LEAST_FACE for eye in pose.eyes):
        return Small(image, places, {})
    if grid.is_redrawn:
        drawn = {(x, y + dy): pose.eyes[0].colour for x, y in places for dy in (0, 1)}
    else:
        drawn = dict(resampled(pose.image, grid).items() - image.items())
    return Small(image, places, {point: drawn[point] for point in drawn.keys() & image.keys()})


def _lids(frame: Small) -> Image:
    """Painted eyes close to a dash, which points away from the other eye."""
    if not frame.painted:
        return {}
    colour, middle = commonest(frame.painted.values()), _head(frame)[0]
    dashes = ((x + dx, y + 1) for x, y in frame.eyes for dx in (0, 1 if x > middle else -1))
    return {point: colour for point in dashes if point in frame.image}


def _fidget(rest: Small, moves: Sequence[Small]) -> list[Small]:
    """The two frames furthest from the rest and each other. A still pet gets a bob."""
    chosen = [rest]
    for _ in range(2):
        best = max([rest, *moves], key=lambda move: min(_change(move, each) for each in chosen))
        chosen.append(best)
    return [_lowered(rest, 1), rest] if chosen[1] == rest else chosen[1:]


def _asleep(rest: Small, slumps: Sequence[Small]) -> Small:
    """The lowest of the sad frames, or else the resting one crouched."""
    lower = (frame for frame in slumps if frame.image and _head(frame)[1] > _head(rest)[1])
    return max(lower, key=lambda frame: _head(frame)[1], default=_lowered(rest, 2))


def _change(one: Small, other: Small) -> int:
    return len(one.image.items() ^ other.image.items())


def _lowered(frame: Small, rows: int) -> Small:
    """With rows taken out above the feet, and below the eyes."""
    waist = HEIGHT - 2
    rows = min(rows, max(0, waist - 2 - max((y for _, y in frame.eyes), default=0)))
    kept = ((x, y, c) for (x, y), c in frame.image.items() if not waist - rows <= y < waist)
    image = {(x, y + rows * (y < waist)): colour for x, y, colour in kept}
    painted = {(x, y + rows): c for (x, y), c in frame.painted.items() if (x, y + rows) in image}
    return Small(image, [(x, y + rows) for x, y in frame.eyes], painted) if image else frame


def _head(frame: Small) -> Point:
    """Above the eyes, at the first row that is wider there than an antenna."""
    middles = [x for x, _ in frame.eyes or frame.image]
    x = sum(middles) // len(middles)
    wide = (y for y in range(HEIGHT) if sum((x + dx, y) in frame.image for dx in range(-2, 3)) > 3)
    return x, next(wide, box_of(frame.image).rows.start)
