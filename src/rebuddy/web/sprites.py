"""Every sprite, drawn ahead for the page, which only fills in the eye and the body's colour."""

from rebuddy.art.figure import Figure, figure
from rebuddy.art.frame import Frame
from rebuddy.art.poses import LOOPS
from rebuddy.art.source import COLUMNS, ROWS
from rebuddy.art.sprite import TICK_MS, hearts, sprite
from rebuddy.pet.body import Pet
from rebuddy.pet.traits import HATS

EYE_MARK = "\ue000"
HEART_TICKS = 5


def sprites(pets: list[Pet]) -> dict[str, object]:
    """A pose has a frame for each beat; `beats` gives the beat of each tick."""
    return {
        "tickMs": TICK_MS,
        "eyeMark": EYE_MARK,
        "beats": {pose: _beats(pose) for pose in LOOPS},
        "frames": {pet.species: {hat: _uncoloured(pet, hat) for hat in HATS} for pet in pets},
        "shimmer": _poses(_solid(figure(pets[0].replace(shiny=True, hat="none")))),
        "hearts": [hearts(tick) for tick in range(HEART_TICKS)],
    }


def _beats(pose: str) -> list[int]:
    return [number for number, beat in enumerate(LOOPS[pose].beats) for _ in range(beat.ticks)]


def _poses(drawn: Figure) -> dict[str, list[Frame]]:
    return {
        pose: [sprite(drawn, pose, _beats(pose).index(beat)) for beat in range(len(loop.beats))]
        for pose, loop in LOOPS.items()
    }


def _uncoloured(pet: Pet, hat: str) -> dict[str, list[Frame]]:
    """Grey is the colour of nothing but a common pet's body, so that is how the body is found."""
    drawn = figure(pet.replace(rarity="common", shiny=False, eye=EYE_MARK, hat=hat))
    return {
        pose: [
            [[(text, style.replace(drawn.colour, "")) for text, style in row] for row in frame]
            for frame in frames
        ]
        for pose, frames in _poses(drawn).items()
    }


def _solid(drawn: Figure) -> Figure:
    """A body that fills its box, so as to show the colour of every cell."""
    frames = [["#" * COLUMNS] * ROWS for _ in drawn.drawing.frames]
    return drawn.replace(drawing=drawn.drawing.replace(frames=frames), sign_cells=[])
