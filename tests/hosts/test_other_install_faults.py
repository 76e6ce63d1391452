"""Installs in Codex and Gemini CLI that are killed, fail half-way, or have a damaged receipt."""

import itertools
import json
import os
from pathlib import Path

import pytest

from rebuddy import hosts
from rebuddy.base import locking, paths
from rebuddy.base.errors import RebuddyError
from rebuddy.hosts import runtime
from rebuddy.hosts.hook_list import HookList
from rebuddy.hosts.installer import Installer
from rebuddy.share import codex_pet
from support.cli import adopt, snapshot
from support.kills import was_killed

FILES = {"codex": ".codex/hooks.json", "gemini": ".gemini/settings.json"}
THEIRS = b'\xef\xbb\xbf{\r\n\t"description": "mine"\r\n}'


class Silent:
    def __getattr__(self, _):
        return lambda *_: None


@pytest.fixture(autouse=True)
def quick(tmp_path, monkeypatch):
    """A package of one file stands in for the runtime, and a blank picture for the Codex pet."""
    (package := tmp_path / "package").mkdir()
    (package / "__init__.py").write_text("")
    monkeypatch.setattr(runtime, "PACKAGE", package)
    monkeypatch.setattr(runtime, "LIBRARIES", ())
    monkeypatch.setattr(runtime, "check_starts", lambda *_: None)
    monkeypatch.setattr(codex_pet, "_sheet", lambda *_: codex_pet.Pillow.new("RGBA", (1, 1)))
    monkeypatch.setattr(locking, "STALE_SECONDS", -1)  # as if the next run came 10 s later
    monkeypatch.setattr(os, "fsync", lambda _: None)  # a kill loses nothing that was written
    adopt()


def write_theirs(host):
    (path := Path.home() / FILES[host]).parent.mkdir()
    path.write_bytes(THEIRS)
    return path


@pytest.mark.parametrize("command", ["install", "uninstall"])
@pytest.mark.parametrize(("host", "has_file"), [("codex", False), ("gemini", True)])
def test_uninstall_leaves_no_trace_of_a_kill_at_any_step(rebuddy, host, has_file, command):
    def run(command):
        return rebuddy(command, "--host", host, "--yes").code

    if has_file:
        write_theirs(host)
    run("install"), run("uninstall")
    clean = snapshot()
    for step, is_installed_again in ((n, again) for n in itertools.count() for again in (0, 1)):
        assert command == "install" or run("install") == 0
        if not was_killed(step, lambda: run(command)):
            break
        if is_installed_again:
            assert run("install") == 0 and hosts.host(host).installed_paths(), step
        assert run("uninstall") == 0 and snapshot() == clean, step
    assert step > 10


@pytest.mark.parametrize("host", FILES)
@pytest.mark.parametrize("damage", [b"", b'{"format": 1, "bef', b"\xff", b"[]", b'{"after": 1}'])
def test_a_damaged_receipt_stops_neither_install_nor_uninstall(rebuddy, host, damage):
    write_theirs(host)
    clean = snapshot()
    assert rebuddy("install", "--host", host, "--yes").code == 0
    for command in ("install", "uninstall"):
        next(paths.home("installs", host).iterdir()).write_bytes(damage)
        assert f"`rebuddy install --host {host}`" in rebuddy("doctor").out
        assert rebuddy(command, "--host", host, "--yes").code == 0
    assert snapshot() == clean


@pytest.mark.parametrize(
    "damage", [{"made_folders": ["a\0b"]}, {"before": {"settings.json": '{"a": "\ud800"}'}}]
)
def test_a_receipt_with_impossible_text_counts_as_damaged(rebuddy, damage):
    write_theirs("gemini")
    clean = snapshot()
    rebuddy("install", "--host", "gemini", "--yes")
    path = next(paths.home("installs", "gemini").iterdir())
    path.write_text(json.dumps(json.loads(path.read_bytes()) | damage))
    assert rebuddy("uninstall", "--host", "gemini").code == 0 and snapshot() == clean


def test_a_receipt_from_a_newer_rebuddy_is_refused(rebuddy):
    rebuddy("install", "--host", "gemini", "--yes")
    next(paths.home("installs", "gemini").iterdir()).write_text('{"format": 2}')
    assert "newer rebuddy" in rebuddy("uninstall", "--host", "gemini").refusal


def test_a_second_install_that_fails_puts_back_the_files_of_the_first(home):
    def install(*events):
        edits = dict.fromkeys(("a.json", "b.json"), HookList("gemini", dict.fromkeys(events), {}))
        Installer("gemini", "", lambda: home, lambda _: edits).install(Silent(), True, False)

    install("SessionStart")
    (home / "b.json").chmod(0o444)
    before = snapshot()
    with pytest.raises(RebuddyError, match="read-only"):
        install("SessionStart", "SessionEnd")
    assert snapshot() == before
