"""`rebuddy forge --via` and `rebuddy restore`: change the pet of an April client, and undo it."""

import functools
from collections.abc import Callable
from typing import Any

import click

from rebuddy.base.record import Record
from rebuddy.cli.screen import Screen, dry_run_option, yes_option
from rebuddy.search.wish import Wish


class ViaOptions(Record):
    source: str | None = None  # a file, `-` or the JSON itself
    clipboard: bool = False
    keep_name: bool = False
    new_soul: bool = False


class Request(Record):
    """All that `forge --via` was asked. `wanted` is a wish, a seed, or None for the active pet."""

    via: str
    wanted: Wish | int | None = None
    name: str | None = None
    personality: str | None = None
    client: str | None = None
    uuid: str | None = None
    hash: str | None = None
    options: ViaOptions = ViaOptions()
    yes: bool = False
    dry_run: bool = False
    as_json: bool = False


def via_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the further options of `--via`. The command gets them as one argument, `options`."""

    @click.option(
        "--from", "source", metavar="FILE", help="With --via: the pet in this JSON; - is stdin."
    )
    @click.option("--clipboard", is_flag=True, help="With --via: the pet in the clipboard's JSON.")
    @click.option("--keep-name", is_flag=True, help="With --via: keep the client's present soul.")
    @click.option("--new-soul", is_flag=True, help="With --via: let the client hatch a new soul.")
    @functools.wraps(command)
    def with_options(*args: Any, **given: Any) -> None:
        options = ViaOptions(*(given.pop(field) for field in ViaOptions.fields))
        if options != ViaOptions() and not given["via"]:
            raise click.UsageError("--from, --clipboard, --keep-name and --new-soul need --via.")
        command(*args, options=options, **given)

    return with_options


def apply_via(screen: Screen, via: str, wanted: Wish | int | None = None, **asked: Any) -> None:
    """The whole of `forge --via`: search, confirm, patch, adopt and print. See `Request`."""
    from rebuddy.cli.via import forge_via

    forge_via(screen, Request(via, wanted, **asked))


@click.command("restore")
@click.option("--client", metavar="PATH", help="Only this client; by default, every April client.")
@yes_option
@dry_run_option
@click.pass_obj
def restore_command(screen: Screen, client: str | None, yes: bool, dry_run: bool) -> None:
    """Undo a patch of an April client, ours or another tool's.

    The client and its pet are as they were before. Your collection keeps every pet.

    \b
    Examples:
      rebuddy restore --dry-run
      rebuddy restore --client ~/.local/bin/claude
    """
    from rebuddy.cli.via_report import restore_with_report

    restore_with_report(screen, client, yes, dry_run)
