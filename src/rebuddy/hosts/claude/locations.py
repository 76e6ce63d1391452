"""Where Claude Code keeps its files."""

import os
from pathlib import Path

from rebuddy.base import paths


def claude_dir(*parts: str) -> Path:
    """The client's folder of settings and skills, or a path inside it."""
    return paths.absolute(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").joinpath(*parts)


def claude_json() -> Path:
    return paths.absolute(os.environ.get("CLAUDE_CONFIG_DIR") or "~") / ".claude.json"


def config_path() -> Path:
    """The client's config: `.claude.json`, unless there is one of the older name."""
    older = claude_dir(".config.json")
    return older if os.path.exists(older) else claude_json()
