"""The offline voice: which remark a pet makes, and in which language."""

from __future__ import annotations

import os
from functools import cache, lru_cache

from rebuddy.life.blanks import fill, is_filling
from rebuddy.life.phrasebook import FOLDER, Phrasebook, all_hold, traits_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from rebuddy.base.dice import Dice
    from rebuddy.life.phrasebook import Facts
    from rebuddy.pet.body import Pet

DEFAULT_LANGUAGE = "en"
# In order of precedence: "hi, thanks!" is thanks, and "hey, what now?" is a question.
CUED_TOPICS = (
    "addressed-thanks", "addressed-bye", "addressed-praise", "addressed-question",
    "addressed-hello",
)  # fmt: skip
MAX_SPOKEN_NAME = 14  # a longer name would push a remark out of the bubble
CUE_REACH = 200  # characters at each end of a text that are searched for cues
_CHARACTER_WEIGHT, _OCCASION_WEIGHT, _PLAIN_WEIGHT = 6, 3, 1


def remark(
    topic: str,
    facts: Facts,
    pet: Pet,
    mood: str,
    language: str,
    recent: Sequence[str],
    dice: Dice,
) -> str:
    """What the pet says, avoiding `recent`: its last remarks, oldest first."""
    if len(str(facts.get("name", ""))) > MAX_SPOKEN_NAME:
        facts = {**facts, "name": ""}
    character = traits_of(pet)
    traits = character | {mood}
    for code in (language, DEFAULT_LANGUAGE):  # a language's file may lack a topic
        book = _book(code)
        options = [
            (_last_said(line, recent), _weight(conditions, line, character), text)
            for conditions, line in book.phrases(topic)
            if all_hold(conditions, traits, facts) and (text := fill(line, facts, book))
        ]
        if options:
            stalest = min(options)[0]
            tickets = [text for at, weight, text in options if at == stalest for _ in range(weight)]
            return dice.pick(tickets)
    raise ValueError(f"no remark on {topic!r}")


def languages() -> list[str]:
    """The code of each language that has a file."""
    names = os.listdir(os.path.join(FOLDER, "remarks"))
    return sorted(name.removesuffix(".txt") for name in names if name.endswith(".txt"))


@lru_cache(maxsize=8)
def language_code(setting: str) -> str:
    """The language meant by "Japanese", "日本語", "ja_JP.UTF-8" and the like; else English."""
    text, codes = _spaced(setting[:CUE_REACH]), languages()
    first, *others = text.split() or [DEFAULT_LANGUAGE]
    if others or first not in codes:
        # Names come before codes, for the sake of "en español".
        mentions = [
            (at, code)
            for code in codes
            for alias in _book(code).words("aliases")
            if (at := _find(alias, text)) >= 0
        ]
        if mentions:
            return min(mentions)[1]
    return first if first in codes else DEFAULT_LANGUAGE


def addressed_topic(text: str) -> str:
    """The topic that answers somebody who has spoken to the pet, in any of its languages."""
    if len(text) > 2 * CUE_REACH:
        text = f"{text[:CUE_REACH]} {text[-CUE_REACH:]}"
    text, books = _spaced(text), [_book(code) for code in languages()]
    for topic in CUED_TOPICS:
        if any(_find(cue, text) >= 0 for book in books for cue in book.words(f"cues {topic}")):
            return topic
    return "addressed"


@cache
def _book(code: str) -> Phrasebook:
    return Phrasebook("remarks", f"{code}.txt")


def _weight(conditions: list[str], line: str, character: frozenset[str]) -> int:
    if any(not character.isdisjoint(condition.split("/")) for condition in conditions):
        return _CHARACTER_WEIGHT
    return _OCCASION_WEIGHT if conditions or "{" in line else _PLAIN_WEIGHT


def _last_said(line: str, recent: Sequence[str]) -> int:
    """The line's last place in `recent`, whatever filled its blanks then, or -1."""
    if "{" not in line and line not in recent:
        return -1  # most lines, and far quicker to tell
    end = line.rpartition("}")[2]
    places = [at for at, said in enumerate(recent) if said.endswith(end) and is_filling(said, line)]
    return max(places, default=-1)


def _spaced(text: str) -> str:
    """Lower case, with a space at each side of every word and question mark."""
    marks = (c if c.isalnum() else " ? " if c in "?？¿" else " " for c in text.casefold())
    return f" {' '.join(''.join(marks).split())} "


def _find(phrase: str, spaced: str) -> int:
    """Where it stands as whole words; Chinese, Japanese and Korean may stand within a word."""
    whole = _spaced(phrase)
    return spaced.find(whole.strip() if phrase >= "\u2e80" else whole)
