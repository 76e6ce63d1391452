"""`rebuddy find`: count the pets of a wish, and show the best."""

import click

from rebuddy.app.figures import figure_of
from rebuddy.base.frame import Frame, beside, grid, lines, width
from rebuddy.base.style import BOLD, DIM, PLAIN, Style
from rebuddy.base.text import wrap
from rebuddy.cli.collect.wish_options import filter_options
from rebuddy.cli.options import json_option
from rebuddy.cli.progress import searching
from rebuddy.cli.screen import Screen, subcommand
from rebuddy.pet.rolling import SEEDS
from rebuddy.search.finder import MAX_TOP, find
from rebuddy.search.odds import one_in
from rebuddy.search.wish import Wish
from rebuddy.sprites.figure import Figure, sprite


@subcommand("find")
@filter_options
@click.option(
    "--top",
    type=click.IntRange(0, MAX_TOP),
    default=6,
    metavar="N",
    help="How many of the best to show; 6 by default.",
)
@json_option
def find_command(screen: Screen, wish: Wish, top: int, as_json: bool) -> None:
    """Search every pet there is: the count, the odds and the best.

    The best have the highest stat total. Nothing is saved.

    \b
    Examples:
      rebuddy find legendary
      rebuddy find shiny wizard cat with high wisdom
      rebuddy find -r epic --min CHAOS=100 --min SNARK=70 --top 3
    """
    with searching(screen) as progress:
        found = find(wish, top, progress)
    if as_json:
        screen.json({"count": found.count, "pets": [pet.to_json() for pet in found.pets]})
        return
    verb = "matches" if found.count == 1 else "match"
    odds = one_in(found.count / SEEDS)
    screen.say(f"{found.count:,} of the {SEEDS:,} pets {verb}: {odds}.", BOLD)
    if found.pets:
        # Loading art is slow, so it is done once for each species and hat.
        samples = {(pet.species, pet.hat): pet for pet in found.pets}
        figures = {key: figure_of(pet, screen.settings) for key, pet in samples.items()}
        tiles = [_tile(screen, figures[p.species, p.hat].with_pet(p)) for p in found.pets]
        screen.show([[], *grid(tiles, screen.columns, gap=4), []])
        which = "it" if len(tiles) == 1 else "the first"
        screen.say(f"`rebuddy forge --seed {found.pets[0].seed}` adopts {which}.")


def _tile(screen: Screen, figure: Figure) -> Frame:
    pet, picture = figure.pet, sprite(figure)
    stats: Frame = [
        [(f"{stat:9} {value:3}", {pet.peak: BOLD, pet.dump: DIM}.get(stat, PLAIN))]
        for stat, value in pet.stats.items()
    ]
    seed, total = f"seed {pet.seed}", f"total {pet.total}"
    title = lines(*wrap(pet.describe(), screen.columns), style=Style(figure.colour, bold=True))
    body = beside(picture, stats, gap=1, align="bottom" if figure.pixels else "top")
    if screen.columns < width(body):
        return [*title, *picture, *stats, *lines(total, seed)]
    footer = [(f"{seed:{width(body) - len(total)}}", PLAIN), (total, BOLD)]
    return [*title, *body, footer]
