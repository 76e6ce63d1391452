"""Turn the payloads of Claude Code's hooks into events."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rebuddy.app.session import Session, project_name
from rebuddy.base.errors import RebuddyError
from rebuddy.base.text import clean
from rebuddy.detect.edits import detect_edits
from rebuddy.detect.rules import Rules
from rebuddy.pet.event import CONTEXT, READING, RUNNING, TYPING, Event, Kind
from rebuddy.store.content import read_data

HOST = "claude"
MAX_BYTES = 64 * 2**20
RULES = Rules(read_data)
SHELL_TOOLS = ("Bash", "PowerShell")
# Tool: the key of its new text.
EDIT_TOOLS = {
    "Edit": "new_string",
    "MultiEdit": "new_string",
    "Write": "content",
    "NotebookEdit": "new_source",
}
TOOL_TASKS = dict.fromkeys(("Read", "Grep", "Glob", "WebFetch", "WebSearch"), READING)
TOOL_TASKS |= dict.fromkeys(EDIT_TOOLS, TYPING) | dict.fromkeys(SHELL_TOOLS, RUNNING)
HOOK_KINDS = {
    "SessionStart": Kind.START,
    "UserPromptSubmit": Kind.PROMPT,
    "Stop": Kind.TURN,
    "PreCompact": Kind.COMPACTION,
    "PermissionRequest": Kind.WAITING,
    "SessionEnd": Kind.CLOSED,
    "SubagentStart": Kind.AGENT_START,
    "SubagentStop": Kind.AGENT_STOP,
}
LIMIT_PERIODS = {"five_hour": "5 hours", "seven_day": "7 days"}
MAX_SAVED_OUTPUT = 100_000  # bytes read from the end of an output that the client has put in a file
NOTIFICATION_KINDS = {
    "permission_prompt": Kind.WAITING,
    "elicitation_dialog": Kind.WAITING,
    "elicitation_url_dialog": Kind.WAITING,
    "idle_prompt": Kind.STOPPED,  # no hook reports Esc, but this may follow in a minute
}
# The client adds such a line to the output of a command that has not finished.
STOP_NOTICES = ("[Request interrupted", "Command timed out", "Command running in")


def parse_payload(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise RebuddyError(f"A payload was over the limit of {MAX_BYTES >> 20} MB, and skipped.")
    try:
        payload = json.loads(data.decode("utf-8-sig", "replace")) if data.strip() else {}
    except (ValueError, RecursionError):
        raise RebuddyError("A payload was not JSON, and was skipped.") from None
    return payload if isinstance(payload, dict) else {}


def window_of(payload: dict[str, Any]) -> str:
    session = payload.get("session_id")
    return ascii(session)[:100] if isinstance(session, (str, int)) else "unnamed"


def events_in(payload: dict[str, Any]) -> list[Event]:
    name, task = text_at(payload, "hook_event_name"), TOOL_TASKS.get(text_at(payload, "tool_name"))
    subagent = text_at(payload, "agent_id")[:64]
    words = {"subagent": subagent} if subagent else {}
    if name in ("PostToolUse", "PostToolUseFailure"):
        return [
            *_tool_events(payload, name == "PostToolUseFailure"),
            Event(Kind.TOOL, subtopic=task, words=words),
        ]
    if name == "PreToolUse":
        return [Event(Kind.TOOL_START, subtopic=task)]
    if name == "StopFailure":
        return [Event(Kind.API_ERROR), Event(Kind.STOPPED)]
    if name == "SessionStart" and payload.get("source") == "compact":
        return []
    kind = HOOK_KINDS.get(name)
    if name == "Notification":
        kind = NOTIFICATION_KINDS.get(text_at(payload, "notification_type"))
    return [Event(kind, words=words)] if kind else []


def session_of(payload: dict[str, Any], language: str | None) -> Session:
    """For a settings hook or the status line. `cwd` follows Claude's `cd`, so it comes second."""
    project = project_name(os.environ.get("CLAUDE_PROJECT_DIR") or text_at(payload, "cwd"))
    pid, id = os.environ.get("CLAUDE_PID", ""), clean(text_at(payload, "session_id")[:100])
    pid = pid if pid.isdecimal() and len(pid) < 10 else "0"
    return Session(window_of(payload), language, None, project, HOST, id, int(pid))


def usage_event(context: object, limits: Iterable[tuple[object, object]]) -> list[Event]:
    """From the percentage of the context, and each limit's name and percentage."""
    gauges = {LIMIT_PERIODS.get(str(name), "other"): percent for name, percent in limits}
    facts = {
        name: int(percent)
        for name, percent in (gauges | {CONTEXT: context}).items()
        if isinstance(percent, (int, float)) and 0 <= percent < 1000
    }
    return [Event(Kind.USAGE, facts)] if facts else []


def text_at(values: object, key: str) -> str:
    value = values.get(key) if isinstance(values, dict) else None
    return value if isinstance(value, str) else ""


def _tool_events(payload: dict[str, Any], failed: bool) -> list[Event]:
    tool, given = text_at(payload, "tool_name"), payload.get("tool_input")
    response = payload.get("tool_response")
    was_stopped = isinstance(response, dict) and response.get("interrupted") is True
    if was_stopped or payload.get("is_interrupt") is True or not isinstance(given, dict):
        return []
    if given.get("run_in_background") is True or text_at(response, "backgroundTaskId"):
        return []  # it has no result yet
    if tool in EDIT_TOOLS and not failed:
        edits = given.get("edits") if tool == "MultiEdit" else [given]
        edits = [e for e in edits if isinstance(e, dict)] if isinstance(edits, list) else []
        new_key = EDIT_TOOLS[tool]
        return detect_edits([(text_at(e, "old_string"), text_at(e, new_key)) for e in edits])
    if tool not in SHELL_TOOLS:
        return []
    parts = [text_at(payload, "error"), text_at(payload, "tool_response")]
    parts += [text_at(response, "stdout"), _saved_end(response), text_at(response, "stderr")]
    output, exit_code = "\n".join(filter(None, parts)), int(failed)
    first_line, _, rest = output.partition("\n")
    status = first_line.removeprefix("Error: ").removeprefix("Exit code ").strip()
    if "Exit code " in first_line and status.isdecimal() and len(status) < 12:
        output, exit_code = rest, int(status)
    return command_events(text_at(given, "command"), output, exit_code)


def command_events(command: str, output: str, exit_code: int | None) -> list[Event]:
    """Without an exit code, only what the output itself reports."""
    # Most hooks are not about a shell command, and are spared this import.
    from rebuddy.detect.commands import detect_command  # noqa: PLC0415

    return detect_command(command, output, exit_code, RULES, STOP_NOTICES)


def _saved_end(response: object) -> str:
    """The client gives only the start of a long output, and a summary comes at the end."""
    if not os.path.isfile(path := text_at(response, "persistedOutputPath")):
        return ""
    with suppress(OSError), Path(path).open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - MAX_SAVED_OUTPUT))
        return file.read(MAX_SAVED_OUTPUT).decode(errors="replace")
    return ""
