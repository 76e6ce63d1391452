"""`install` and `uninstall`."""

import os
import re
from typing import TYPE_CHECKING

import click

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.screen import Screen, dry_run_option, yes_option
from rebuddy.state.store import Store

if TYPE_CHECKING:
    from rebuddy.install.host import Host


@click.command("install")
@click.option(
    "--mode",
    type=click.Choice(["mod", "statusline"], case_sensitive=False),
    help="A mod (beside the prompt; edits no settings), or the status line where mods cannot load.",
)
@click.option("--command", metavar="NAME", help="The name besides /rebuddy; by default, buddy.")
@yes_option
@dry_run_option
@click.pass_obj
def install_command(
    screen: Screen, mode: str | None, command: str | None, yes: bool, dry_run: bool
) -> None:
    """Put your pet into Claude Code.

    \b
    Examples:
      rebuddy install
      rebuddy install --mode statusline --dry-run
      rebuddy install --command pet
    """
    install(screen, mode, command, yes, dry_run)


def install(
    screen: Screen,
    mode: str | None = None,
    command: str | None = None,
    yes: bool = False,
    dry_run: bool = False,
) -> None:
    from rebuddy.install import host, installer, receipt, runtime

    with Store() as store:
        companion = store.active()
    client, folder = host.inspect(), paths.claude_dir()
    if client.no_mods:
        then = "" if mode else ", so the pet goes in the status line"
        screen.say(f"Mods cannot load here: {client.no_mods}{then}.")
    earlier = receipt.load(folder)
    if not (mode or client.no_mods) and earlier and earlier.mode == "statusline":
        screen.say("Staying in the status line; `--mode mod` would work here too.")
    mode = mode or ("statusline" if client.no_mods else earlier.mode if earlier else "mod")
    commands = _commands(screen, client, command, may_ask=not (yes or dry_run))
    planned = installer.plan(folder, mode, commands, runtime.base_python())
    if edit := installer.edit(planned):
        screen.verbatim("\n".join([f"In {paths.shown(installer.settings_path(folder))}:", *edit]))
    where = ", ".join(paths.shown(paths.claude_dir("skills", name)) for name in commands)
    if dry_run:
        screen.say(f"Would write {where} and {paths.shown(paths.runtime())}. Nothing was changed.")
        return
    if edit and mode == "statusline":  # taking our own entries out needs no leave
        if any("--chain" in line for line in edit):
            screen.say(
                "Your own status line will run once a second, and gets 0.8 s;"
                " if it needs longer, raise refreshInterval afterwards."
            )
        screen.confirm("Make this edit?", yes)
    installer.install(planned)

    screen.say(f"Installed in {where}, and checked that it runs.", "bold")
    slash = f"/{commands[-1]}"
    if companion:
        screen.say(f"Start Claude Code anew and {companion.name} will be there. Try {slash} pet.")
    else:
        screen.say(f"Start Claude Code anew and type {slash} to meet your pet.")
    if client.path is None:
        screen.say("There is no `claude` on the PATH; `rebuddy watch` shows the pet without it.")
    if client.no_mods == host.HOOKS_OFF:
        screen.warn(
            "disableAllHooks stops status lines too: remove it to see the pet in Claude Code,"
            " or run `rebuddy watch` in another pane."
        )
    if place := runtime.passing_place(planned.python):
        screen.warn(
            f"The pet runs on a Python inside {paths.shown(place)}, and will stop if that is moved"
            " or cleaned; to be safe, run `uv python install` and then `rebuddy install` with it."
        )


def _commands(screen: Screen, client: "Host", name: str | None, may_ask: bool) -> list[str]:
    from rebuddy.install import host, receipt, skills

    own, folder = skills.OWN_NAME, paths.claude_dir()
    if name is not None:
        name = name.removeprefix("/").lower()
        if not re.fullmatch(r"[a-z][a-z0-9_-]{0,31}", name):
            raise RebuddyError(
                "A command name is up to 32 letters, digits, - or _; choose another."
            )
        return list(dict.fromkeys([own, name]))
    earlier = receipt.load(folder)
    if earlier and skills.is_free(folder, earlier.commands[-1]):
        return earlier.commands
    if not skills.is_free(folder, "buddy"):
        screen.say("Another tool owns /buddy, so it is left alone; /rebuddy is ours.")
        return [own]
    if host.may_have_seasonal_pet(client):
        screen.say("Until 3 January your plan may include Claude Code's own seasonal /buddy.")
        if not (
            may_ask and screen.offer("Take the name /buddy anyway? It may hide that one.", False)
        ):
            screen.say("/buddy is left to it; `rebuddy install --command buddy` takes the name.")
            return [own]
    return [own, "buddy"]


@click.command("uninstall")
@click.option("--purge", is_flag=True, help="Also delete your pets and our settings.")
@yes_option
@dry_run_option
@click.pass_obj
def uninstall_command(screen: Screen, purge: bool, yes: bool, dry_run: bool) -> None:
    """Take rebuddy out of Claude Code. Your pets are kept."""
    from rebuddy.base.errorlog import log_path
    from rebuddy.install import installer, skills
    from rebuddy.state.database import store_path
    from rebuddy.state.settings import settings_path

    folder, home = paths.claude_dir(), paths.shown(paths.home())
    scraps = log_path(), paths.home("hatchery.html"), paths.home("later-clients")
    ours = [path for path in (store_path(), settings_path(), *scraps) if os.path.exists(path)]
    if dry_run:
        found = [*skills.installed(folder), *(ours if purge else ())]
        listed = ", ".join(map(paths.shown, found)) or "no files"
        screen.say(f"Would remove {listed}, and any settings of ours. Nothing was changed.")
        return
    if purge:
        screen.confirm(f"Delete every pet in {home} for good?", yes)
    if installer.uninstall(folder):
        screen.say("Removed from Claude Code; open windows let go of it when they restart.")
    else:
        screen.say(f"rebuddy was not installed in {paths.shown(folder)}.")
    if purge:
        for path in ours:
            os.remove(path)
        skills.prune(paths.home())
        screen.say("Your pets and settings are deleted.")
        if os.path.exists(paths.home()):
            screen.say(f"Anything else in {home}, such as your art packs, is kept.")
    elif ours:
        screen.say(f"Your pets are kept in {home}; `rebuddy install` brings them back.")
