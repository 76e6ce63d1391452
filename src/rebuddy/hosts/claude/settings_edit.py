"""Put our commands into the client's settings, take them out, and find other tools' leftovers."""

import json
import os
import re
import shlex
from collections.abc import Iterator
from typing import Any

from rebuddy.base import jsonedit, paths
from rebuddy.base.errors import RebuddyError
from rebuddy.hosts.claude.locations import claude_dir
from rebuddy.hosts.claude.payloads import EDIT_TOOLS, SHELL_TOOLS
from rebuddy.hosts.claude.shell_lines import find_ours, hook_line, status_line, without_ours

# The end of one of the last four shows that a request for permission has been answered.
TOOLS = "|".join([*SHELL_TOOLS, *EDIT_TOOLS, "Web.*", "AskUserQuestion", "ExitPlanMode", "mcp__.*"])
MATCHERS = {
    "SessionStart": None,
    "UserPromptSubmit": None,
    "PostToolUse": TOOLS,
    "PostToolUseFailure": TOOLS,
    "PermissionRequest": None,
    "Notification": None,
    "SubagentStart": None,
    "SubagentStop": None,
    "PreCompact": None,
    "Stop": None,
    "StopFailure": None,
    "SessionEnd": None,
}

PATCHERS = re.compile(r"buddy-reroll|buddy-crack|any-buddy|buddy-patch|cc-buddy")
_PATH = re.compile(r"(?:[/~]|\$HOME|[A-Za-z]:/).*")


def add(text: str, launcher: str, commands: list[str], current: str = "{}") -> str:
    """`text` is `current` without our entries, and so without a status line that was all ours."""
    settings = _parse(text)
    line, hooks = settings.get("statusLine") or {}, settings.get("hooks") or {}
    is_sound = isinstance(line, dict) and isinstance(line.get("command", ""), str)
    if not (is_sound and isinstance(hooks, dict)) or any(
        not isinstance(hooks.get(event, []), list) for event in MATCHERS
    ):
        raise RebuddyError(
            "The statusLine or hooks in Claude Code's settings have a shape that it does not"
            " accept; mend them and try again."
        )
    wanted = dict(line or _status_line(current))
    wanted |= {"type": "command", "command": status_line(launcher, line.get("command", ""))}
    wanted.setdefault("refreshInterval", 1)
    if line:
        for key, value in wanted.items():
            if line.get(key) != value:
                text = jsonedit.put(text, ["statusLine", key], value)
    else:
        text = jsonedit.put(text, ["statusLine"], wanted)

    for event, matcher in MATCHERS.items():
        hook: dict[str, object] = {"type": "command", "command": hook_line(launcher, [])}
        if event == "UserPromptSubmit":  # the one hook whose answer is needed
            hook["command"] = hook_line(launcher, commands)
        else:
            hook["async"] = True
        group = ({"matcher": matcher} if matcher else {}) | {"hooks": [hook]}
        text = jsonedit.put(text, ["hooks", event, len(hooks.get(event, []))], group)
    return text if settings else json.dumps(_parse(text), indent=2) + "\n"  # a new file


def remove(text: str, original: str | None, installed: str | None = None) -> str:
    """Remove our entries. The texts before and after the install show what it changed."""
    before = _parse(original or "{}")
    text = _remove_status_line(text, original, installed)
    hooks = _parse(text).get("hooks")
    for event, groups in hooks.items() if isinstance(hooks, dict) else ():
        for keys, rest in reversed(_our_hooks(groups)):
            if rest:
                text = jsonedit.put(text, ["hooks", event, *keys, "command"], rest)
            else:
                text = jsonedit.delete(text, ["hooks", event, *keys])
        was_emptied = groups and not _parse(text)["hooks"][event]
        if was_emptied and event not in (before.get("hooks") or {}):
            text = jsonedit.delete(text, ["hooks", event])
    if hooks and not _parse(text)["hooks"] and "hooks" not in before:
        text = jsonedit.delete(text, ["hooks"])
    return text


