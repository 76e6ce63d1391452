"""Our entries in the `hooks` object of a JSON file, which Codex and Gemini CLI lay out alike."""

import json
import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rebuddy.base import jsonc
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import parse_object
from rebuddy.hosts import powershell
from rebuddy.hosts.hook_events import HOST_PID


def command_line(argv: list[str], host: str, windows: bool = os.name == "nt") -> str:
    """It is silent and succeeds even if rebuddy is gone. On Windows both hosts use PowerShell."""
    if windows:
        words = " ".join(map(powershell.quote, argv))
        return f"try {{ & {words} hook --host {host} --detach 2>$null }} catch {{}}; exit 0"
    return f"{HOST_PID}=$PPID {shlex.join(argv)} hook --host {host} --detach 2>/dev/null || exit 0"


@dataclass(frozen=True)
class HookList:
    host: str
    events: Mapping[str, str | None]  # with each one's matcher
    fields: Mapping[str, object]  # of each hook, besides its command
    allows_comments: bool = False

    def add(self, text: str | None, argv: list[str], source: str) -> str:
        groups = self._groups(argv)
        if not (text and text.lstrip("\ufeff").strip()):
            hooks = {event: [group] for event, group in groups.items()}
            return json.dumps({"hooks": hooks}, indent=2, ensure_ascii=False) + "\n"
        found = self.parse(text, source).get("hooks", {})
        if not (isinstance(found, dict) and all(type(found.get(e, [])) is list for e in groups)):
            raise RebuddyError(
                f"The hooks in {source} should be an object of lists; mend them and try again."
            )
        for event, group in groups.items():
            text = jsonc.add(text, ["hooks", event, len(found.get(event, []))], group)
        return text

    def remove(self, text: str, original: str | None, source: str) -> str | None:
        if f" hook --host {self.host} --detach " not in text:
            return text  # so a damaged file without us is no obstacle
        before = self.parse(original or "", source)
        if not (places := self.places(text, source)):
            return text
        for event, group, index in reversed(places):
            keys: list[str | int] = ["hooks", event, group, "hooks", index]
            hooks = self.parse(text, source)["hooks"]
            if len(hooks[event][group]["hooks"]) == 1:
                keys = keys[:3]
                if len(hooks[event]) == 1 and event not in (before.get("hooks") or {}):
                    keys = keys[:1] if len(hooks) == 1 and "hooks" not in before else keys[:2]
            text = jsonc.delete(text, keys)
        return None if original is None and "".join(text.split()) == "{}" else text

    def describe(self, argv: list[str]) -> list[str]:
        return [f"+ hooks: {', '.join(self.events)}", f"+ each runs: {self._command(argv)}"]

    def is_in(self, text: str, argv: list[str], source: str) -> bool:
        places = self.places(text, source)
        hooks = self.parse(text, source).get("hooks", {})
        found = [(event, hooks[event][group]["hooks"][i]["command"]) for event, group, i in places]
        return sorted(found) == sorted((event, self._command(argv)) for event in self.events)

    def places(self, text: str, source: str) -> list[tuple[str, int, int]]:
        """Of each hook of ours: its event, the place of its group, and its place in that."""
        line = re.escape(command_line(["PYTHON", "-I", "-S", "SCRIPT"], self.host))
        ours = re.compile(line.replace("PYTHON", ".+").replace("SCRIPT", r".+run\.py'?"))
        hooks = self.parse(text, source).get("hooks")
        return [
            (event, at, index)
            for event in (hooks if isinstance(hooks, dict) else ())
            for at, group in _objects(hooks, event)
            for index, hook in _objects(group, "hooks")
            if ours.fullmatch(str(hook.get("command")))
        ]

    def _groups(self, argv: list[str]) -> dict[str, object]:
        hooks = {"hooks": [{"type": "command", "command": self._command(argv), **self.fields}]}
        return {e: ({"matcher": m} if m else {}) | hooks for e, m in self.events.items()}

    def _command(self, argv: list[str]) -> str:
        return command_line(argv, self.host)

    def parse(self, text: str, source: str) -> dict[str, Any]:
        text = text.removeprefix("\ufeff")
        if not text.strip():
            return {}
        plain = jsonc.blanked(text) if self.allows_comments else text
        return parse_object(plain if plain.strip() else text, source)


def _objects(parent: Any, key: str) -> list[tuple[int, dict[str, Any]]]:
    items = parent[key] if isinstance(parent.get(key), list) else []
    return [(at, item) for at, item in enumerate(items) if isinstance(item, dict)]
