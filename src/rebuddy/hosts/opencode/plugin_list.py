"""Our entry in the `plugin` list of `tui.jsonc`, without which OpenCode lets no plugin draw."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from rebuddy.base import jsonc
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import parse_object

LOADER = "rebuddy-tui.js"
ENTRY = f"./{LOADER}"
NEW_FILE = f'{{\n  "plugin": ["{ENTRY}"]\n}}\n'
# A comma that follows no member is not trailing, so it stays and is refused.
TRAILING_COMMA = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[{]\s*+,|(?P<comma>,)(?=\s*+[\]}])')
COMMA = "/*\0,*/"  # stands for a trailing comma during an edit, which keeps comments


@dataclass(frozen=True)
class PluginList:
    is_shared: bool  # the file holds something of the user's

    def add(self, text: str | None, argv: list[str], source: str) -> str:
        text = text or ""
        if not jsonc.blanked(text.removeprefix("\ufeff")).strip():
            comments = text.rstrip()
            whole = comments + "\n" * (comments[-1:] not in "\ufeff") + NEW_FILE
            return re.sub(r"\r?\n", "\r\n", whole) if "\r\n" in text else whole
        if not isinstance(plugins := parse(text, source).get("plugin", []), list):
            raise RebuddyError(f'"plugin" in {source} should be a list; mend it and try again.')
        return _edited(text, lambda plain: jsonc.add(plain, ["plugin", len(plugins)], ENTRY))

    def remove(self, text: str, original: str | None, source: str) -> str | None:
        if ENTRY not in text or not self.is_in(text, [], source):
            return text  # so a damaged file without us is no obstacle
        while ENTRY in (plugins := parse(text, source).get("plugin", [])):
            keeps_list = len(plugins) > 1 or "plugin" in parse(original or "", source)
            keys = ["plugin", plugins.index(ENTRY)] if keeps_list else ["plugin"]
            text = _edited(text, partial(jsonc.delete, keys=keys))
        return None if original is None and "".join(text.split()) == "{}" else text

    def describe(self, argv: list[str]) -> list[str]:
        return [f"+ plugin: {ENTRY}"] * self.is_shared

    def is_in(self, text: str, argv: list[str], source: str) -> bool:
        return isinstance(plugins := parse(text, source).get("plugin"), list) and ENTRY in plugins


def parse(text: str, source: str) -> dict[str, Any]:
    """As OpenCode reads it: with comments and trailing commas."""
    plain = jsonc.blanked(text.removeprefix("\ufeff"))
    return parse_object(TRAILING_COMMA.sub(lambda m: " " if m["comma"] else m[0], plain), source)


def _edited(text: str, edit: Callable[[str], str]) -> str:
    ends = [-1, *_trailing_commas(text), len(text)]
    text = edit(COMMA.join(text[start + 1 : end] for start, end in pairwise(ends)))
    # A comma comes back only where it still trails a member.
    commas = set(_trailing_commas(text.replace(COMMA, ",".ljust(len(COMMA)))))
    return re.sub(re.escape(COMMA), lambda m: "," * (m.start() in commas), text)


def _trailing_commas(text: str) -> list[int]:
    return [m.start() for m in TRAILING_COMMA.finditer(jsonc.blanked(text)) if m["comma"]]
