import json
from datetime import UTC, datetime, timedelta

import pytest

from rebuddy.hosts.claude import hooks, statusline
from support.cli import adopt
from support.payloads import prompt

NOTE = "[Request interrupted by user for tool use]"


def entry(kind, text, seconds=5):
    at = (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()
    return json.dumps({"type": kind, "timestamp": at, "message": {"content": [{"text": text}]}})


@pytest.mark.parametrize(
    ("lines", "state"),
    [
        (lambda: ["x" * 10**5, entry("user", NOTE), '{"type": "mode"}'], "idle"),
        (lambda: [entry("user", NOTE, -60)], "waiting"),
        (lambda: [entry("user", NOTE), entry("assistant", NOTE)], "waiting"),
        (lambda: [entry("user", "go on")], "waiting"),
        (lambda: [entry("user", NOTE)[:-9]], "waiting"),
        (list, "waiting"),
    ],
    ids=["dismissed", "an earlier turn", "not the last", "other words", "half written", "empty"],
)
def test_only_an_interruption_of_this_turn_ends_the_wait(rebuddy, home, lines, state):
    adopt()
    for payload in prompt("go"), {"session_id": "one", "hook_event_name": "PermissionRequest"}:
        hooks.handle_hook(json.dumps(payload).encode(), [], None)
    (transcript := home / "session.jsonl").write_text("\n".join(lines()), "utf-8")
    payload = {"session_id": "one", "transcript_path": str(transcript)}
    watched = statusline.prepare(json.dumps(payload).encode())
    assert [window["state"] for window in rebuddy("windows", "--json").json] == [state]
    assert (transcript in watched) == (state == "waiting")
