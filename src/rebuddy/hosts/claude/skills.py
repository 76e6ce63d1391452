"""The files that we put in the client's skills folder. Each skill is marked as ours."""

import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

import rebuddy
from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import TEMPORARY, list_folder, read_bytes, remove_if_empty, write_atomic
from rebuddy.base.jsonfile import read_object
from rebuddy.base.scratch import remove_leftovers
from rebuddy.hosts import runtime
from rebuddy.hosts.claude.receipt import Receipt

OWN_NAME = "rebuddy"
MARK = "Written by `rebuddy install`; `rebuddy uninstall` removes it."
MOD_SOURCE = Path(__file__).parent / "mod"
SETUP, MANIFEST, SKILL = "hooks/setup.js", ".claude-plugin/plugin.json", "SKILL.md"
SOURCES = ("register.js", "draw.js", "player.js", "bubble.js", "state.d.ts")
MOD_FILES = (*(f"hooks/{name}" for name in SOURCES), "hooks/hooks.json", MANIFEST, SETUP)
MAX_BYTES = 2**24
SKILL_TEXT = """\
---
name: {name}
description: Your pet
argument-hint: "[pet|say|off|help]"
disable-model-invocation: true
---

<!-- {mark} -->
rebuddy normally answers this command itself, so it is not loaded. Say so in one line, and that
`rebuddy doctor` in a shell tells why.
"""


def wanted(receipt: Receipt) -> dict[Path, bytes]:
    """Every file of this install. The marked ones come first, so an interrupted one is found."""
    skills, files = receipt.folder / "skills", {}
    for name in receipt.commands:
        if name != OWN_NAME or receipt.mode == "statusline":
            files[skills / name / SKILL] = SKILL_TEXT.format(name=name, mark=MARK)
    if receipt.mode == "mod":
        mod = skills / OWN_NAME
        files[mod / SETUP] = (
            f"// {MARK}\n"
            f"export const CORE = {json.dumps(runtime.argv(receipt.python))}\n"
            f"export const COMMANDS = {json.dumps(receipt.commands)}\n"
        )
        for name in SOURCES:
            files[mod / "hooks" / name] = (MOD_SOURCE / name).read_text("utf-8")
        files[mod / "hooks/hooks.json"] = json.dumps({"modules": ["./register.js"]})
        manifest = {
            "name": OWN_NAME,
            "version": rebuddy.__version__,
            "description": "Your pet, beside the prompt",
            "types": "./hooks/state.d.ts",
            "author": {"name": "The rebuddy maintainers"},
        }
        files[mod / MANIFEST] = json.dumps(manifest, indent=2)
    return {path: text.encode() for path, text in files.items()}


def damaged(receipt: Receipt) -> list[Path]:
    """The mod is compared with the runtime's copy of it, which may be of an older build."""
    sources = {path.name: path for path in paths.home("runtime", "rebuddy").glob("**/mod/*")}

    def is_sound(path: Path) -> bool:
        if path.name in sources:
            return _lines(path) == _lines(sources[path.name])
        with suppress(RebuddyError):
            if path.suffix == ".json":
                return bool(read_object(path))
        return path.name in SOURCES or _is_marked(path)  # an older build has fewer sources

    return [path for path in wanted(receipt) if not is_sound(path)]


def is_ours(skill: Path) -> bool:
    return any(_is_marked(skill / name) for name in (SKILL, SETUP))


def is_free(folder: Path, name: str) -> bool:
    """Whether `/name` is ours to take: no other tool's skill or command has it."""
    skill = Path(folder, "skills", name)
    is_unused = not os.path.lexists(skill) or _holds_nothing(skill)
    return is_ours(skill) or (is_unused and not os.path.exists(folder / "commands" / f"{name}.md"))


def installed(folder: Path) -> list[Path]:
    return [skill for skill in list_folder(folder / "skills") if is_ours(skill)]


def as_receipt(folder: Path) -> Receipt | None:
    """What our skills tell of an install whose receipt is lost."""
    if not (names := [skill.name for skill in installed(folder)]):
        return None
    mode = "statusline" if _is_marked(folder / "skills" / OWN_NAME / SKILL) else "mod"
    return Receipt(folder, mode, list(dict.fromkeys([OWN_NAME, *names])), runtime.base_python())


def sync(receipt: Receipt, files: dict[Path, bytes]) -> None:
    """Make these our only files there. Whatever else a user put in our folders stays."""
    skills, before = receipt.folder / "skills", installed(receipt.folder)
    for path, data in files.items():
        if read_bytes(path, MAX_BYTES) != data:
            write_atomic(path, data)
    for skill in before:
        if _is_marked(skill / SETUP) and skill / SETUP not in files:
            shutil.rmtree(skill / ".claude-plugin/types", ignore_errors=True)  # the client's own
            for name in MOD_FILES:
                (skill / name).unlink(missing_ok=True)
        if _is_marked(skill / SKILL) and skill / SKILL not in files:
            (skill / SKILL).unlink()
    # A killed run can leave a folder without its mark, so the receipt names the folders too.
    named = [skills / name for name in receipt.commands]
    for skill in {*before, *named, *(f for f in receipt.made_folders if f.parent == skills)}:
        remove_leftovers(*(skill / name for name in (SKILL, *MOD_FILES)))
        remove_if_empty(skill / "hooks", skill / ".claude-plugin", skill)


def _is_marked(path: Path) -> bool:
    with suppress(RebuddyError):  # what we cannot read is somebody else's
        return os.path.isfile(path) and MARK.encode() in (read_bytes(path, MAX_BYTES) or b"")
    return False


def _lines(path: Path) -> list[bytes]:
    return (read_bytes(path, MAX_BYTES) or b"").splitlines()


def _holds_nothing(path: Path) -> bool:
    """Nothing but empty folders, our temporary files and Finder's."""
    with suppress(OSError):
        if path.is_dir():
            return all(map(_holds_nothing, path.iterdir()))
    return path.name == ".DS_Store" or bool(re.search(f"{TEMPORARY}$", path.name))
