import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rebuddy.base import jsonc

TOKENS = '{ "url" : "http://a/*b*/\\"//" , "list" : [ 1 , { } , [ ] ] , "empty" : { } }'.split()  # noqa: SIM905
GAPS = ["", " ", "\n  ", "\r\n\t", ' // say "hi", }\n', "/* a, */", "\n/* b\n// c */ ", "//\r\n"]
texts = st.lists(st.sampled_from(GAPS), min_size=len(TOKENS), max_size=len(TOKENS)).map(
    lambda gaps: "".join(gap + token for gap, token in zip(gaps, TOKENS, strict=True))
)


def comments(text):
    return [text.count(words) for words in ('// say "hi", }', "/* a, */", "/* b\n// c */")]


def holder(value, keys):
    return holder(value[keys[0]], keys[1:]) if keys[1:] else value


@given(texts, st.sampled_from([["new"], ["empty", "new"], ["list", 3], ["list", 2, 0]]))
def test_adding_changes_one_value_and_keeps_the_comments(text, keys):
    wanted, after = json.loads("".join(TOKENS)), jsonc.add(text, keys, {"a": [1]})
    place = holder(wanted, keys)
    place.append({"a": [1]}) if isinstance(place, list) else place.update(new={"a": [1]})
    assert json.loads(jsonc.blanked(after)) == wanted and comments(after) == comments(text)


@given(texts, st.sampled_from([["url"], ["list"], ["empty"], ["list", 0], ["list", 1]]))
def test_deleting_changes_one_value_and_keeps_the_comments(text, keys):
    wanted, after = json.loads("".join(TOKENS)), jsonc.delete(text, keys)
    del holder(wanted, keys)[keys[-1]]
    assert json.loads(jsonc.blanked(after)) == wanted and comments(after) == comments(text)


def test_a_comment_stays_beside_its_member():
    text = '{\n  // First.\n  "a": 1 // One.\n}\n'
    after = jsonc.add(text, ["b"], [2])
    assert after == '{\n  // First.\n  "a": 1, // One.\n  "b": [\n    2\n  ]\n}\n'
    assert jsonc.delete(after, ["b"]) == text


@pytest.mark.parametrize("space", ["\u3000", "\xa0", "\f"])
def test_a_comment_may_hold_any_kind_of_space(space):
    assert json.loads(jsonc.blanked(f'// a{space}b\n{{"a": /*{space}*/ 1}}')) == {"a": 1}


@pytest.mark.parametrize("piece", [" ", "/* ", '"\\'])
def test_a_long_unfinished_text_is_left_as_it_is(piece):
    assert jsonc.blanked(piece * 10**6) == piece * 10**6
