"""Status line mode, in the real client."""

import json

import pytest

from support.cli import adopt, spawn
from support.client import NEWEST, OLDEST, Client, prepare


@pytest.mark.parametrize("version", [NEWEST, OLDEST])
def test_the_pet_lives_beside_the_users_own_status_line(home, version):
    adopt("Quill")
    theirs = {"type": "command", "command": "grep -o display_name"}
    hook = {"type": "command", "command": "touch ~/rebuddy-hook-ran"}
    prepare(tui="default", statusLine=theirs, hooks={"Stop": [{"hooks": [hook]}]})
    before = (home / ".claude/settings.json").read_bytes()
    assert spawn("install", "--mode", "statusline", "--yes").code == 0

    with Client(version, "--allowedTools", "Bash", size=(100, 60)) as client:
        first = client.wait(lambda screen: "Quill" in screen and "display_name" in screen)
        client.wait(lambda screen: screen.splitlines()[-7:-1] != first.splitlines()[-7:-1])
        client.type("/buddy")
        client.wait("Likes damp code.")
        assert client.api.requests == []

        client.keys("C-u")
        client.type("RUN: python3 -c 'raise TypeError'")
        client.wait(lambda screen: "╭" in screen.rpartition("❯")[2])
        client.wait(lambda _: (home / "rebuddy-hook-ran").exists())
        assert "damp" not in json.dumps(client.api.requests)
    assert "error" in [entry["kind"] for entry in spawn("log", "--json").json]
    spawn("uninstall")
    assert (home / ".claude/settings.json").read_bytes() == before
