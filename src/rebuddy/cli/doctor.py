"""`doctor`."""

import platform
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from rebuddy import __version__
from rebuddy.art.palette import RARITY_COLOURS
from rebuddy.base.errors import RebuddyError
from rebuddy.cli.screen import Screen, json_option

if TYPE_CHECKING:
    from rebuddy.install.doctor import Finding

STYLES = {
    "ok": RARITY_COLOURS["uncommon"],
    "note": "",
    "problem": f"{RARITY_COLOURS['legendary']} bold",
}
ACCOUNT_ID = r"(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{64}"


@click.command("doctor")
@json_option
@click.pass_obj
def doctor_command(screen: Screen, as_json: bool) -> None:
    """Check the set-up, changing nothing.

    The report holds no account id, so you can paste it into a bug report. The exit status is 1
    where it found a problem.
    """
    from rebuddy.install.doctor import CHECKS, examine

    findings = [
        {"check": name} | vars(finding) | {"text": re.sub(ACCOUNT_ID, "(id)", finding.text)}
        for name, finding in examine(CHECKS | {"April clients": _april_clients})
    ]
    if as_json:
        screen.json(findings)
    else:
        screen.say(
            f"rebuddy {__version__}, Python {platform.python_version()}, {platform.system()}"
        )
        for finding in findings:
            status = finding["status"]
            screen.say(f"[{status}] {finding['check']}: {finding['text']}", STYLES[status])
            if finding["remedy"] not in (None, finding["text"]):
                screen.say(f"-> {finding['remedy']}", "dim")
    if problems := sum(finding["status"] == "problem" for finding in findings):
        found = "1 problem" if problems == 1 else f"{problems} problems"
        raise RebuddyError(f"Found {found}; the remedy is beneath each.")


def _april_clients() -> Iterator["Finding"]:
    """Here, because install/ and legacy/ do not import each other."""
    from rebuddy.install.doctor import Finding
    from rebuddy.legacy.clients import find_clients
    from rebuddy.legacy.current import patch_state

    for client in find_clients():
        if client.is_patched:
            text = f"{client.describe()} is {patch_state(client)}."
            yield Finding("note", text, "`rebuddy restore` undoes that.")
        elif client.is_legacy:
            yield Finding("ok", f"{client.describe()} is not patched.")
