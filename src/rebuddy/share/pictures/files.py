"""Save an animation in the format that the file's name asks for."""

import os

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import write_atomic
from rebuddy.share.pictures.layout import Animation
from rebuddy.share.pictures.svg import svg
from rebuddy.share.pictures.themes import THEMES


def save_picture(animation: Animation, path: str, title: str, theme: str = "dark") -> list[str]:
    """Write the file, and return any glyphs that no font on this machine has."""
    path = os.path.expanduser(path)
    kind = os.path.splitext(path)[1].lower()
    missing: list[str] = []
    if kind == ".svg":
        data = svg(animation, THEMES[theme], title).encode()
    elif kind in (".png", ".gif"):
        data, missing = _pixels(kind, animation, theme)
    else:
        raise RebuddyError(
            f"{paths.shown(path)} is no kind of picture that rebuddy makes;"
            " end its name in .svg, .png or .gif."
        )
    write_atomic(path, data)
    return missing


def _pixels(kind: str, animation: Animation, theme: str) -> tuple[bytes, list[str]]:
    try:
        from rebuddy.share.pictures.pixels import gif, png
    except ModuleNotFoundError:
        raise RebuddyError(
            "Pillow, which draws PNG and GIF, is not to hand here;"
            " run the same command in a shell, or save an .svg."
        ) from None
    return (png if kind == ".png" else gif)(animation, THEMES[theme])
