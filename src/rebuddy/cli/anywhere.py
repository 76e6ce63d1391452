"""`watch` and `face`, and the help for `statusline` and `hook`."""

import click

from rebuddy.art.frame import plain
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.screen import Screen
from rebuddy.state import collection


@click.command("watch")
@click.pass_obj
def watch_command(screen: Screen) -> None:
    """Keep the living pet in this terminal; q leaves.

    \b
    Example, for a pane of its own in tmux:
      tmux split-window -d -l 8 'rebuddy watch'
    """
    from rebuddy.live.watch import watch

    collection.current()
    if not screen.can_ask:
        raise RebuddyError("`watch` needs a terminal; `rebuddy face` gives one line without.")
    watch(screen.render)


@click.command("face")
@click.option("--tmux", is_flag=True, help="Colour it with tmux's own markup.")
@click.option("--width", type=click.IntRange(1, 500), default=60, help="The most columns to use.")
@click.pass_obj
def face_command(screen: Screen, tmux: bool, width: int) -> None:
    """Print one line for tmux or a shell prompt.

    It prints nothing where there is no pet, or it is off.

    \b
    Examples:
      tmux set -g status-right '#(rebuddy face --tmux --width 40)'
      PS1='$(rebuddy face) \\w \\$ '
    """
    from rebuddy.live import stage
    from rebuddy.live.view import current_view

    if not (view := current_view(None)):
        return
    row = stage.line(view, min(width, screen.known_columns or width))
    if tmux:
        text = plain([row]).replace("#", "##")
        screen.verbatim(f"#[fg={view.figure.colour}]{text}#[default]")
    else:
        screen.show([row])


# __main__ sends these two to live/ without loading click. Only other arguments arrive here.
_ANY_ARGUMENTS = {"ignore_unknown_options": True, "allow_extra_args": True}


@click.command("statusline", context_settings=_ANY_ARGUMENTS)
@click.option("--face", is_flag=True, help="One line, as a widget in another status line tool.")
@click.option("--chain", metavar="COMMAND", help="Also run this status line, on the same input.")
def statusline_command(face: bool, chain: str | None) -> None:
    """Draw the pet, given a status line's JSON on stdin."""
    from rebuddy.live.statusline import statusline

    statusline(chain, face)


@click.command("hook", context_settings=_ANY_ARGUMENTS)
def hook_command() -> None:
    """Take one event, given a hook's JSON on stdin."""
    from rebuddy.cli.slash import as_text
    from rebuddy.live.hook import hook

    hook((), as_text)
