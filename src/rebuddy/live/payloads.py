"""From a hook's payload to events. The mod sends the same shapes as the settings hooks do."""

from __future__ import annotations

from rebuddy.life.event import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SHELLS = ("Bash", "PowerShell")
PLAIN = {
    "UserPromptSubmit": "prompt",
    "Stop": "turn",
    "PreCompact": "compaction",
    "SessionEnd": "stopped",
    "StopFailure": "stopped",
    "Resumed": "resumed",  # only the mod knows when a wait has ended
}
# No hook tells of Esc or a refusal, but the client says when it has stood idle for a minute.
NOTIFICATIONS = {
    "permission_prompt": "waiting",
    "elicitation_dialog": "waiting",
    "idle_prompt": "stopped",
}


def events_in(payload: dict[str, Any]) -> list[Event]:
    name = text_at(payload, "hook_event_name")
    if name in ("PostToolUse", "PostToolUseFailure"):
        return [*_tool_events(payload, name == "PostToolUseFailure"), Event("tool")]
    if name == "Notification":
        kind = NOTIFICATIONS.get(text_at(payload, "notification_type"))
        return [Event(kind)] if kind else []
    if name == "SessionStart":
        return [] if payload.get("source") == "compact" else [Event("start")]
    return [Event(PLAIN[name])] if name in PLAIN else []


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
        return []  # it has only begun
    if tool not in SHELLS:
        from rebuddy.life.notice.edits import notice_edit

        return [] if failed else notice_edit(tool, given)

    from rebuddy.life.notice.commands import notice_command

    parts = [text_at(payload, "error"), text_at(payload, "tool_response")]
    parts += [text_at(response, "stdout"), text_at(response, "stderr")]
    output = "\n".join(filter(None, parts))
    first_line, _, rest = output.partition("\n")
    status = first_line.removeprefix("Error: ").removeprefix("Exit code ").strip()
    if "Exit code " in first_line and status.isdecimal() and len(status) < 12:
        return notice_command(text_at(given, "command"), rest, int(status))
    return notice_command(text_at(given, "command"), output, int(failed))
