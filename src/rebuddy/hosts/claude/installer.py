"""Plan an install, carry it out, and undo it."""

import difflib
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rebuddy.base import locking, paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import file_errors, read_bytes, remove_if_empty, write_atomic
from rebuddy.base.jsonfile import MAX_BYTES, parse_object
from rebuddy.base.scratch import remove_leftovers, remove_scratch_folders
from rebuddy.hosts import runtime
from rebuddy.hosts.claude import powershell_lines, settings_edit, shell_lines, skills
from rebuddy.hosts.claude import receipt as receipts
from rebuddy.hosts.claude.receipt import Receipt
from rebuddy.hosts.claude.settings import SETTINGS_FILE, uses_powershell
from rebuddy.hosts.upgrade import is_stale


def existing(folder: Path) -> Receipt | None:
    return receipts.load(folder) or skills.as_receipt(folder)


def plan(folder: Path, mode: str, commands: list[str], python: str) -> Receipt:
    """Only reads. Raises for anything that `install` could not finish."""
    for name in commands:
        if not skills.is_free(folder, name):
            remedy = "move it" if name == skills.OWN_NAME else "choose another name with --command"
            raise RebuddyError(f"Another tool owns /{name} in {paths.shown(folder)}; {remedy}.")
    earlier = existing(folder)
    needed = [*(folder / "skills" / name for name in commands), folder / "skills", folder]
    made = {f for f in needed if not os.path.lexists(f)} | set(skills.installed(folder))
    made |= set(earlier.made_folders if earlier else ())
    planned = Receipt(folder, mode, commands, python, sorted(made, reverse=True))  # deepest first
    if mode == "mod":
        return planned
    before = _settings_without_us(folder, earlier)
    launcher = shell_lines.command_line(runtime.argv(python), windows=os.name == "nt")
    if uses_powershell():
        launcher = powershell_lines.command_line(runtime.argv(python))
    locking.check_writable(folder / SETTINGS_FILE)
    current = locking.read_text(folder / SETTINGS_FILE)
    text = before if before and before.strip() else "{}\n"
    after = settings_edit.add(text, launcher, commands, current)
    return replace(planned, settings_before=before, settings_after=after)


def install(planned: Receipt) -> None:
    """The settings change last, so after a failure only our own files need putting back."""
    earlier = existing(planned.folder)
    # Until the settings have changed, the receipt must keep describing them as they are.
    pending = replace(
        planned,
        settings_before=earlier.settings_before if earlier else None,
        settings_after=earlier.settings_after if earlier else None,
    )
    try:
        with file_errors("install in", planned.folder):
            runtime.write(planned.python)
            pending.save()
            skills.sync(pending, skills.wanted(planned))
            _edit_settings(planned, earlier)
    except (RebuddyError, KeyboardInterrupt):
        with suppress(RebuddyError, OSError):  # the first error is the one to report
            _put_back(pending, earlier)
        raise
    planned.save()


def upgrade() -> None:
    """Bring every install that is still in place up to this version."""
    present = [r for r in receipts.load_all() if skills.installed(r.folder)]
    if not present:
        return
    python = next((r.python for r in present if os.path.exists(r.python)), runtime.base_python())
    if is_stale():  # another host may have just written it
        runtime.write(python)
    for old in present:
        if old.mode == "mod" and old.python != python:
            (old := replace(old, python=python)).save()
        with file_errors("install in", old.folder):
            skills.sync(old, skills.wanted(old))
    if any(old.mode == "statusline" and old.python != python for old in present):
        raise RebuddyError("Its Python is gone; `rebuddy install` mends the status line.")


def uninstall(folder: Path) -> bool:
    """Whether there was anything to remove. It works without a receipt too."""
    earlier = existing(folder)
    with file_errors("uninstall from", folder):
        was_there = _remove_from_settings(folder, earlier) | bool(skills.installed(folder))
        _remove_files(folder, earlier)
    remove_scratch_folders()
    return was_there


def settings_diff(planned: Receipt) -> list[str]:
    """How the settings would change, as a diff of their statusLine and hooks alone."""
    before = after = locking.read_text(planned.folder / SETTINGS_FILE)
    if planned.settings_after is not None:
        after = planned.settings_after
    elif shell_lines.MARK in before:
        after = settings_edit.remove(before, None)
    old, new = settings_edit.outline(before), settings_edit.outline(after)
    diff = difflib.unified_diff(old, new, n=0, lineterm="")
    places: dict[tuple[str, str], list[str]] = {}  # a hook that many events share is shown once
    for line in (line for line in list(diff)[2:] if not line.startswith("@@")):
        place, _, value = line[2:].partition(": ")
        places.setdefault((line[0], value), []).append(place)
    return [f"{sign} {', '.join(names)}: {value}" for (sign, value), names in places.items()]


def _put_back(failed: Receipt, earlier: Receipt | None) -> None:
    if earlier:
        earlier.save()
        skills.sync(failed, skills.wanted(earlier))
    else:
        _remove_files(failed.folder, failed)


def _remove_files(folder: Path, receipt: Receipt | None) -> None:
    """The receipt goes after the files that it lists, so that a second run can finish."""
    if receipt:
        skills.sync(receipt, {})
        remove_if_empty(*receipt.made_folders)
    receipts.remove(folder)
    runtime.remove_if_unused()


def _edit_settings(planned: Receipt, earlier: Receipt | None) -> None:
    folder, path = planned.folder, planned.folder / SETTINGS_FILE
    if planned.settings_after is None:
        _remove_from_settings(folder, earlier)
        return
    with locking.lock(path):
        remove_leftovers(path)
        if _settings_without_us(folder, earlier) != planned.settings_before:
            raise RebuddyError(f"{paths.shown(path)} has just changed; try again.")
        planned.save()
        write_atomic(path, planned.settings_after.encode())


def _remove_from_settings(folder: Path, earlier: Receipt | None) -> bool:
    """Whether the settings held anything of ours. If not, they are not parsed."""
    path = folder / SETTINGS_FILE
    remove_leftovers(path)
    if shell_lines.MARK.encode() not in (read_bytes(path, MAX_BYTES) or b""):
        if earlier and os.path.exists(f"{path}.lock"):
            with locking.lock(path):  # taking it clears one that a killed run left
                pass
        return False
    locking.check_writable(path)
    with locking.lock(path):
        restored = _settings_without_us(folder, earlier)
        if restored is None and not path.is_symlink():  # a link is the user's, so it stays
            path.unlink()
        else:
            write_atomic(path, ("{}\n" if restored is None else restored).encode())
    return True


def _settings_without_us(folder: Path, earlier: Receipt | None) -> str | None:
    """The text of the settings with our entries taken out; None if there would be no file."""
    path = folder / SETTINGS_FILE
    if not os.path.exists(path):
        return None
    text = locking.read_text(path)
    if not (as_saved := path.read_bytes()).strip():
        return as_saved.decode()
    original = (earlier.settings_before or "").strip() if earlier else ""
    stripped = settings_edit.remove(text, original, earlier.settings_after if earlier else None)
    if earlier and earlier.settings_after and stripped != text:
        is_empty = not parse_object(stripped, "The settings")
        if earlier.settings_before is None and is_empty:
            return None
        # A damaged receipt that claims there were no settings must not cost the user theirs.
        if text == earlier.settings_after and (original or is_empty):
            return earlier.settings_before
    return stripped
