"""One species laid out for whoever is drawing it: its frames, poses, hats and face."""

from collections.abc import Sequence

from rebuddy.art.figure import figure
from rebuddy.art.frame import Frame, grid
from rebuddy.art.poses import LOOPS
from rebuddy.art.sheet import labelled
from rebuddy.art.sprite import face, sprite
from rebuddy.art.writing import CAPTIONS
from rebuddy.pet.body import Pet
from rebuddy.pet.traits import HATS

STILLS = ("sleeping", "working", "waiting", "pleased", "worried")


def preview(pet: Pet, folders: Sequence[str], columns: int) -> Frame:
    bare = figure(pet, folders=folders)
    idle = [beat.frame for beat in LOOPS["idle"].beats for _ in range(beat.ticks)]
    pictures = {CAPTIONS[n]: sprite(bare, "idle", idle.index(n)) for n in sorted(set(idle))}
    pictures |= {pose: sprite(bare, pose) for pose in STILLS}
    pictures |= {hat: sprite(figure(pet.replace(hat=hat), folders=folders)) for hat in HATS[1:]}
    pictures["face"] = [[], [], [], face(bare), []]
    return grid([labelled(picture, label) for label, picture in pictures.items()], columns)
