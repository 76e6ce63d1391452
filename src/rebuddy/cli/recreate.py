"""Recreate a pet from its description, and choose the body that it borrows."""

import click

from rebuddy.art.pack import species_name
from rebuddy.base.errors import RebuddyError, choose
from rebuddy.cli.arrivals import receive
from rebuddy.cli.cards import show_card
from rebuddy.cli.screen import Screen, json_option
from rebuddy.pet.traits import RARITIES, STATS
from rebuddy.share.arrival import Arrival
from rebuddy.share.bodies import typical_stats
from rebuddy.share.entries import parse_entry
from rebuddy.share.sources import check_drawn
from rebuddy.state import collection
from rebuddy.state.looks import borrowed_body, known_species
from rebuddy.state.store import Store


@click.command("adopt")
@click.argument("name")
@click.option("--species", "-s", required=True, help="Any that `rebuddy art` lists.")
@click.option(
    "--personality", "-p", metavar="TEXT", help="A sentence or two; else one is invented."
)
@click.option("--rarity", "-r", default="rare", show_default=True, help="From common to legendary.")
@click.option("--eye", default="dot", show_default=True, help="A glyph or its word.")
@click.option("--hat", default="none", show_default=True, help="Such as beanie or crown.")
@click.option("--shiny", is_flag=True, help="Make it shimmer.")
@click.option("--stat", "stats", multiple=True, metavar="STAT=N", help="From 0 to 100; repeatable.")
@click.option("--look", metavar="SPECIES", help="The body to borrow, for a species with no art.")
@json_option
@click.pass_obj
def adopt_command(
    screen: Screen,
    /,
    name: str,
    species: str,
    rarity: str,
    stats: tuple[str, ...],
    as_json: bool,
    **traits: str | bool | None,
) -> None:
    """Recreate a pet of any species from its description.

    Stats that you leave out suit the rarity. Earlier pets stay in the collection.

    \b
    Examples:
      rebuddy adopt Tusk --species mammoth --personality "Never forgets a bug."
      rebuddy adopt Finn --species narwhal --look axolotl --hat beanie --stat snark=90
    """
    if not name.strip():
        raise RebuddyError("The name is empty; give the pet one.")
    rarity, given = choose("rarity", rarity, RARITIES), dict(map(_parse_stat, stats))
    design = {
        "name": name,
        "species": species_name(species),
        "rarity": rarity,
        "stats": typical_stats(rarity, " ".join(name.casefold().split())) | given,
    }
    companion = check_drawn(parse_entry(design | traits))
    arrival = Arrival(companion, may_have_seed=len(given) == len(STATS))
    (adopted,) = receive(screen, [arrival], activate=True, as_json=as_json)
    if companion.look and companion.look != adopted.look:
        with Store(write=True) as store:
            store.save(adopted := collection.active(store).replace(look=companion.look))
    show_card(screen, adopted, as_json)


@click.command("look")
@click.argument("species", required=False)
@json_option
@click.pass_obj
def look_command(screen: Screen, species: str | None, as_json: bool) -> None:
    """Change whose body the active pet borrows.

    Its species, stats and progress stay as they are. Name its own species to go back.

    \b
    Examples:
      rebuddy look
      rebuddy look dragon
    """
    known = known_species()
    with Store(write=bool(species)) as store:
        companion = collection.active(store)
        own = companion.pet.species
        usual = None if species_name(own) in known else borrowed_body(own)
        if species:
            species = species_name(species)
            is_own = species == species_name(own)
            companion = companion.replace(
                look=usual if is_own else choose("species", species, known)
            )
            store.save(companion)
    if as_json:
        screen.json(companion.to_json() | {"look": companion.look})
    elif species:
        show_card(screen, companion)
    else:
        look = companion.look or usual
        body = f"borrows the body of the {look}" if look else "is in its own body"
        screen.say(f"{companion.name} the {own} {body}.")
        screen.say(f"`rebuddy look SPECIES` takes any of: {', '.join(known)}.")


def _parse_stat(word: str) -> tuple[str, int]:
    stat, _, value = word.partition("=")
    if not (value.strip().isdecimal() and len(value) < 9):
        raise RebuddyError(f"--stat {word[:40]} needs a number from 0 to 100, as in SNARK=90.")
    return choose("stat", stat, STATS), int(value)
