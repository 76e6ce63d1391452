"""Other tools' hooks that patch the client again at every start. We name them and leave them."""

import json

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import read_object

TOOLS = ("buddy-reroll", "buddy-crack", "any-buddy")


def hook_warnings() -> list[str]:
    path = paths.claude_dir("settings.json")
    try:
        hooks = read_object(path).get("hooks")
    except RebuddyError:
        return []  # the client runs no hook from a file that it cannot read either
    at_start = json.dumps(hooks.get("SessionStart")) if isinstance(hooks, dict) else ""
    return [
        f"A SessionStart hook in {paths.shown(path)} runs {tool}, which will patch the client"
        " again; remove that hook to keep this change."
        for tool in TOOLS
        if tool in at_start
    ]
