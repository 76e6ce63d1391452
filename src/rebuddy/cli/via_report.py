"""Say what is about to happen to a client and its config, get consent, and say what happened."""

import os
from contextlib import suppress

from rebuddy.base.errors import RebuddyError
from rebuddy.base.paths import shown
from rebuddy.cli.cards import show_card
from rebuddy.cli.legacy import Request
from rebuddy.cli.screen import Screen
from rebuddy.install import host, leftovers
from rebuddy.legacy import backups, receipts
from rebuddy.legacy.changing import ConfigChange
from rebuddy.legacy.current import patch_state
from rebuddy.legacy.giving import HATCH, Gift, give
from rebuddy.legacy.restoring import plan_restoration, restore
from rebuddy.pet.companion import Companion

JSON_KEYS = {"salt": "salt", "userid": "userID"}


def give_with_report(screen: Screen, request: Request, gift: Gift) -> None:
    client, companion = gift.client, gift.companion
    steps = _config_steps(gift.change)
    if gift.patches:
        patch = f"the salt {gift.key}" if gift.way == "salt" else "the override"
        backup = shown(backups.backup_path(client))
        steps.insert(0, f"patch {shown(client.path)} with {patch} (backup: {backup})")
    if not request.as_json:
        show_card(screen, companion)
        screen.say(f"{client.describe()} rolls with {gift.hash} and is {patch_state(client)}.")
    if request.dry_run:
        plan = " and ".join(steps) or "change no file of the client"
        news = [f"Would {plan}. Nothing was changed."]
    elif steps:
        screen.confirm(_question(steps), request.yes)
        news = [*map(_kept, give(gift)), _outcome(gift)]
    else:
        news = [*map(_kept, give(gift)), f"The client already shows {companion.name}."]
    if request.as_json:
        key = {JSON_KEYS[gift.way]: gift.key} if gift.way in JSON_KEYS else {}
        screen.json({"pet": companion.to_json()} | key)
    else:
        for line in news:
            screen.say(line)
    _mention_hooks(screen)


def restore_with_report(screen: Screen, named: str | None, yes: bool, dry_run: bool) -> None:
    plan = plan_restoration(named)
    steps = [f"unpatch {shown(patch.client.path)}" for patch in plan.patches]
    steps += _config_steps(plan.change)
    if not steps:
        screen.say("Nothing to restore: no April client is patched, and the config is its own.")
    if dry_run:
        if steps:
            screen.say(f"Would {' and '.join(steps)}. Nothing was changed.")
    elif steps or os.path.isdir(receipts.folder()):  # a killed run may have left things to tidy
        if steps:  # this is the way back, so it asks only where that costs nothing
            screen.confirm(_question(steps), yes or not screen.can_ask, default=True)
        for earlier in restore(plan):
            screen.say(_kept(earlier))
        for patch in plan.patches:
            screen.say(f"Restored {patch.client.describe()}; restart it to see its own pet.")
        if keys := plan.change.keys:
            screen.say(f"Restored {' and '.join(keys)} in {shown(plan.change.path)}.")
        for client in plan.clients:
            if os.path.exists(backup := backups.backup_path(client)):
                screen.say(f"{shown(backup)} is not a copy of this build, so it was left alone.")
    _mention_hooks(screen)


def _mention_hooks(screen: Screen) -> None:
    """Some tools patch the client again at each start, which would undo our work."""
    with suppress(RebuddyError):  # the client runs no hook from settings that cannot be read
        for leftover in leftovers.find(host.client_settings()):
            screen.warn(" ".join(leftover))


def _config_steps(change: ConfigChange) -> list[str]:
    keys = " and ".join(change.keys)
    return [f"change {keys} in {shown(change.path)}"] if keys else []


def _question(steps: list[str]) -> str:
    question = " and ".join(steps)
    return f"{question[0].upper()}{question[1:]}?"


def _kept(companion: Companion) -> str:
    return f"{companion.name} the {companion.pet.describe()} is safe in your collection."


def _outcome(gift: Gift) -> str:
    start = "Restart the client" if gift.patches else "Open the client"
    meeting = "hatch it" if gift.fate == HATCH else f"meet {gift.companion.name}"
    return f"Done. {start} and type /buddy to {meeting}. `rebuddy restore` undoes this."
