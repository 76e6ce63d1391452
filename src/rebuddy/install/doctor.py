"""Checks that only read. Each gives findings, and each finding that is not fine has its remedy."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rebuddy.base import errorlog, paths
from rebuddy.base.errors import RebuddyError
from rebuddy.install import host, installer, leftovers, receipt, runtime, skills, upgrade, wiring
from rebuddy.search import kernel
from rebuddy.state import settings
from rebuddy.state.database import store_path
from rebuddy.state.store import Store

RECENT_ERRORS = 3
REINSTALL = "Run `rebuddy install`."


@dataclass(frozen=True)
class Finding:
    status: str  # ok, note or problem
    text: str
    remedy: str | None = None


Check = Callable[[], Iterator[Finding]]


def examine(checks: dict[str, Check]) -> list[tuple[str, Finding]]:
    findings = []
    for name, check in checks.items():
        try:
            for finding in check():
                findings.append((name, finding))
        except RebuddyError as error:
            cause, _, remedy = str(error).rpartition("; ")
            remedy = remedy[0].upper() + remedy[1:]
            findings.append((name, Finding("problem", f"{cause}." if cause else remedy, remedy)))
    return findings


def client() -> Iterator[Finding]:
    found = host.inspect()
    if found.path is None:
        yield Finding(
            "note", "There is no `claude` on the PATH.", "Use `rebuddy watch` without it."
        )
    elif found.version is None:
        yield Finding("problem", f"{paths.shown(found.path)} does not start.", "Reinstall it.")
    else:
        yield Finding("ok", f"{found.name} at {paths.shown(found.path)}.")
    installed = receipt.load(paths.claude_dir())
    if found.no_mods == host.HOOKS_OFF:
        text = f"{host.HOOKS_OFF}, which stops mods and status lines."
        yield Finding("problem", text, "Remove that setting, or use `rebuddy watch`.")
    elif found.no_mods:
        is_needed = installed is not None and installed.mode == "mod"
        remedy = "Use `rebuddy install --mode statusline`."
        yield Finding("problem" if is_needed else "note", f"No mods: {found.no_mods}.", remedy)
    elif found.version:
        yield Finding("ok", "Mods can load.")


def install() -> Iterator[Finding]:
    folder = paths.claude_dir()
    if not (installed := receipt.load(folder)):
        status = "problem" if skills.installed(folder) else "note"
        yield Finding(
            status, f"There is no record of an install in {paths.shown(folder)}.", REINSTALL
        )
        return
    if missing := [path for path in skills.wanted(installed) if not path.is_file()]:
        yield Finding("problem", f"{paths.shown(missing[0])} is missing.", REINSTALL)
    else:
        names = " and ".join(f"/{name}" for name in installed.commands)
        yield Finding("ok", f"Installed in {installed.mode} mode, as {names}.")
    current = host.client_settings()
    plugins = current.get("enabledPlugins")
    if installed.mode == "statusline" and not wiring.is_ours(current.get("statusLine")):
        where = paths.shown(installer.settings_path(folder))
        yield Finding("problem", f"The status line in {where} is no longer ours.", REINSTALL)
    elif isinstance(plugins, dict) and plugins.get("rebuddy@skills-dir") is False:
        remedy = "Run `claude plugin enable rebuddy@skills-dir`."
        yield Finding("problem", "The mod is disabled in Claude Code.", remedy)
    runtime.prove(installed.python)
    yield Finding("ok", f"It runs, on {paths.shown(installed.python)}.")
    if upgrade.is_stale():
        yield Finding("note", "Claude Code has an older build of rebuddy than this one.", REINSTALL)


def store() -> Iterator[Finding]:
    with Store() as opened:
        opened.check()
        count, active = len(opened.pets()), opened.active()
    if active:
        pets = "1 pet" if count == 1 else f"{count} pets"
        yield Finding("ok", f"{paths.shown(store_path())} is sound, and holds {pets}.")
    elif os.path.exists(store_path()) and not os.path.getsize(store_path()):
        text = f"{paths.shown(store_path())} is empty."
        yield Finding("problem", text, "Put back a copy, or run `rebuddy` to start afresh.")
    else:
        yield Finding("note", "There is no pet yet.", "Run `rebuddy`.")


def own_settings() -> Iterator[Finding]:
    chosen = settings.load()
    if not chosen.visible:
        yield Finding("note", "The pet is off.", "Run `rebuddy on`.")
    elif chosen.muted:
        yield Finding("note", "The pet is muted.", "Run `rebuddy unmute`.")
    else:
        yield Finding("ok", f"The pet is on, with the {chosen.voice} voice.")


def search() -> Iterator[Finding]:
    if kernel.is_compiled():
        yield Finding("ok", f"{kernel.describe()}.")
    else:
        remedy = "Install a C compiler, then reinstall rebuddy."
        yield Finding("note", "There is no C kernel, so searches are slow.", remedy)


def errors() -> Iterator[Finding]:
    log = errorlog.log_path()
    logged = Path(log).read_text("utf-8", "replace").splitlines() if os.path.exists(log) else []
    latest = {line[20:]: line for line in logged}  # once each, without its date
    remedy = f"If it goes on, report it; deleting {paths.shown(log)} clears it."
    for line in sorted(latest.values())[-RECENT_ERRORS:]:
        yield Finding("note", line, remedy)
    if not logged:
        yield Finding("ok", "None logged.")


def other_tools() -> Iterator[Finding]:
    found = [Finding("problem", *each) for each in leftovers.find(host.client_settings())]
    yield from found or [Finding("ok", "None left anything harmful in the settings.")]


CHECKS: dict[str, Check] = {
    "client": client,
    "install": install,
    "store": store,
    "settings": own_settings,
    "search": search,
    "errors": errors,
    "other tools": other_tools,
}
