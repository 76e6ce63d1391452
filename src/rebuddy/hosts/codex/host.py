"""Codex as a `Host`. Our hooks go in its `hooks.json`."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rebuddy.app.doctor import Finding
from rebuddy.base import locking, paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import remove_if_empty, remove_matching
from rebuddy.base.jsonfile import read_object
from rebuddy.base.scratch import remove_leftovers
from rebuddy.hosts import receipts
from rebuddy.hosts.codex import config
from rebuddy.hosts.codex.hooks import HOST, KINDS
from rebuddy.hosts.hook_list import HookList
from rebuddy.hosts.installer import Installer
from rebuddy.hosts.protocol import Dialog

TITLE = "Codex"
FILE = "hooks.json"
HOOKS = HookList(HOST, dict.fromkeys(KINDS), {"timeout": 3})  # the most that SessionEnd may have
HOOKS_OFF = "Hooks are off in Codex, so the pet hears nothing there."
TURN_ON = f"Remove `hooks = false` from [features] in its {config.FILE}."
MARKED = f"Codex skips all of {FILE}, because it starts with a byte-order mark."
UNMARK = "Save it as UTF-8 without one."
PET = "pets/rebuddy"  # where Codex lists our pet among its own


def folder() -> Path:
    return paths.absolute(os.environ.get("CODEX_HOME") or "~/.codex")


_installer = Installer(HOST, TITLE, folder, lambda _: {FILE: HOOKS})
is_present, upgrade = _installer.is_present, _installer.upgrade


def installed_paths() -> list[Path]:
    return _installer.installed_paths() + [folder() / PET] * has_pet(folder())


def install(dialog: Dialog, yes: bool, dry_run: bool) -> None:
    settings = config.read(folder())
    if not _installer.install(dialog, yes, dry_run):
        return
    dialog.say(
        "Codex runs a hook only once you trust it: agree when it next starts, or type /hooks there."
        " It then shows the pet's remarks; `rebuddy watch` shows the pet beside it."
    )
    if config.has_inline_hooks(settings):
        dialog.say(
            f"Your hooks in {config.FILE} still run; Codex will note that there are two files."
        )
    if config.are_hooks_off(settings):
        dialog.warn(f"{HOOKS_OFF} {TURN_ON}")
    if _has_byte_order_mark():
        dialog.warn(f"{MARKED} {UNMARK}")


def uninstall(folder: Path) -> bool:
    remove_leftovers(folder / PET / "pet.json", folder / PET / "spritesheet.png")
    if had_pet := has_pet(folder):
        remove_matching(folder / PET, r"spritesheet\.png")
        remove_matching(folder / PET, r"pet\.json")  # last, since it marks the folder as ours
    if had_pet or receipts.load(HOST, folder):  # a killed run may have left only the folders
        remove_if_empty(folder / PET, (folder / PET).parent)
    return _installer.uninstall(folder) or had_pet


def has_pet(folder: Path) -> bool:
    with suppress(RebuddyError):
        return read_object(folder / PET / "pet.json").get("id") == "rebuddy"
    return False


def _has_byte_order_mark() -> bool:
    return locking.read_text(folder() / FILE).startswith("\ufeff")


def _check() -> Iterator[Finding]:
    yield from _installer.check()
    if (path := folder() / FILE) not in installed_paths():
        return
    settings, places = config.read(folder()), HOOKS.places(locking.read_text(path), FILE)
    if config.are_hooks_off(settings):
        yield Finding("problem", HOOKS_OFF, TURN_ON)
    elif _has_byte_order_mark():
        yield Finding("problem", MARKED, UNMARK)
    elif not all(config.is_trusted(settings, path, *place) for place in places):
        remedy = "Type /hooks in Codex to review them."
        yield Finding("note", "Codex skips those of our hooks that you have not trusted.", remedy)


CHECKS = {HOST: _check}
