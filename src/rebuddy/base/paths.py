"""Where our files and the client's files live. Paths are strings: pathlib is slow to import."""

import os
import sys


def home(*parts: str) -> str:
    """Our own folder, or a path inside it."""
    folder = os.environ.get("REBUDDY_HOME") or os.path.join(_data_folder(), "rebuddy")
    return os.path.abspath(os.path.join(os.path.expanduser(folder), *parts))


def runtime(*parts: str) -> str:
    """The copy of this package that the client runs, or a path inside it."""
    return home("runtime", *parts)


def claude_dir(*parts: str) -> str:
    """The client's folder of settings and skills, or a path inside it."""
    folder = os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude"
    return os.path.abspath(os.path.join(os.path.expanduser(folder), *parts))


def claude_config() -> str:
    """The client's `.claude.json`."""
    folder = os.environ.get("CLAUDE_CONFIG_DIR") or "~"
    return os.path.abspath(os.path.join(os.path.expanduser(folder), ".claude.json"))


def shown(path: "str | os.PathLike[str]") -> str:
    """The path as a message gives it, with `~` for the user's home."""
    text, user = os.fspath(path), os.path.expanduser("~") + os.sep
    return "~" + os.sep + text.removeprefix(user) if text.startswith(user) else text


def _data_folder() -> str:
    usual = {
        "win32": os.environ.get("LOCALAPPDATA") or "~/AppData/Local",
        "darwin": "~/Library/Application Support",
    }
    return os.environ.get("XDG_DATA_HOME") or usual.get(sys.platform, "~/.local/share")
