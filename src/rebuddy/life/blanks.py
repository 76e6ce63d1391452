"""Fill the {blanks} of a remark with facts, and recognise a remark once it has been filled."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rebuddy.life.phrasebook import Facts, Phrasebook


def fill(line: str, facts: Facts, book: Phrasebook) -> str | None:
    """The finished text, or None where a blank has nothing to hold."""
    text, *pieces = line.split("{")
    for piece in pieces:
        blank, _, after = piece.partition("}")
        fact, _, form = blank.partition(":")
        value = facts.get(fact.lower())
        said = value and _say(value, form, book)
        if not said:
            return None
        text += (said[0].upper() + said[1:] if fact.istitle() else said) + after
    return text


def is_filling(text: str, line: str) -> bool:
    """Whether `text` is `line` with anything at all in its blanks."""
    start, *pieces = line.split("{")
    if not pieces:
        return text == line
    *middles, end = (piece.partition("}")[2] for piece in pieces)
    if not text.startswith(start):
        return False
    rest = text[len(start) :]
    for middle in middles:
        rest = rest.partition(middle)[2]
    return rest != end and rest.endswith(end)


def _say(value: int | str, form: str, book: Phrasebook) -> str | None:
    if not form or isinstance(value, str):
        return str(value)
    words = book.words("ordinals" if form == "nth" else "numbers")
    word = words[value - 1] if 0 < value <= len(words) else None
    if form == "nth":
        return word
    singular, has_noun, plural = form.partition("/")
    number = word or str(value)
    return f"{number} {singular if value == 1 else plural}" if has_noun else number
