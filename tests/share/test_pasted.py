import json
import textwrap

import pyperclip
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rebuddy.base.errors import RebuddyError
from rebuddy.share import pasted
from rebuddy.share.pasted import read_pasted
from support.saves import OWL

PET = OWL | {"name": "Sir Hoot", "personality": 'Says "who?" at every `git blame`, and waits. ' * 3}
PET["personality"] = PET["personality"].strip()
LINE = json.dumps(PET, ensure_ascii=False)
CODE = "rb1_AbC-d_9"


@pytest.fixture
def paste(monkeypatch):
    def read(text):
        monkeypatch.setattr(pyperclip, "paste", lambda: text)
        return read_pasted(None, clipboard=True)

    return read


@pytest.mark.parametrize(
    "form",
    [
        "  %s \r\n\r\n",
        "\ufeff%s",
        "```\n%s\n```",
        "```JSON\r\n%s\r\n```\r\n",
        "~~~bash\n%s\n~~~",
        "```%s```",
        "```json\n%s",
        "Here is your pet:\n\n```json\n%s\n```\n\nEnjoy!",
        "`%s`",
        "'%s'",
    ],
)
def test_what_surrounds_the_text_is_dropped(paste, form):
    assert paste(form % CODE).text == CODE
    assert paste(form % LINE).value() == PET


@pytest.mark.parametrize(
    "form",
    ["rebuddy import %s", '$ uvx rebuddy import "%s"', "/buddy import %s", "file:///pet.html#%s"],
)
def test_a_whole_command_or_link_gives_its_code(paste, form):
    assert paste(form % CODE).text == CODE


@pytest.mark.parametrize(
    ("indent", "width"), [*((None, width) for width in (20, 33, 60, 72, 80, 120)), (2, 20), (2, 60)]
)
def test_json_survives_wrapping_by_a_terminal_or_an_editor(paste, width, indent):
    lines = json.dumps(PET, ensure_ascii=False, indent=indent).splitlines()
    at_spaces = [textwrap.fill(line, width, break_long_words=False) for line in lines]
    at_columns = [line[i : i + width] for line in lines for i in range(0, len(line), width)]
    assert paste("\n".join(at_spaces)).value() == PET
    assert paste("\n".join(at_columns)).value() == PET


def test_a_lone_break_in_a_personality_is_taken_for_a_space(paste):
    assert paste(LINE.replace("at every", "at\nevery", 1)).value() == PET


def test_broken_json_is_named_by_its_own_line(paste):
    with pytest.raises(RebuddyError, match=r"The clipboard is not valid JSON .*line 3"):
        paste('{\n "a": 1,\n "b" 2\n}').value()


def test_limits_and_encodings_are_named(home, paste, monkeypatch):
    (home / "wide.json").write_bytes(LINE.encode("utf-16"))
    assert read_pasted("wide.json").text == LINE
    (home / "wide.json").write_bytes("Zoë".encode("cp1252"))
    with pytest.raises(RebuddyError, match=r"wide\.json is not UTF-8"):
        read_pasted("wide.json")
    with pytest.raises(RebuddyError, match="nested more than"):
        paste("[" * 100_000).value()
    with pytest.raises(RebuddyError, match="clipboard is empty"):
        paste(" \n")
    with pytest.raises(RebuddyError, match="over the limit of 32 MB"):
        paste("x" * (pasted.MAX_BYTES + 1))


def test_no_clipboard_says_what_to_do(monkeypatch):
    def fail():
        raise pyperclip.PyperclipException

    monkeypatch.setattr(pyperclip, "paste", fail)
    with pytest.raises(RebuddyError, match="xclip"):
        read_pasted(None, clipboard=True)


@given(st.text('{}[]"\\`~\n :,a1', max_size=40))
def test_any_text_gives_an_object_or_a_user_error(text):
    try:
        assert isinstance(read_pasted("{" + text).value(), dict)
    except RebuddyError as error:
        assert str(error).startswith("The argument")


@pytest.mark.parametrize("value", ["0,", "[[[]]],"])
def test_too_many_values_are_refused_before_parsing(paste, value):
    broken = "[" + value * (pasted.MAX_VALUES // len(value) * 2)
    with pytest.raises(RebuddyError, match="more than 2,000,000 values"):
        paste(broken).value()
