import json
import runpy
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from rebuddy.base import fastjson
from rebuddy.base.errors import unknown
from rebuddy.base.text import cells, clean, wrap

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)
WORDS = st.text("ab é小鸭🦆，✦", max_size=80).map(clean)


@given(VALUES)
def test_the_fast_codec_is_the_standard_one(value):
    assert fastjson.dumps(value) == json.dumps(value, separators=(",", ":"))
    assert fastjson.loads(json.dumps(value, indent=1).encode("utf-8-sig")) == value


@pytest.mark.parametrize("text", ["", "{", "[1,]", "1 2", '"\n"'])
def test_the_fast_codec_refuses_what_the_standard_one_does(text):
    with pytest.raises(json.JSONDecodeError):
        fastjson.loads(text)


@given(st.text(st.characters(exclude_categories=())))
def test_clean_text_is_one_harmless_line(text):
    cleaned = clean(text)
    assert cleaned.encode() is not None and clean(cleaned) == cleaned
    assert not any(c < " " or "\x7f" <= c <= "\x9f" or "\u2028" <= c <= "\u202e" for c in cleaned)


@given(WORDS)
def test_widths_agree_with_rich(text):
    assert cells(text) == cell_len(text)


@given(WORDS, st.integers(3, 30))
def test_wrapping_fits_and_loses_nothing(text, width):
    lines = wrap(text, width)
    assert all(cells(line) <= width for line in lines + wrap(text, width, 2))
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_what_does_not_fit_is_cut_at_a_word():
    assert wrap("one two three four five", 9, 2) == ["one two", "three…"]


def test_an_unknown_word_is_quoted_without_its_control_characters():
    assert "'cr[2J own'" in str(unknown("hat", "cr\x1b[2J\nown", ["crown"]))


def test_on_an_unknown_python_the_public_codec_takes_over(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 99, 0))
    codec = runpy.run_path(fastjson.__file__)
    assert "_codec" not in codec
    assert codec["dumps"](codec["loads"](b' {"a": [1, "\\u00e9"]} ')) == '{"a":[1,"\\u00e9"]}'
