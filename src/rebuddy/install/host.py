"""What the user's Claude Code can do, found without changing any of its files."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import read_object
from rebuddy.state.account import read_account

FIRST_WITH_MODS = (2, 1, 287)
FIRST_WITH_SEASONAL_PET = (2, 1, 347)
SEASON = (12, 15), (1, 3)  # month and day, UTC
HOOKS_OFF = "disableAllHooks is set in Claude Code's settings"


@dataclass(frozen=True)
class Host:
    path: str | None
    version: tuple[int, ...] | None
    no_mods: str | None  # why mods cannot load

    @property
    def name(self) -> str:
        return f"Claude Code {'.'.join(map(str, self.version or ()))}".strip()


def inspect() -> Host:
    claude = shutil.which("claude")
    found = re.search(r"(\d+)\.(\d+)\.(\d+)", _ask(claude, "--version")) if claude else None
    version = tuple(map(int, found.groups())) if found else None
    no_mods = None
    if client_settings().get("disableAllHooks") is True:
        no_mods = HOOKS_OFF
    elif found and version and version < FIRST_WITH_MODS:
        no_mods = f"Claude Code {found[0]} is older than {'.'.join(map(str, FIRST_WITH_MODS))}"
    elif claude and "turned off" in (answer := _ask(claude, "plugin", "test")):
        is_remote = "in this process" in answer
        no_mods = f"{'Anthropic' if is_remote else 'a setting or policy'} has switched them off"
    return Host(claude, version, no_mods)


def client_settings() -> dict[str, Any]:
    return read_object(paths.claude_dir("settings.json"))


def may_have_seasonal_pet(host: Host) -> bool:
    today = time.gmtime()[1:3]
    is_too_old = host.version is not None and host.version < FIRST_WITH_SEASONAL_PET
    if is_too_old or SEASON[1] < today < SEASON[0]:
        return False
    with suppress(RebuddyError):
        return read_account().is_signed_in
    return True


def _ask(claude: str, *args: str) -> str:
    """Run the client on a copy of its config: it writes backups and more whenever it starts."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        config, empty = os.path.join(scratch, "config"), os.path.join(scratch, "empty")
        os.mkdir(config)
        os.mkdir(empty)
        for source in (paths.claude_config(), paths.claude_dir("settings.json")):
            with suppress(OSError):
                shutil.copy(source, config)
        quiet = {"CLAUDE_CONFIG_DIR": config, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
        try:
            run = subprocess.run(
                [claude, *args],
                cwd=empty,
                env=os.environ | quiet,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=30,
            )
        except (OSError, subprocess.TimeoutExpired):
            return ""
    return (run.stdout + run.stderr).decode(errors="replace")
