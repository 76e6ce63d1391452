"""`rebuddy hook`: one settings hook. It prints only for `/buddy`, or when the pet is named."""

from __future__ import annotations

from rebuddy.base import fastjson
from rebuddy.base.errorlog import log_error
from rebuddy.live.payloads import events_in, text_at
from rebuddy.live.stdin import parse_payload, read_stdin, window_of
from rebuddy.state import care

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Slash = Callable[[str, str, str], str]  # command, arguments, window: the text to show

PROMPT_WAIT_SECONDS = 0.2  # for the store, while a prompt waits for us


def hook(commands: Sequence[str], slash: Slash) -> int:
    """`commands` are the slash commands that are ours in this client."""
    try:
        payload = parse_payload(read_stdin())
        if payload.get("hook_event_name") == "UserPromptSubmit":
            _prompt(text_at(payload, "prompt"), window_of(payload), commands, slash)
        elif events := events_in(payload):
            care.notice(events, window_of(payload))
    except Exception as error:  # noqa: BLE001 - this entry point's one catch-all
        log_error("hook", error)
    return 0


def _prompt(prompt: str, window: str, commands: Sequence[str], slash: Slash) -> None:
    from rebuddy.life import address
    from rebuddy.life.event import Event
    from rebuddy.state.settings import load_or_default
    from rebuddy.state.store import Store

    first, *rest = prompt.split(maxsplit=1) or [""]
    if first[:1] == "/" and first[1:] in commands:
        shown = slash(first[1:], "".join(rest), window)
        print(fastjson.dumps({"decision": "block", "reason": shown}))
        return
    with Store(wait=PROMPT_WAIT_SECONDS) as store:
        companion = store.active()
    events = [Event("prompt")]
    if companion and address.is_addressed(companion.name, prompt) and load_or_default().has_voice:
        events.insert(0, care.addressed(prompt))
        note = address.note_for_model(companion.name, companion.pet.species)
        output = {"hookEventName": "UserPromptSubmit", "additionalContext": note}
        print(fastjson.dumps({"hookSpecificOutput": output}))
    care.notice(events, window, wait=PROMPT_WAIT_SECONDS)