def outline(text: str) -> list[str]:
    """A line for the status line and for each hook group. Other settings can hold API keys."""
    settings = _parse(text)
    hooks = settings.get("hooks")
    entries = [("statusLine", line)] if (line := settings.get("statusLine")) else []
    for event, groups in hooks.items() if isinstance(hooks, dict) else ():
        entries += [(f"hooks.{event}", g) for g in (groups if isinstance(groups, list) else ())]
    return [f" {place}: {json.dumps(value, ensure_ascii=False)}" for place, value in entries]


def is_ours(entry: object) -> bool:
    """Whether a status line or a hook runs us, alone or among other commands."""
    command = entry.get("command") if isinstance(entry, dict) else None
    return isinstance(command, str) and bool(find_ours(command))


def _remove_status_line(text: str, original: str | None, installed: str | None) -> str:
    line, before = _status_line(text), _status_line(original)
    if not is_ours(line):
        return text
    if not (rest := without_ours(line["command"])):
        return jsonedit.delete(text, ["statusLine"])
    text = jsonedit.put(text, ["statusLine", "command"], rest)
    keys: jsonedit.Keys = ["statusLine", "refreshInterval"]
    if not line.get("refreshInterval") == _status_line(installed).get("refreshInterval", 1) == 1:
        return text
    if "refreshInterval" in before:  # 1.0.0 replaced it
        return jsonedit.put(text, keys, before["refreshInterval"])
    return jsonedit.delete(text, keys)


def _our_hooks(groups: object) -> list[tuple[jsonedit.Keys, str]]:
    """Each whole group of ours, or single hook in a shared one, with what others added to it."""
    found: list[tuple[jsonedit.Keys, str]] = []
    for at, group in enumerate(groups if isinstance(groups, list) else ()):
        hooks = group.get("hooks") if isinstance(group, dict) else None
        if isinstance(hooks, list) and hooks:
            rests = {i: without_ours(h["command"]) for i, h in enumerate(hooks) if is_ours(h)}
            if len(rests) == len(hooks) and not any(rests.values()):
                found.append(([at], ""))
            else:
                found += [([at, "hooks", i], rest) for i, rest in rests.items()]
    return found


def _status_line(text: str | None) -> dict[str, Any]:
    line = _parse(text or "{}").get("statusLine")
    return line if isinstance(line, dict) else {}


def _parse(text: str) -> dict[str, Any]:
    settings: dict[str, Any] = json.loads(text.encode())
    return settings


def find_leftovers(settings: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each leftover, with its remedy. A command is never quoted whole: it could hold a key."""
    remedy = f"Remove it from {paths.shown(claude_dir('settings.json'))}."
    for place, command in _commands(settings):
        if "buddy" not in command.lower():
            continue
        if place != "The status line" and (patcher := PATCHERS.search(command)):
            yield f"{place} runs {patcher[0]}, which patches the client at each start.", remedy
        elif missing := _missing_file(command):
            yield f"{place} runs {paths.shown(missing)}, which is gone.", remedy


def _commands(settings: dict[str, Any]) -> Iterator[tuple[str, str]]:
    hooks = settings.get("hooks")
    entries = [("The status line", settings.get("statusLine"))]
    for event, groups in hooks.items() if isinstance(hooks, dict) else ():
        for group in groups if isinstance(groups, list) else ():
            inner = group.get("hooks") if isinstance(group, dict) else None
            inner = inner if isinstance(inner, list) else [group]
            entries += [(f"A {event} hook", hook) for hook in inner]
    for place, entry in entries:
        if isinstance(entry, dict) and not is_ours(entry):
            yield place, str(entry.get("command", ""))


def _missing_file(command: str) -> str | None:
    try:
        words = shlex.split(command.replace("\\", "/"))
    except ValueError:
        return None
    files = [str(paths.expand(os.path.expandvars(w))) for w in words[:3] if _PATH.fullmatch(w)]
    return next((file for file in files if "$" not in file and not os.path.exists(file)), None)
