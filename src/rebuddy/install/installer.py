"""Plan an install, carry it out, and undo it."""

import difflib
import os
import shutil
from dataclasses import replace
from pathlib import Path

from rebuddy.base import guarded, paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import failure, write_atomic
from rebuddy.base.jsonfile import parse_object
from rebuddy.install import receipt as receipts
from rebuddy.install import runtime, skills, wiring
from rebuddy.install.receipt import Receipt


def plan(folder: str, mode: str, commands: list[str], python: str) -> Receipt:
    """Changes nothing, and refuses what `install` could not finish."""
    for name in commands:
        if not skills.is_free(folder, name):
            remedy = "move it" if name == skills.OWN_NAME else "choose another name with --command"
            raise RebuddyError(f"Another tool owns /{name} in {paths.shown(folder)}; {remedy}.")
    earlier = receipts.load(folder)
    made = [f for f in (os.path.join(folder, "skills"), folder) if not os.path.lexists(f)]
    made += [f for f in earlier.made_folders if f not in made] if earlier else []
    planned = Receipt(folder, mode, commands, python, made)
    if mode == "mod":
        return planned
    before = _without_us(folder, earlier)
    launcher = wiring.command_line(runtime.argv(python), windows=os.name == "nt")
    after = wiring.add(before if before and before.strip() else "{}\n", launcher, commands)
    return replace(planned, settings_before=before, settings_after=after)


def install(planned: Receipt) -> None:
    runtime.write(planned.python)
    runtime.prove(planned.python)
    _apply(planned)


def refresh() -> None:
    """Bring every install that is still in place up to this version."""
    present = [r for r in receipts.every() if skills.installed(r.folder)]
    if not present:
        return
    python = next((r.python for r in present if os.path.exists(r.python)), runtime.base_python())
    runtime.write(python)
    for old in present:
        if old.mode == "mod" and old.python != python:
            (old := replace(old, python=python)).save()
        skills.sync(old.folder, skills.wanted(old))
    if any(old.mode == "statusline" and old.python != python for old in present):
        raise RebuddyError("Its Python is gone; `rebuddy install` mends the status line.")


def uninstall(folder: str) -> bool:
    """Whether there was anything to remove. It works without a receipt too."""
    earlier = receipts.load(folder)
    was_there = _unwire(folder, earlier) | bool(skills.installed(folder))
    try:
        skills.sync(folder, {})
        skills.prune(*(earlier.made_folders if earlier else ()))
        receipts.remove(folder)
        if not receipts.every():
            shutil.rmtree(paths.runtime(), ignore_errors=True)
            skills.prune(paths.home("installs"))
    except OSError as error:
        raise failure("remove", error.filename, error) from None
    return was_there


def edit(planned: Receipt) -> list[str]:
    """How the settings would change, as a diff of their statusLine and hooks alone."""
    before = after = guarded.read_text(settings_path(planned.folder))
    if planned.settings_after is not None:
        after = planned.settings_after
    elif wiring.MARK in before:
        after = wiring.remove(before, None)
    diff = difflib.unified_diff(wiring.outline(before), wiring.outline(after), n=0, lineterm="")
    return [line for line in list(diff)[2:] if not line.startswith("@@")]


def settings_path(folder: str) -> str:
    return os.path.join(folder, "settings.json")


def _apply(planned: Receipt) -> None:
    folder, path = planned.folder, settings_path(planned.folder)
    earlier = receipts.load(folder)
    try:
        if planned.settings_after is None:
            _unwire(folder, earlier)
            planned.save()
        else:
            with guarded.lock(path):
                if _without_us(folder, earlier) != planned.settings_before:
                    raise RebuddyError(f"{paths.shown(path)} has just changed; try again.")
                planned.save()
                write_atomic(path, planned.settings_after.encode())
        skills.sync(folder, skills.wanted(planned))
    except OSError as error:
        raise failure("write", error.filename, error) from None


def _unwire(folder: str, earlier: Receipt | None) -> bool:
    """Whether the settings held anything of ours. Others are not even parsed."""
    path = Path(settings_path(folder))
    if not (path.is_file() and wiring.MARK.encode() in path.read_bytes()):
        return False
    with guarded.lock(str(path)):
        restored = _without_us(folder, earlier)
        if restored is None and not path.is_symlink():  # a link means that the user has adopted it
            path.unlink()
        else:
            write_atomic(path, ("{}\n" if restored is None else restored).encode())
    return True


def _without_us(folder: str, earlier: Receipt | None) -> str | None:
    """The text of the settings as they would be had we never come; None for no file."""
    path = settings_path(folder)
    if not os.path.exists(path):
        return None
    text = guarded.read_text(path)
    if not (as_saved := Path(path).read_bytes()).strip():
        return as_saved.decode()
    original = (earlier.settings_before or "").strip() if earlier else ""
    stripped = wiring.remove(text, original)
    # A damaged receipt that claims there were no settings must not cost the user theirs.
    is_credible = original or not parse_object(stripped, "The settings")
    if earlier and text == earlier.settings_after and is_credible:
        return earlier.settings_before
    return stripped
