"""`card`: show a pet's card, or save it as a picture."""

import click

from rebuddy.base import clock, paths
from rebuddy.cli.cards import show_card
from rebuddy.cli.completion import pet_names
from rebuddy.cli.screen import Screen
from rebuddy.pet.companion import Companion
from rebuddy.share.pictures.themes import THEMES
from rebuddy.state import collection
from rebuddy.state.looks import figure_of, known_species
from rebuddy.state.store import Store


@click.command("card")
@click.argument("name", required=False, shell_complete=pet_names)
@click.option("--out", "-o", metavar="FILE", help="The picture to write: .svg, .png or .gif.")
@click.option(
    "--theme",
    type=click.Choice(list(THEMES), case_sensitive=False),
    default="dark",
    show_default=True,
    help="The picture's background.",
)
@click.option("--sheet", is_flag=True, help="Draw every species in place of one pet.")
@click.pass_obj
def card_command(
    screen: Screen, name: str | None, out: str | None, theme: str, sheet: bool
) -> None:
    """Save a pet's card as an SVG, PNG or GIF.

    The SVG and the GIF are animated. Without --out, the card is shown here.

    \b
    Examples:
      rebuddy card --out pet.svg
      rebuddy card Pip --out pip.gif --theme light
      rebuddy card --sheet --out species.svg
    """
    from rebuddy.share.pictures import scenes
    from rebuddy.share.pictures.files import save_picture

    if sheet and (name or out is None):
        raise click.UsageError("--sheet takes --out FILE, and no name.")
    if out is None:
        show_card(screen, _chosen(name))
        return
    if sheet:
        title = "Every species of rebuddy pet"
        pets = scenes.line_up(known_species())
        animation = scenes.species_sheet([figure_of(pet, screen.settings) for pet in pets])
    else:
        companion = _chosen(name)
        title = f"{companion.name}, the {companion.pet.describe()}"
        companion = companion.replace(progress=companion.progress.as_of(clock.now()))
        animation = scenes.card_loop(figure_of(companion, screen.settings), companion)
    if missing := save_picture(animation, out, title, theme):
        screen.warn(
            f"No font was found for {' '.join(missing[:8])}, drawn as ?;"
            " install Noto Sans CJK or Noto Color Emoji, or save an .svg, which needs neither."
        )
    screen.say(f"Saved {paths.shown(out)}.")


def _chosen(name: str | None) -> Companion:
    with Store() as store:
        return collection.find(store.pets(), name) if name else collection.active(store)
