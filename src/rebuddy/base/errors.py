"""The one error that users see."""

from collections.abc import Iterable

from rebuddy.base.text import clean


class RebuddyError(Exception):
    """A problem the user can act on. Its text is one sentence: the cause, then the remedy."""


def unknown(what: str, word: object, choices: Iterable[str], otherwise: str = "") -> RebuddyError:
    """The error for a word that is not among the choices. `otherwise` replaces their list."""
    import difflib  # noqa: PLC0415 - every hook imports this module, and few meet a typo

    by_folded = {choice.casefold(): choice for choice in choices}
    typed = clean(str(word)[:40])
    close = difflib.get_close_matches(typed.casefold(), by_folded, n=1)
    otherwise = otherwise or f"choose from {', '.join(by_folded.values())}."
    remedy = f"did you mean {by_folded[close[0]]}?" if close else otherwise
    return RebuddyError(f"Unknown {what} '{typed}'; {remedy}")


def choose(what: str, word: object, choices: Iterable[str]) -> str:
    """The choice that `word` names, in any letter case."""
    by_folded = {choice.casefold(): choice for choice in choices}
    try:
        return by_folded[str(word).strip().casefold()]
    except KeyError:
        raise unknown(what, word, by_folded.values()) from None
