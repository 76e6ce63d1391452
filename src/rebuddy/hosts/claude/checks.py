"""The doctor's checks of Claude Code and of our install in it."""

import os
from collections.abc import Iterator
from contextlib import suppress

from rebuddy.app.doctor import Finding
from rebuddy.app.windows import MAX_WINDOWS
from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.jsonfile import parse_object
from rebuddy.hosts import runtime
from rebuddy.hosts.claude import client, projects, receipt, rehearsal, settings_edit, skills, wiring
from rebuddy.hosts.claude.hearing import is_deaf
from rebuddy.hosts.claude.locations import claude_dir
from rebuddy.hosts.claude.powershell_lines import OURS as OURS_IN_POWERSHELL
from rebuddy.hosts.claude.receipt import Receipt
from rebuddy.hosts.claude.settings import SETTINGS_FILE, user_settings, uses_powershell
from rebuddy.hosts.upgrade import is_stale
from rebuddy.store.store import Store

REINSTALL = "Run `rebuddy install`."


def check_client() -> Iterator[Finding]:
    found = client.inspect()
    if found.path is None:
        remedy = "Use `rebuddy watch` without it."
        yield Finding("note", "There is no `claude` on the PATH.", remedy)
    elif found.version is None:
        yield Finding("problem", f"{paths.shown(found.path)} does not start.", "Reinstall it.")
    else:
        yield Finding("ok", f"{found.name} at {paths.shown(found.path)}.")
    installed = receipt.load(claude_dir())
    if found.no_mods == client.HOOKS_OFF:
        text = f"{client.HOOKS_OFF}, which stops mods and status lines."
        yield Finding("problem", text, "Remove that setting, or use `rebuddy watch`.")
    elif found.no_mods == client.HOOKS_BARRED:
        text = "A policy has switched off your hooks, which stops mods and status lines."
        yield Finding("problem", text, "Ask its owner, or use `rebuddy watch`.")
    elif found.no_mods:
        is_needed = installed is not None and installed.mode == "mod"
        remedy = "Use `rebuddy install --mode statusline`."
        yield Finding("problem" if is_needed else "note", f"No mods: {found.no_mods}.", remedy)
    elif found.version:
        yield Finding("ok", "Mods can load.")


def check_install() -> Iterator[Finding]:
    folder, current = claude_dir(), user_settings()
    line, hooks = wiring.of_status_line(current), wiring.of_hooks(current)
    core = wiring.of_mod(folder)
    commands = list(filter(None, [core, line, *hooks.values()]))
    rehearsal.check_runnable(commands)
    if not (installed := receipt.load(folder)):
        text = f"There is no record of an install in {paths.shown(folder)}."
        yield Finding(
            "problem" if commands or skills.installed(folder) else "note", text, REINSTALL
        )
        return
    is_mod = installed.mode == "mod"
    findings = [*_check_files(installed), *(_check_mod() if is_mod else _check_settings(installed))]
    yield from findings
    if any(finding.status == "problem" for finding in findings):
        return
    hears, draws = (core, core) if is_mod else (hooks.get(rehearsal.HOOK), line)
    if not (hears and draws):
        yield Finding("problem", "Claude Code has no command that starts the pet.", REINSTALL)
    elif _has_pet():
        rehearsal.rehearse(hears, draws)
        yield Finding(
            "ok", f"In a trial run it showed and reacted, on {paths.shown(draws.python)}."
        )
    else:
        runtime.check_starts(draws.python)
        yield Finding("ok", f"It runs, on {paths.shown(draws.python)}.")
    if is_stale():
        yield Finding("note", "Claude Code has an older build of rebuddy than this one.", REINSTALL)


def _check_files(installed: Receipt) -> Iterator[Finding]:
    if damaged := skills.damaged(installed):
        state = "damaged or out of date" if os.path.exists(damaged[0]) else "missing"
        yield Finding("problem", f"{paths.shown(damaged[0])} is {state}.", REINSTALL)
    else:
        names = " and ".join(f"/{name}" for name in installed.commands)
        yield Finding("ok", f"Installed in {installed.mode} mode, as {names}.")


def _check_mod() -> Iterator[Finding]:
    plugins = user_settings().get("enabledPlugins")
    if isinstance(plugins, dict) and plugins.get(client.PLUGIN) is False:
        remedy = f"Run `claude plugin enable {client.PLUGIN}`."
        yield Finding("problem", "The mod is disabled in Claude Code.", remedy)
    elif _has_pet() and not _has_mod_run():  # no command of the client's reports this policy
        remedy = (
            "Start it anew. If no pet shows, a policy such as allowManagedModsOnly may refuse the"
            " mod; use `rebuddy install --mode statusline`."
        )
        yield Finding("note", "Claude Code has not started the mod lately.", remedy)
    if _has_pet() and is_deaf():
        text = "The pet cannot see commands or tests: a policy keeps Claude Code's hooks from mods."
        yield Finding("problem", text, "Try `rebuddy install --mode statusline`, or ask its owner.")


def _check_settings(installed: Receipt) -> Iterator[Finding]:
    current, where = user_settings(), paths.shown(installed.folder / SETTINGS_FILE)
    if not wiring.of_status_line(current):
        yield Finding("problem", f"The status line in {where} is no longer ours.", REINSTALL)
    elif bool(OURS_IN_POWERSHELL.search(current["statusLine"]["command"])) != uses_powershell():
        shell = "PowerShell, as Git Bash is gone" if uses_powershell() else "Git Bash"
        text = f"Claude Code now runs our commands with {shell}; they were written for another."
        yield Finding("problem", text, REINSTALL)
    yield from projects.check_status_lines()
    present = wiring.of_hooks(current)
    written = wiring.of_hooks(parse_object(installed.settings_after or "", "The receipt"))
    if lost := [event for event in written if event not in present]:
        which = f"Our hooks for {', '.join(lost)}" if present else "All our hooks"
        yield Finding("problem", f"{which} are gone from {where}.", REINSTALL)
    elif newer := [event for event in settings_edit.MATCHERS if event not in present]:
        text = f"This install is older than the hooks for {', '.join(newer)}, so it misses those."
        yield Finding("note", text, REINSTALL)


def _has_mod_run() -> bool:
    with Store() as store:
        return any(id.startswith("mod-") for id in store.latest_windows(MAX_WINDOWS))


def _has_pet() -> bool:
    with suppress(RebuddyError), Store() as store:  # the check of the store reports it
        return store.active() is not None
    return False


CHECKS = {"client": check_client, "install": check_install}
