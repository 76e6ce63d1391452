"""Claude Code as a `Host`, and the dialog of its install."""

import os
import re
import shutil
from pathlib import Path

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.style import BOLD
from rebuddy.hosts import runtime
from rebuddy.hosts.claude import checks, client, installer, projects, skills
from rebuddy.hosts.claude.locations import claude_dir, claude_json
from rebuddy.hosts.claude.settings import SETTINGS_FILE, effective_settings
from rebuddy.hosts.protocol import Dialog
from rebuddy.store.store import Store

TITLE = "Claude Code"
CHECKS = checks.CHECKS
folder, upgrade, ask_model = claude_dir, installer.upgrade, client.ask_model


def is_present() -> bool:
    return any(map(os.path.exists, (claude_json(), claude_dir()))) or bool(shutil.which("claude"))


def installed_paths() -> list[Path]:
    return skills.installed(claude_dir())


def uninstall(folder: Path) -> bool:
    return installer.uninstall(folder)


def install(
    dialog: Dialog, yes: bool, dry_run: bool, mode: str | None = None, command: str | None = None
) -> None:
    with Store() as store:
        companion = store.active()
    found, folder = client.inspect(), claude_dir()
    if found.no_mods:
        then = "" if mode else ", so the pet goes in the status line"
        dialog.say(f"Mods cannot load here: {found.no_mods}{then}.")
    earlier = installer.existing(folder)
    if not (mode or found.no_mods) and earlier and earlier.mode == "statusline":
        dialog.say("Staying in the status line; `--mode mod` would work here too.")
    mode = mode or ("statusline" if found.no_mods else earlier.mode if earlier else "mod")
    commands = _choose_commands(dialog, found, command, may_ask=not (yes or dry_run))
    planned = installer.plan(folder, mode, commands, runtime.base_python())
    if edit := installer.settings_diff(planned):
        dialog.verbatim("\n".join([f"In {paths.shown(folder / SETTINGS_FILE)}:", *edit]))
    where = ", ".join(paths.shown(claude_dir("skills", name)) for name in commands)
    if dry_run:
        copy = paths.shown(paths.home("runtime"))
        dialog.say(f"Would write {where} and {copy}. Nothing was changed.")
        return
    if edit and mode == "statusline":  # removing our own entries needs no consent
        if any("--chain" in line for line in edit):
            dialog.say("Your own status line keeps showing, and runs at each refresh.")
        dialog.confirm("Make this edit?", yes)
    installer.install(planned)

    dialog.say(f"Installed in {where}, and checked that it runs.", BOLD)
    slash = f"/{commands[-1]}"
    if companion:
        dialog.say(f"Start Claude Code anew and {companion.name} will be there. Try {slash} pet.")
    else:
        dialog.say(f"Start Claude Code anew and type {slash} to meet your pet.")
    if mode == "mod" and effective_settings().get("tui") != "fullscreen":
        dialog.say("In fullscreen (`/tui fullscreen`) it takes no rows, and a click pets it.")
    for hidden in projects.check_status_lines() if mode == "statusline" else ():
        dialog.warn(f"{hidden.text} {hidden.remedy}")
    if found.path is None:
        dialog.say("There is no `claude` on the PATH; `rebuddy watch` shows the pet without it.")
    if found.no_mods == client.HOOKS_OFF:
        dialog.warn(
            "disableAllHooks stops status lines too: remove it to see the pet in Claude Code,"
            " or run `rebuddy watch` in another pane."
        )
    if found.no_mods == client.HOOKS_BARRED:
        dialog.warn(
            "That policy stops status lines too: ask its owner, or run `rebuddy watch` in another"
            " pane."
        )
    if place := runtime.temporary_folder_of(planned.python):
        dialog.warn(
            f"The pet runs on a Python inside {paths.shown(place)}, and will stop if that is moved"
            " or cleaned; to be safe, run `uv python install` and then `rebuddy install` with it."
        )


def _choose_commands(
    dialog: Dialog, found: client.Client, name: str | None, may_ask: bool
) -> list[str]:
    own, folder = skills.OWN_NAME, claude_dir()
    if name is not None:
        name = name.removeprefix("/").lower()
        if not re.fullmatch(r"[a-z][a-z0-9_-]{0,31}", name):
            raise RebuddyError(
                "A command name is up to 32 letters, digits, - or _; choose another."
            )
        return list(dict.fromkeys([own, name]))
    earlier = installer.existing(folder)
    if earlier and skills.is_free(folder, earlier.commands[-1]):
        return earlier.commands
    if not skills.is_free(folder, "buddy"):
        dialog.say("Another tool owns /buddy, so it is left alone; /rebuddy is ours.")
        return [own]
    if client.may_have_seasonal_pet(found):
        dialog.say("Until 3 January your plan may include Claude Code's own seasonal /buddy.")
        question = "Take the name /buddy anyway? It may hide that one."
        if not (may_ask and dialog.offer(question, False)):
            dialog.say("/buddy is left to it; `rebuddy install --command buddy` takes the name.")
            return [own]
    return [own, "buddy"]
