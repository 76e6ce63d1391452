"""Notice a large change made by one of the client's editing tools."""

from rebuddy.life.event import Event

LARGE_DIFF_LINES = 80
MAX_EDITS = 200  # of one MultiEdit; the rest are not counted
MAX_CHARACTERS = 200_000  # of each side of a change; the rest are not counted

_NEW_TEXT = {"Edit": "new_string", "Write": "content", "NotebookEdit": "new_source"}


def notice_edit(tool: str, tool_input: object) -> list[Event]:
    if not isinstance(tool_input, dict):
        return []
    if tool == "MultiEdit" and isinstance(edits := tool_input.get("edits"), list):
        edits = [edit for edit in edits[:MAX_EDITS] if isinstance(edit, dict)]
        limit = MAX_CHARACTERS // max(1, len(edits))
        return large_diff(sum(_changed(edit, "new_string", limit) for edit in edits))
    if tool in _NEW_TEXT:
        return large_diff(_changed(tool_input, _NEW_TEXT[tool], MAX_CHARACTERS))
    return []


def large_diff(lines: int) -> list[Event]:
    return [Event("large-diff", {"lines": lines})] if lines > LARGE_DIFF_LINES else []


def _changed(edit: dict[object, object], new_key: str, limit: int) -> int:
    """Lines added plus lines removed. One that is only context, or only moves, is neither."""
    balance: dict[str, int] = {}
    for text, sign in ((edit.get("old_string"), -1), (edit.get(new_key), 1)):
        for line in text[:limit].splitlines() if isinstance(text, str) else ():
            balance[line] = balance.get(line, 0) + sign
    return sum(map(abs, balance.values()))
