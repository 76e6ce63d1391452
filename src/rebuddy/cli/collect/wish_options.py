"""The words and options that describe a wish to `find` and `forge`."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

import click

from rebuddy.app.figures import known_species
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.options import completing
from rebuddy.pet.parse import species_name
from rebuddy.pet.traits import EYE_WORDS, HATS, RARITIES, SPECIES, STATS
from rebuddy.search.wish import TRAITS, make_wish
from rebuddy.search.wish_words import PHRASES, split_name, with_words


def filter_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the filters to a command, which gets them as one argument, `wish`."""

    @click.argument(
        "words",
        nargs=-1,
        metavar="[WISH]...",
        shell_complete=completing(lambda _: filter(str.isalpha, PHRASES)),
    )
    @_trait_option("species", "Such as cat; `rebuddy wiki species` has them all.", SPECIES, "-s")
    @_trait_option("rarity", f"One of {', '.join(RARITIES)}.", RARITIES, "-r")
    @_trait_option("eye", f"One of {', '.join(EYE_WORDS)}, or its glyph.", EYE_WORDS)
    @_trait_option("hat", f"One of {', '.join(HATS)}.", HATS)
    @click.option("--shiny/--no-shiny", default=None, help="Shiny, or not.")
    @_trait_option("peak", f"Its strong stat: {', '.join(STATS)}.", STATS, metavar="STAT")
    @_trait_option("dump", "The stat drawn as its weak one.", STATS, metavar="STAT")
    @click.option(
        "--min",
        "minimums",
        metavar="STAT=N",
        multiple=True,
        callback=_parse_minimums,
        help="The least value of a stat. Repeat it for others.",
    )
    @click.option("--min-total", type=int, metavar="N", help="The least sum of the five stats.")
    @functools.wraps(command)
    def with_wish(*args: Any, words: tuple[str, ...], **options: Any) -> None:
        filters = {name: options.pop(name) for name in (*TRAITS, "minimums", "min_total")}
        text = " ".join(words)
        if "name" in options and options["name"] is None:
            text, options["name"] = split_name(text)
        try:
            wish = with_words(make_wish(**filters), text)
        except RebuddyError:
            _refuse_unrolled_species(f"{text} {filters['species']}")
            raise
        command(*args, wish=wish, **options)

    return with_wish


def _trait_option(
    name: str, help: str, words: Iterable[str], *aliases: str, metavar: str | None = None
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    complete, metavar = completing(lambda _: words), metavar or name.upper()
    return click.option(f"--{name}", *aliases, metavar=metavar, help=help, shell_complete=complete)


def _parse_minimums(
    _ctx: click.Context, _param: click.Parameter, given: tuple[str, ...]
) -> dict[str, int]:
    minimums: dict[str, int] = {}
    for text in given:
        stat, _, number = text.partition("=")
        try:
            minimums[stat] = max(int(number), minimums.get(stat, int(number)))
        except ValueError:
            raise click.BadParameter(f"'{text[:40]}' is not like WISDOM=80.") from None
    return minimums


def _refuse_unrolled_species(text: str) -> None:
    for species in known_species():
        if species not in SPECIES and f" {species} " in f" {species_name(text)} ":
            option = species.replace(" ", "-")
            raise RebuddyError(
                f"No roll gives the {species}; `rebuddy adopt NAME -s {option}` adopts one."
            )
