import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw, ImageSequence

from rebuddy.app.figures import figure, known_species
from rebuddy.base.animation import Animation
from rebuddy.base.frame import lines, plain
from rebuddy.base.text import clean
from rebuddy.pet.progress import PATHS
from rebuddy.render import raster
from rebuddy.render.cell_grid import CELL_HEIGHT, CELL_WIDTH, MARGIN
from rebuddy.render.raster import SCALE
from rebuddy.render.svg import svg
from rebuddy.render.themes import THEMES
from rebuddy.sprites.card import card
from rebuddy.sprites.figure import animated_sprite
from rebuddy.sprites.showcase import line_up
from rebuddy.sprites.text.poses import POSES
from support import npm
from support.cli import adopt
from support.pictures import save_picture

HOSTILE = "</text><script>&"


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(raster, "SYSTEM", ("no-such-font.ttf",))


def words_in(path):
    return "".join(ElementTree.parse(path).getroot().itertext())


def is_sealed(path):
    """Whether a flood fill from outside the border leaves the inside unfilled."""
    image = Image.open(path).convert("L")
    image = image.resize((image.width // 2, image.height // 2), Image.Resampling.BOX)
    ground = image.getpixel((0, 0))
    image = image.point(lambda level: 255 * (abs(level - ground) > 25))
    inside = (28, image.height // 2)
    assert image.getpixel(inside) == 0
    ImageDraw.floodfill(image, (0, 0), 128)
    return image.getpixel(inside) == 0


@pytest.mark.parametrize("file", ["a.png", "a.GIF"])
@pytest.mark.parametrize("theme", THEMES)
def test_the_cards_border_is_unbroken(rebuddy, file, theme):
    adopt("小鸭🦆")
    assert rebuddy("card", "--out", file, "--theme", theme).code == 0
    image = Image.open(file).convert("L")
    ground = image.getpixel((0, 0))
    assert (ground > 128) == (theme == "light")
    inset, corner = (2 * MARGIN + CELL_WIDTH) * SCALE // 2, (MARGIN + CELL_HEIGHT) * SCALE
    for x in (inset, image.width - inset):
        side = [image.getpixel((x, y)) for y in range(corner, image.height - corner)]
        assert min(abs(level - ground) for level in side) > 60


@pytest.mark.parametrize("glyphs", ["╭─╮│╰╯", "┌─┐│└┘", "╔═╗║╚╝", "┏━┓┃┗┛", "▛▀▜█▙▟", "+-+|++"])
def test_box_drawing_glyphs_leave_no_gaps(glyphs):
    a, rule, b, side, c, d = glyphs
    frame = lines(a + rule * 3 + b, f"{side}   {side}", c + rule * 3 + d)
    save_picture([(frame, 500)], "box.png", "A box")
    assert is_sealed("box.png") is not glyphs.isascii()


def test_a_gif_of_text_art_loops_for_one_idle_period(rebuddy):
    companion = adopt()
    rebuddy("config", "style", "text")
    rebuddy("card", "--out", "a.gif")
    rebuddy("card", "--out", "a.png")
    with Image.open("a.gif") as gif:
        assert gif.info["loop"] == 0
        steps = [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    assert sum(ms for _, ms in steps) == animated_sprite(figure(companion.pet)).duration
    assert ImageChops.difference(steps[0][0], steps[1][0]).getbbox()
    assert steps[0][0].size == Image.open("a.png").size


def test_the_shipped_font_has_every_glyph_that_we_draw(no_system_fonts):
    companion = adopt("Žofia Ωμέγα Ёж Việt")
    frames = [card(figure(replace(companion.pet, shiny=True)), companion, remark="Hm…")]
    for place, pet in enumerate(line_up(known_species())):
        drawn = figure(pet, stage=place % 3 + 1, path=PATHS[place % len(PATHS)])
        frames += [frame for pose in POSES for frame, _ in animated_sprite(drawn, pose)]
    glyphs = "".join(sorted(set("".join(map(plain, frames))) - {"\n"}))
    assert save_picture([(lines(glyphs), 500)], "all.png", "All") == []


def test_cjk_is_drawn_with_a_system_font():
    if sys.platform == "linux" and not any(Path("/usr/share/fonts").rglob("NotoSansCJK*")):
        npm.missing("fonts-noto-cjk")
    if sys.platform == "win32" and not Path("C:/Windows/Fonts/msyh.ttc").exists():
        npm.missing("the fonts of Windows, which Wine lacks")
    for name, text in {"a.png": "小", "b.png": "鸭"}.items():
        assert save_picture([(lines(text), 500)], name, "") == []
    assert Path("a.png").read_bytes() != Path("b.png").read_bytes()  # not the same empty box


def test_a_missing_font_is_reported(rebuddy, no_system_fonts):
    adopt("小鸭🦆")
    result = rebuddy("card", "--out", "a.png")
    assert result.code == 0
    assert "No font was found for 小 鸭 🦆" in result.err
    assert rebuddy("card", "--out", "a.svg").err == ""


def test_the_svg_is_self_contained_and_escapes_the_name(rebuddy):
    adopt(HOSTILE)
    rebuddy("card", "--out", "a.svg")
    elements = list(ElementTree.parse("a.svg").iter())
    tags = {element.tag.partition("}")[2] for element in elements}
    assert tags == {"svg", "title", "style", "rect", "g", "text", "path"}
    assert HOSTILE in [element.text for element in elements]
    assert not any(word in Path("a.svg").read_text("utf-8") for word in ("href", "url(", "@import"))


@given(st.text(max_size=30).map(clean))
def test_any_text_makes_well_formed_svg(text):
    root = ElementTree.fromstring(svg(Animation.of([(lines(text), 500)]), THEMES["dark"], text))
    assert (root[0].text or "") == text


def test_the_sheet_needs_no_pet_and_names_every_species(rebuddy):
    assert rebuddy("card", "--sheet", "--out", "all.svg").code == 0
    assert all(species in words_in("all.svg") for species in known_species())


def test_a_pet_is_chosen_by_name(rebuddy):
    adopt("Pip")
    adopt("Moss", seed=1)
    assert "Moss" in rebuddy("card").out
    assert "Pip" in rebuddy("card", "pip").out
    rebuddy("card", "pip", "--out", "~/pictures/a.svg")
    assert "Pip" in words_in("pictures/a.svg")


def test_card_errors_are_explained_and_write_no_file(rebuddy):
    assert "no pet yet" in rebuddy("card", "--out", "a.svg").refusal
    adopt()
    assert ".svg, .png or .gif" in rebuddy("card", "--out", "a.jpg").refusal
    assert "did you mean Pip" in rebuddy("card", "Pipp", "--out", "a.svg").refusal
    Path("folder.svg").mkdir()
    assert "is not a file" in rebuddy("card", "--out", "folder.svg").refusal
    assert rebuddy("card", "--sheet").code == 2
    assert not list(Path().glob("a.*"))
