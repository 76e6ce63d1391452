"""`show`, `pet`, `say`, `log` and `achievements`."""

import time

import click

from rebuddy.art.frame import Frame, lines
from rebuddy.base import clock
from rebuddy.base.text import wrap
from rebuddy.cli.cards import show_active
from rebuddy.cli.screen import Screen, json_option
from rebuddy.state import collection
from rebuddy.state.store import LOG_LIMIT, Store

LINES_SHOWN = 20


@click.command("show")
@json_option
@click.pass_obj
def show_command(screen: Screen, as_json: bool) -> None:
    """Show your pet's card."""
    show_active(screen, as_json)


@click.command("pet")
@click.pass_obj
def pet_command(screen: Screen) -> None:
    """Pet it."""
    from rebuddy.state import care

    _answer(screen, "petted", care.pet(screen.window, screen.model_voice("")))


@click.command("say", context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.pass_obj
def say_command(screen: Screen, words: tuple[str, ...]) -> None:
    """Talk to it. Your words are not stored."""
    from rebuddy.state import care

    text = " ".join(words)
    _answer(screen, "speaking", care.say(text, screen.window, screen.model_voice(text)))


def _answer(screen: Screen, pose: str, said: str | None) -> None:
    from rebuddy.life.window import Moment
    from rebuddy.live import stage
    from rebuddy.live.view import View
    from rebuddy.state.looks import figure_of

    companion, settings = collection.current(), screen.settings
    if not screen.is_client:  # there, the pet itself is on the screen
        moment = Moment(pose, said, is_faded=False, until=None)
        view = View(companion.name, figure_of(companion, settings), moment, settings)
        screen.show(stage.picture(view, 2, min(screen.columns, 50), rows=8))
    if said is None:
        state, verb = ("muted", "unmute") if settings.visible else ("off", "on")
        screen.say(
            f"{companion.name} noticed, but is {state}; `rebuddy {verb}` undoes that.", "dim"
        )
    elif screen.is_client:
        screen.say(f"{companion.name} {'leans in' if pose == 'petted' else 'heard you'}.", "dim")


@click.command("log")
@click.option(
    "--last",
    "-n",
    type=click.IntRange(1, LOG_LIMIT, clamp=True),
    metavar="N",
    help=f"How many lines; by default {LINES_SHOWN}, and all of them as JSON.",
)
@json_option
@click.pass_obj
def log_command(screen: Screen, last: int | None, as_json: bool) -> None:
    """Show what it saw and what it said."""
    with Store() as store:
        companion = collection.active(store)
        entries = store.log(companion.uid, last or (LOG_LIMIT if as_json else LINES_SHOWN))
    if as_json:
        screen.json([vars(entry) for entry in entries])
        return
    if not entries:
        screen.say(f"{companion.name} has seen nothing yet.")
    for entry in entries:
        when = time.strftime("%d %b %H:%M", clock.local(entry.at))
        note = f" ({entry.note})" if entry.note else ""
        said = wrap(entry.said or "", max(8, (screen.known_columns or 200) - 4))
        heading: Frame = [[(f"{when}  ", "dim"), (entry.kind, "bold"), (note, "dim")]]
        screen.show(heading + lines(*(f"    {line}" for line in said), style="italic"))


@click.command("achievements")
@json_option
@click.pass_obj
def achievements_command(screen: Screen, as_json: bool) -> None:
    """Show what it has won, and what is still to win."""
    from rebuddy.art.palette import RARITY_COLOURS
    from rebuddy.life.achievements import catalogue, tallies

    companion = collection.current()
    won, reached = companion.progress.achievements, tallies(companion.progress)
    known = [each for each in catalogue() if each.id in won or not each.is_secret]
    if as_json:
        screen.json(
            [
                {"id": a.id, "title": a.title, "description": a.description, "secret": a.is_secret}
                | {"unlockedAt": won.get(a.id)}
                for a in known
            ]
        )
        return
    screen.say(f"{companion.name} has won {len(won)} of {len(catalogue())}.", "bold")
    for each in sorted(known, key=lambda each: each.id not in won):
        if each.id in won:
            mark, style, far = "★", RARITY_COLOURS["legendary"], ""
        else:
            mark, style, far = "·", "", f" {reached.get(each.tally, 0):,}/{each.goal:,}"
        screen.show([[(f"{mark} {each.title:23}", style), (each.description, ""), (far, "dim")]])
    if secret := len(catalogue()) - len(known):
        screen.say(f"And {secret} that it is keeping to itself.", "dim")
