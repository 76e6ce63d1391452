"""`/buddy VERB`: the same commands, with the client for a screen."""

import contextlib
import io
import re
import shlex
import sys
from collections.abc import Iterable
from typing import Any

from rebuddy.art.frame import Frame, lines, plain
from rebuddy.base import fastjson
from rebuddy.base.dice import Dice
from rebuddy.cli import main
from rebuddy.cli.screen import Screen
from rebuddy.life.prompts import Request
from rebuddy.state.model_voice import PATIENCE, ModelVoice

SHELL_ONLY = ("install", "uninstall", "pick", "watch", "mcp", "statusline", "hook")
HOOK_COLUMNS = 72  # a hook is not told the width
HELP = {
    "": "its card; the first time, rescue or hatch it",
    "pet": "pet it",
    "say TEXT": "talk to it",
    "off, on": "hide it, show it",
    "mute, unmute": "silence it, let it speak",
    "rename NAME": "give it a new name",
    "log, achievements": "what it saw, what it won",
    "list, switch NAME": "your collection",
    "forge -s cat --shiny": "adopt the pet you wish for",
    "wiki me": "how rare it is",
    "config": "settings",
    "help VERB": "more on any command of `rebuddy --help`",
}


class AnswerWanted(BaseException):
    """Unwinds a command so that the mod can ask the model, then run it again with the answer."""


class ClientScreen(Screen):
    is_client = True
    is_terminal = False

    def __init__(self, request: dict[str, Any]) -> None:
        self.request = request
        self.window = request["window"]
        self.known_columns = request["columns"]
        self.has_model = "seed" in request
        if self.has_model:
            self.dice = Dice(request["seed"])  # both runs of a command must roll the same
        self.frame: Frame = []
        self.intro: list[tuple[Frame, int]] = []
        self.voice: ModelVoice | None = None

    def write(self, frame: Frame) -> None:
        self.frame += self.simplified(frame)

    def say(self, text: str = "", style: str = "") -> None:
        """Commands that a message names are given as they are typed here."""
        ours = rf"`rebuddy(?=`| (?!{'|'.join(SHELL_ONLY)}))"
        super().say(re.sub(ours, f"`/{self.request['command']}", text), style)

    def warn(self, text: str) -> None:
        self.say(text)

    def play(self, steps: Iterable[tuple[Frame, int]]) -> None:
        if not self.settings.reduced_motion:
            self.intro += [(self.simplified(frame), ms) for frame, ms in steps]

    def model_voice(self, work: str) -> ModelVoice | None:
        self.voice = ModelVoice(work) if self.has_model else None
        return self.voice

    def ask_model(self, request: Request) -> str | None:
        if not self.has_model:
            return super().ask_model(request)
        if "answer" not in self.request:
            raise AnswerWanted(vars(request) | {"timeoutMs": PATIENCE})
        answer: str | None = self.request["answer"]
        return answer


def serve_mod() -> int:
    """One request on stdin, one reply on stdout."""
    screen = ClientScreen(fastjson.loads(sys.stdin.buffer.read()))
    reply: dict[str, object]
    try:
        _run(screen)
        reply = {"frame": screen.frame, "ask": screen.voice and screen.voice.request}
    except AnswerWanted as wanted:
        reply = {"question": wanted.args[0]}
    print(fastjson.dumps(reply | {"intro": screen.intro}))
    return 0


def as_text(command: str, arguments: str, window: str) -> str:
    request = {"command": command, "args": arguments, "window": window, "columns": HOOK_COLUMNS}
    screen = ClientScreen(request)
    _run(screen)
    return plain(screen.frame)


def _run(screen: ClientScreen) -> None:
    name = f"/{screen.request['command']}"
    try:
        args = _split(screen.request["args"])
    except ValueError:
        screen.warn("A quotation mark is not closed; close it and try again.")
        return
    verb = "".join(args[:1]).lower()
    if verb in SHELL_ONLY:
        screen.warn(f"That needs a shell; run `rebuddy {verb}` there.")
    elif verb in ("help", "--help", "-h") and len(args) == 1:
        wide = max(map(len, HELP)) + 2
        screen.show([[(f"{name} {v:{wide}}", "bold"), (does, "")] for v, does in HELP.items()])
    else:
        with contextlib.redirect_stdout(io.StringIO()) as printed:  # --help and --json
            main.run(args, screen, name)
        screen.write(lines(*printed.getvalue().splitlines()))


def _split(typed: str) -> list[str]:
    """As a shell would, but words for the pet need no quoting and a backslash is itself."""
    verb, *rest = typed.split(maxsplit=1) or [""]
    if verb.lower() in ("say", "rename") and (words := "".join(rest).strip())[:1] not in "-":
        is_quoted = len(words) > 1 and words[0] == words[-1] in "\"'"
        return [verb, words[1:-1] if is_quoted else words]
    lexer = shlex.shlex(typed, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    return list(lexer)
