"""Where a command's output goes, and how it asks: a terminal, a pipe, or the client."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import click

from rebuddy.art.ansi import ansi
from rebuddy.art.frame import Frame, crop, lines, plain
from rebuddy.base.dice import Dice
from rebuddy.base.errors import RebuddyError
from rebuddy.base.text import clean, wrap
from rebuddy.state.settings import Settings, load_leniently

if TYPE_CHECKING:
    from rebuddy.life.prompts import Request
    from rebuddy.state.model_voice import ModelVoice

UNKNOWN_WIDTH = 40  # a card's: safe wherever output with no terminal ends up


class Screen:
    """Commands print only through this, so that each also works as `/buddy VERB`."""

    is_client = False
    window: str | None = None  # the client window that the command was typed in
    has_model = False  # whether the client will make a model request for us

    @property
    def is_terminal(self) -> bool:
        return sys.stdout.isatty()

    @property
    def can_ask(self) -> bool:
        return self.is_terminal and sys.stdin.isatty()

    @cached_property
    def known_columns(self) -> int | None:
        given = os.environ.get("COLUMNS", "")
        if given.isdecimal() and int(given):
            return int(given)
        return (os.get_terminal_size().columns or None) if self.is_terminal else None

    @property
    def columns(self) -> int:
        """The width to lay pictures out for."""
        return self.known_columns or UNKNOWN_WIDTH

    @cached_property
    def settings(self) -> Settings:
        self.settings, faults = load_leniently()  # set first: a warning may be drawn with them
        for fault in faults:
            self.warn(f"{fault} Until then, a default is used.")
        return self.settings

    @cached_property
    def dice(self) -> Dice:
        return Dice(int.from_bytes(os.urandom(4)))

    def model_voice(self, work: str) -> ModelVoice | None:
        return None

    def ask_model(self, request: Request) -> str | None:
        from rebuddy.state.headless import ask_claude

        return ask_claude(request)

    def show(self, frame: Frame) -> None:
        """Draw a picture or table. Rows are cropped to the width, where that is known."""
        if self.known_columns:
            frame = [crop(row, self.known_columns) for row in frame]
        self.write(frame)

    def say(self, text: str = "", style: str = "") -> None:
        """One paragraph, wrapped where the width is known."""
        text = clean(text)
        rows = wrap(text, min(self.known_columns, 100)) if self.known_columns else [text]
        self.write(lines(*rows or [""], style=style))

    def verbatim(self, text: str) -> None:
        """Text to be copied, such as a code or a command: never wrapped or cropped."""
        self.write(lines(*text.splitlines()))

    def warn(self, text: str) -> None:
        click.echo(clean(text), err=True)

    def json(self, value: object) -> None:
        import json

        text = json.dumps(value, ensure_ascii=False, indent=2)
        click.echo(text.encode("utf-8", "backslashreplace").decode())

    def write(self, frame: Frame) -> None:
        click.echo(self.render(frame), color=True)

    def render(self, frame: Frame) -> str:
        frame = self.simplified(frame)
        wanted = self.is_terminal and os.environ.get("TERM") != "dumb"
        if os.environ.get("NO_COLOR") or not (wanted or os.environ.get("FORCE_COLOR")):
            return plain(frame)
        return ansi(frame, os.environ.get("TERM_PROGRAM") != "Apple_Terminal")

    def simplified(self, frame: Frame) -> Frame:
        if not self.settings.ascii:
            return frame
        from rebuddy.art.ascii import to_ascii

        return to_ascii(frame)

    def play(self, steps: Iterable[tuple[Frame, int]]) -> None:
        """Show each frame for its milliseconds, then wipe it. Only on a terminal."""
        if not self.is_terminal or self.settings.reduced_motion:
            return
        for frame, milliseconds in steps:
            self.show(frame)
            try:
                time.sleep(milliseconds / 1000)
            finally:
                click.echo(f"\x1b[{len(frame)}F\x1b[J", nl=False, color=True)

    def confirm(self, question: str, yes: bool, default: bool = False) -> None:
        """Go on only with consent: `--yes`, or an answer at the terminal."""
        if yes:
            return
        if not self.can_ask:
            raise RebuddyError(f"{question} Nothing was changed; add --yes to agree.")
        if not self.offer(question, default):
            raise RebuddyError("Nothing was changed.")

    def offer(self, question: str, default: bool = True) -> bool:
        """Ask where there is someone to ask; otherwise the answer is no."""
        return self.can_ask and click.confirm(clean(question), default=default)

    def choose(self, question: str, options: Sequence[str], default: int = 0) -> int:
        """The index of the option picked by number. Check `can_ask` first."""
        self.show(lines(*(f"  {n}. {clean(text)}" for n, text in enumerate(options, 1))))
        number = click.prompt(question, type=click.IntRange(1, len(options)), default=default + 1)
        return int(number) - 1


Decorator = Callable[[Callable[..., None]], Callable[..., None]]

json_option: Decorator = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes_option: Decorator = click.option("--yes", "-y", is_flag=True, help="Agree without asking.")
# For a command that never asks, so that a script may pass --yes to all alike.
needless_yes_option: Decorator = click.option(
    "--yes", "-y", is_flag=True, hidden=True, expose_value=False
)
dry_run_option: Decorator = click.option(
    "--dry-run", is_flag=True, help="Show the change and make none."
)
