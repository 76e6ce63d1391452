import click

from rebuddy.app import collection
from rebuddy.base.errors import RebuddyError
from rebuddy.base.style import DIM
from rebuddy.cli.care.book import offer_book
from rebuddy.cli.options import json_option, pet_names
from rebuddy.cli.screen import Screen, subcommand, why_silent
from rebuddy.legacy.locate import claimed_version, located, may_be_april
from rebuddy.pet.companion import Companion


@subcommand("show")
@click.argument("name", required=False, shell_complete=pet_names)
@json_option
def show_command(screen: Screen, name: str | None, as_json: bool) -> None:
    """Show your pet's card, or that of another in your list."""
    companion = collection.current(name)
    screen.show_card(companion, as_json)
    if not (as_json or name):
        if not screen.settings.has_voice:
            screen.say(f"{companion.name} {why_silent(screen.settings)}", DIM)
        _mention_patched(screen, companion)
        if screen.is_client:
            offer_book(screen, companion)


def _mention_patched(screen: Screen, companion: Companion) -> None:
    if not any(may_be_april(claimed_version(path)) for path in located()):
        return
    # Imported here because few users have an April client, and it would add a tenth to `show`.
    from rebuddy.hosts.claude.account import read_account  # noqa: PLC0415
    from rebuddy.legacy.status import patched_pets  # noqa: PLC0415

    try:
        shown = patched_pets(read_account())
    except RebuddyError:
        return  # the card does not depend on the client's config
    for pet, client in shown:
        if not pet.is_like(companion.pet):
            screen.say(f"Claude Code {client} shows another pet: the {pet.describe()}.", DIM)
