"""Say what somebody probably meant by a command line that does not parse."""

from collections.abc import Iterable, Sequence

import click

from rebuddy.base.errors import unknown

_REMOVE = "`rebuddy uninstall` leaves the client, and `rebuddy release NAME` lets a pet go."
_UPGRADE = "get the new version as you got this one, and the next command renews the rest."
# Words that people try, where the nearest spelling is no help.
REMEDIES = {
    **dict.fromkeys(("remove", "delete"), _REMOVE),
    **dict.fromkeys(("update", "upgrade"), _UPGRADE),
    "reroll": "`rebuddy hatch` gives a random pet, and `rebuddy forge WISH` one that you choose.",
    "hide": "did you mean off?",
    "version": "did you mean --version?",
}
QUESTION_WORDS = ("are", "is", "did", "do", "have", "how", "what", "who", "tell")


def unknown_verb(args: Sequence[str], verbs: Iterable[str]) -> str:
    error = str(unknown("command", args[0], verbs, "`rebuddy help all` lists them."))
    remedy = REMEDIES.get(args[0].lower())
    first, _, rest = " ".join(args).lower().partition(" ")
    if first in QUESTION_WORDS and rest:
        remedy = "to talk to your pet, put `say` before your words."
    return f"{error.rpartition('; ')[0]}; {remedy}" if remedy else error


def usage_cause(error: click.ClickException) -> str:
    """Click's message, and the option that a stray word such as `codex` belongs to."""
    cause = error.format_message()
    ctx = error.ctx if isinstance(error, click.UsageError) else None
    for param in ctx.command.params if ctx and "extra argument" in cause else ():
        for choice in param.type.choices if isinstance(param.type, click.Choice) else ():
            if cause.lower().endswith(f"({choice})"):
                return f"{cause}; did you mean {param.opts[0]} {choice}?"
    return cause if cause.endswith((".", "?")) else f"{cause}."
