"""Where clients are installed, and what their surroundings say about them. Nothing is run.

Every location comes from the PATH, the home folder or an environment variable.
"""

import os
import re
from contextlib import suppress

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import read_object

PACKAGE = "@anthropic-ai/claude-code"
COMMANDS = ("claude", "claude.exe", "claude.cmd", "claude.ps1")
VERSION = r"\d{1,6}\.\d{1,6}\.\d{1,6}"
MAX_SHIM_BYTES = 16 * 1024
MAX_SHIMS = 8

# How npm's, pnpm's and hand-written shims spell their own folder.
_OWN_FOLDER = r"""\$\(dirname\ "?\$0"?\) | \$\{?basedir\}? | \$PSScriptRoot | %~dp0 | %dp0%"""


def on_path() -> list[str]:
    """Each `claude` on the PATH; a shell runs the first."""
    folders = filter(os.path.isabs, os.environ.get("PATH", "").split(os.pathsep))
    named = (os.path.join(folder, name) for folder in folders for name in COMMANDS)
    return list(filter(os.path.isfile, named))


def installed() -> list[str]:
    """The PATH's clients, then native and npm installs. One may be listed under several names."""
    versions = _from_env("XDG_DATA_HOME", "~/.local/share", "claude", "versions")
    nodes = _from_env("NVM_DIR", "~/.nvm", "versions", "node")
    prefixes = [
        paths.claude_dir("local"),
        _from_env("NPM_CONFIG_PREFIX", "~/.npm-global"),
        _from_env("npm_config_prefix", "~/.local"),
        _from_env("APPDATA", "~/AppData/Roaming", "npm"),
        _from_env("BUN_INSTALL", "~/.bun", "install", "global"),
        _from_env("VOLTA_HOME", "~/.volta", "tools", "image", "packages", PACKAGE),
        *(os.path.join(nodes, name) for name in _names(nodes)),
    ]
    places = [
        *(os.path.expanduser(f"~/.local/bin/{name}") for name in COMMANDS),
        *(os.path.join(versions, name) for name in _names(versions) if _version_in(name)),
        *(os.path.join(p, lib, "node_modules", PACKAGE) for p in prefixes for lib in ("lib", "")),
    ]
    return [*on_path(), *filter(os.path.exists, places)]


def follow(path: str) -> tuple[str, bool]:
    """The file at the end of all links and shims, and whether one of those has Bun run it."""
    is_bun = False
    for _ in range(MAX_SHIMS):
        path = os.path.realpath(_entry_of(path))
        lines = _shim_lines(path)
        step = next(((line, to) for line in reversed(lines) if (to := _target(line, path))), None)
        if not step:
            break
        is_bun |= bool(re.search(r"""(^|[\s"'/\\])bun(\.exe)?["']?\s""", step[0]))
        path = step[1]
    return path, is_bun


def claimed_version(path: str) -> str | None:
    """The version by the file's name, its package or its folder: far cheaper than reading it."""
    folder, name = os.path.split(path)
    if version := _version_in(name):
        return version
    for parent in (folder, os.path.dirname(folder)):
        with suppress(RebuddyError):  # a broken package.json claims nothing
            package = read_object(os.path.join(parent, "package.json"), 2**20)
            if str(package.get("name")).startswith(PACKAGE):
                return _version_in(str(package.get("version")))
    if os.path.basename(os.path.dirname(folder)).startswith("claude"):  # as Homebrew has it
        return _version_in(os.path.basename(folder))
    return None


def _entry_of(path: str) -> str:
    """An npm package's folder stands for the client in it."""
    inside = (os.path.join(path, name) for name in ("cli.js", "bin/claude.exe", *COMMANDS))
    return next(filter(os.path.isfile, inside), path)


def _shim_lines(path: str) -> list[str]:
    with suppress(OSError):  # whoever reads the client reports this
        if os.path.isfile(path) and os.path.getsize(path) <= MAX_SHIM_BYTES:
            with open(path, "rb") as file:
                lines = file.read().decode(errors="replace").splitlines()
            return [line for line in lines if not line.lstrip().startswith("#")]
    return []


def _target(line: str, shim: str) -> str | None:
    """The client, or the next shim, that a line of a shim names."""
    folder = os.path.dirname(shim).replace(" ", "\0")  # so that it stays one word
    line = re.sub(_OWN_FOLDER, lambda _: f"{folder}/", line, flags=re.VERBOSE)
    for quoted in re.findall(r""""([^"]*)"|'([^']*)'|([^\s"'=]+)""", line):
        word = "".join(quoted).replace("\0", " ").replace("\\", "/")
        path = os.path.expanduser(os.path.expandvars(word))
        name = os.path.basename(path)
        is_client = name.endswith(".js") or name in COMMANDS or _version_in(name)
        if is_client and os.path.isabs(path) and os.path.isfile(path):
            return path if os.path.realpath(path) != shim else None
    return None


def _version_in(name: str) -> str | None:
    found = re.fullmatch(rf"({VERSION})(\.exe)?", name)
    return found[1] if found else None


def _from_env(name: str, default: str, *parts: str) -> str:
    return os.path.join(os.path.expanduser(os.environ.get(name) or default), *parts)


def _names(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder), reverse=True)
    except OSError:
        return []
