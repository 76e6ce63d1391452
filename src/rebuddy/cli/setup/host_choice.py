"""Which hosts `install`, `uninstall` and the first run act on."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from rebuddy import hosts
from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.screen import Screen
from rebuddy.hosts import receipts
from rebuddy.hosts.claude import receipt as claude_receipts
from rebuddy.store.store import Store

ALL = "all"

host_option = click.option(
    "--host",
    type=click.Choice([*hosts.names(), ALL], case_sensitive=False),
    default=hosts.DEFAULT,
    help="The coding agent, or all that are here. By default, Claude Code.",
)


def present() -> list[str]:
    return [name for name in hosts.names() if hosts.host(name).is_present()]


def install_in(
    screen: Screen, choice: str, mode: str | None, command: str | None, yes: bool, dry_run: bool
) -> None:
    if (mode or command) and choice not in (hosts.DEFAULT, ALL):
        raise click.UsageError("--mode and --command are for Claude Code only.")
    if not (names := present() if choice == ALL else [choice]):
        raise RebuddyError("No coding agent was found here; name one with --host.")

    def install(name: str) -> None:
        if name == hosts.DEFAULT:
            hosts.host().install(screen, yes, dry_run, mode, command)
        else:
            hosts.host(name).install(screen, yes, dry_run)
        if name == "codex":
            from rebuddy.cli.setup.codex_pet import offer_codex_pet  # noqa: PLC0415 - needs Pillow

            offer_codex_pet(screen, yes, dry_run)

    for_each(screen, names, install)
    if hosts.DEFAULT not in names and not dry_run:  # only Claude Code can hatch one
        with Store() as store:
            if not store.active():
                screen.say("There is no pet yet; run `rebuddy` to meet yours.")


def installed_parts(choice: str) -> list[str]:
    """In words. Only Claude Code's paths are all wholly ours."""
    return [
        "our part of " * (name != hosts.DEFAULT) + paths.shown(path)
        for name in _names(choice)
        for path in hosts.host(name).installed_paths()
    ]


def uninstall_from(screen: Screen, choice: str) -> None:
    def uninstall(name: str) -> None:
        host = hosts.host(name)
        others = _recorded_folders(name) if choice == ALL else []
        removed = [host.uninstall(folder) for folder in dict.fromkeys([host.folder(), *others])]
        if any(removed):
            screen.say(f"Removed from {host.TITLE}; restart any window that still shows it.")
        elif choice != ALL or name == hosts.DEFAULT:
            screen.say(f"rebuddy was not installed in {paths.shown(host.folder())}.")

    for_each(screen, _names(choice), uninstall)
    for name in hosts.names():
        if (host := hosts.host(name)).installed_paths():
            screen.say(f"It is still in {host.TITLE}; `rebuddy uninstall --host {name}` ends that.")


def for_each(screen: Screen, names: Iterable[str], action: Callable[[str], None]) -> None:
    """A problem with one host does not keep the others from their turn."""
    errors = []
    for name in names:
        try:
            action(name)
        except RebuddyError as error:
            errors.append(error)
    for earlier in errors[:-1]:
        screen.warn(str(earlier))
    if errors:
        raise errors[-1]


def _recorded_folders(name: str) -> list[Path]:
    """Those of installs that were made with another value of the host's home variable, too."""
    if name == hosts.DEFAULT:
        return [each.folder for each in claude_receipts.load_all()]
    return [each.folder for each in receipts.load_all(name)]


def _names(choice: str) -> list[str]:
    return hosts.names() if choice == ALL else [choice]
