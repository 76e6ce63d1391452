"""The language that the pet speaks: our setting, else Claude Code's."""

import os

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import read_object
from rebuddy.state.settings import Settings


def language(settings: Settings) -> str:
    """As the user wrote it, such as "japanese"."""
    if settings.language.lower() != "auto":
        return settings.language
    # The client starts us in the project's folder, whose settings outrank the user's.
    project = [os.path.join(".claude", name) for name in ("settings.local.json", "settings.json")]
    for path in (*project, paths.claude_dir("settings.json")):
        try:
            chosen = read_object(path).get("language")
        except RebuddyError:
            continue  # the client reports its own broken settings
        if isinstance(chosen, str) and chosen.strip():
            return chosen
    return "en"
