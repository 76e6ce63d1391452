"""The short help of `rebuddy` and of `/buddy`: eight commands, then the names of the rest."""

from collections.abc import Collection, Iterable, Mapping

Rows = list[tuple[str, str]]

_ANYWHERE = {
    "say how was today": "Talk to it, offline",
    "forge shiny legendary cat": "Adopt the pet that you wish for",
    "switch NAME": "Go back to another of your pets",
}
IN_SHELL = {
    "install": "Put it beside Claude Code's prompt",
    **_ANYWHERE,
    "card --out pet.gif": "Make a picture of it",
    "config": "Choose how it looks and how much it talks",
    "doctor": "Check the set-up",
    "uninstall": "Take it out again; your pets stay",
}
IN_CLIENT = {
    "pet": "Pet it",
    **_ANYWHERE,
    "rename NAME": "Give it a new name",
    "wear": "Dress it in something that it won",
    "off": "Hide it until `on`",
    "config": IN_SHELL["config"],
}


def other_verbs(
    tasks: Mapping[str, Iterable[str]], examples: Iterable[str], left_out: Collection[str] = ()
) -> Rows:
    """For each task, the verbs that no example has shown."""
    skipped = {example.split()[0] for example in examples}.union(left_out)
    rest = {task: [verb for verb in verbs if verb not in skipped] for task, verbs in tasks.items()}
    return [(task, ", ".join(verbs)) for task, verbs in rest.items() if verbs]
