"""An animation as a PNG of its first frame, or as a looping GIF.

Each different glyph is drawn once and reduced to one shared palette; frames are then only pasted
together. Reducing each whole frame's colours instead takes many times as long.
"""

import io
from collections import defaultdict
from itertools import groupby

from PIL import Image

from rebuddy.share.pictures import layout
from rebuddy.share.pictures.fonts import Fonts
from rebuddy.share.pictures.layout import Animation
from rebuddy.share.pictures.shapes import shape
from rebuddy.share.pictures.stamps import OVERHANG, SCALE, TEXT_SIZE, shape_stamp, text_stamp
from rebuddy.share.pictures.themes import Theme

Glyph = tuple[str, int, str]  # its characters, width and style

STAND_IN = "?"


def png(animation: Animation, theme: Theme) -> tuple[bytes, list[str]]:
    """The file, and the glyphs that no font had."""
    (image,), missing = _images(animation[:1], theme)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue(), missing


def gif(animation: Animation, theme: Theme) -> tuple[bytes, list[str]]:
    """The file, and the glyphs that no font had."""
    steps = [
        (frame, sum(milliseconds for _, milliseconds in same))
        for frame, same in groupby(animation, key=lambda step: step[0])
    ]
    (first, *rest), missing = _images(steps, theme)
    durations = [milliseconds for _, milliseconds in steps]
    options = {"append_images": rest, "duration": durations, "loop": 0, "optimize": False}
    first.save(file := io.BytesIO(), "GIF", save_all=True, **options)
    return file.getvalue(), missing


def _images(animation: Animation, theme: Theme) -> tuple[list[Image.Image], list[str]]:
    places: dict[Glyph, list[tuple[int, int, int]]] = defaultdict(list)
    for step, (frame, _) in enumerate(animation):
        for start, top, text, style in layout.spans(frame):
            for left, width, glyph in layout.glyphs(text, start):
                if glyph != " ":
                    places[glyph, width, style].append((step, left, top))
    stamps, missing = _stamps(list(places), theme)
    strip = _strip(stamps, theme)
    width, height = layout.size(animation)
    blank = strip.crop((0, 0, 1, 1)).resize((width * SCALE, height * SCALE))
    images = [blank.copy() for _ in animation]
    offset = 1
    for stamp, spots in zip(stamps, places.values(), strict=True):
        tile = strip.crop((0, offset, stamp.width, offset := offset + stamp.height))
        inked = stamp.getchannel("A").point([0] * 8 + [255] * 248, "1")
        for step, left, top in spots:
            images[step].paste(tile, (left * SCALE - OVERHANG, top * SCALE - OVERHANG), inked)
    return images, missing


def _stamps(glyphs: list[Glyph], theme: Theme) -> tuple[list[Image.Image], list[str]]:
    fonts = Fonts(TEXT_SIZE)
    stamps, missing = [], {}
    for glyph, width, style in glyphs:
        if found := shape(glyph):
            stamps.append(shape_stamp(found, width, theme.ink(style)))
        elif font := fonts.with_glyph(glyph):
            stamps.append(text_stamp(glyph, width, font, theme.ink(style), style))
        else:
            missing[glyph] = True
            stamps.append(text_stamp(STAND_IN, width, fonts.shipped, theme.ink(style), style))
    return stamps, list(missing)


def _strip(stamps: list[Image.Image], theme: Theme) -> Image.Image:
    """A row of bare background and then each stamp, one under another, in 256 colours."""
    width = max((stamp.width for stamp in stamps), default=1)
    strip = Image.new("RGB", (width, 1 + sum(stamp.height for stamp in stamps)), theme.background)
    offset = 1
    for stamp in stamps:
        strip.paste(stamp, (0, offset), stamp)
        offset += stamp.height
    return strip.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
