"""Read a wish from plain words, such as "a shiny legendary cat in a top hat"."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rebuddy.base.errors import RebuddyError, choose, unknown
from rebuddy.pet.traits import EYE_WORDS, EYES, HATS, RARITIES, SPECIES, STATS
from rebuddy.search.wish import Wish

MAX_LENGTH = 1000
NEAR_MISS = 0.7
FILLERS = ("a", "an", "the", "me", "and", "in", "with", "wearing", "please", "hat", "eye", "eyes")
# What people say: the trait and its value.
PHRASES: dict[str, tuple[str, object]] = {
    **{word: ("species", word) for word in SPECIES},
    **{word: ("rarity", word) for word in RARITIES},
    **{word: ("hat", word) for word in HATS},
    **{word: ("eye", glyph) for word, glyph in EYE_WORDS.items()},
    **{glyph: ("eye", glyph) for glyph in EYES},
    "shiny": ("shiny", True),
    **{f"{no} shiny": ("shiny", False) for no in ("not", "non", "no")},
    **{f"{no} hat": ("hat", "none") for no in ("no", "without", "without a")},
    "top hat": ("hat", "tophat"),
    "tiny duck": ("hat", "tinyduck"),
    "bunny": ("species", "rabbit"),
    **{f"{how}{stat.lower()}": ("peak", stat) for stat in STATS for how in ("", "peak ", "high ")},
    **{f"{how} {stat.lower()}": ("dump", stat) for stat in STATS for how in ("dump", "low")},
}
_LONGEST_FIRST = "|".join(map(re.escape, sorted(PHRASES, key=len, reverse=True)))
_PART = re.compile(
    rf"(?:(?P<stat>\w+) ?>?= ?(?P<least>\d{{1,9}})|(?P<phrase>{_LONGEST_FIRST})(?:e?s)?|\S+)(?!\S)"
)


def with_words(wish: Wish, text: str) -> Wish:
    """The wish, narrowed by the words. `wisdom=80` is a minimum."""
    if len(text) > MAX_LENGTH:
        raise RebuddyError(f"A wish has at most {MAX_LENGTH} characters; shorten it.")
    for part in _parts(text):
        if part["stat"]:
            stat = choose("stat", part["stat"], STATS)
            least = max(int(part["least"]), wish.minimums.get(stat, 0))
            minimums = wish.minimums | {stat: least}
            wish = replace(wish, minimums={s: minimums[s] for s in STATS if minimums.get(s)})
        elif part["phrase"]:
            wish = _with_trait(wish, *PHRASES[part["phrase"]])
        else:
            raise _unknown_word(part[0])
    return wish


def is_wish(text: str) -> bool:
    parts = list(_parts(text[:MAX_LENGTH]))
    return bool(parts) and all(part["stat"] or part["phrase"] for part in parts)


def _parts(text: str) -> Iterator[re.Match[str]]:
    words = re.sub(r"[-_,.!]", " ", text.lower()).split()
    return (part for part in _PART.finditer(" ".join(words)) if part[0] not in FILLERS)


def _with_trait(wish: Wish, trait: str, value: Any) -> Wish:
    if (other := getattr(wish, trait)) not in (None, value):
        both = "shiny and not shiny" if trait == "shiny" else f"{other} and {value} as its {trait}"
        raise RebuddyError(f"The wish has both {both}; keep one.")
    return replace(wish, **{trait: value})


def _unknown_word(word: str) -> RebuddyError:
    """Only a near miss gets a suggestion, since "purple" is no slip for "turtle"."""
    near = difflib.get_close_matches(word[:40], PHRASES, 1, NEAR_MISS)
    remedy = "name a species, rarity, hat, eye or stat from `rebuddy wiki`."
    return unknown("word", word, near, "give a seed with --seed." if word.isdecimal() else remedy)


def split_name(text: str) -> tuple[str, str | None]:
    """The wish and the name in "a cat named Pip"."""
    wish, *name = re.split(r"(?i)\b(?:named|called) ", text, maxsplit=1)
    return wish, name[0] if name else None
