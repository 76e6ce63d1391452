"""Say what is about to happen to a client and its config, get consent, and say what happened."""

import os

from rebuddy.base.paths import shown
from rebuddy.cli.cards import show_card
from rebuddy.cli.legacy import Request
from rebuddy.cli.screen import Screen
from rebuddy.legacy import backups, receipts
from rebuddy.legacy.changing import ConfigChange
from rebuddy.legacy.current import patch_state
from rebuddy.legacy.giving import HATCH, Gift, give
from rebuddy.legacy.restoring import plan_restoration, restore
from rebuddy.legacy.rivals import hook_warnings
from rebuddy.pet.companion import Companion

JSON_KEYS = {"salt": "salt", "userid": "userID"}


def give_with_report(screen: Screen, request: Request, way: str, gift: Gift, fate: str) -> None:
    say = screen.warn if request.as_json else screen.say
    client, companion = gift.client, gift.companion
    if not request.as_json:
        show_card(screen, companion)
    say(f"{client.describe()} rolls with {gift.hash} and is {patch_state(client)}.")
    steps = _config_steps(gift.change)
    if gift.patches:
        patch = f"the salt {gift.key}" if way == "salt" else "the override"
        backup = shown(backups.backup_path(client))
        steps.insert(0, f"patch {shown(client.path)} with {patch} (backup: {backup})")
    if request.dry_run:
        say(f"Would {' and '.join(steps) or 'change no file of the client'}. Nothing was changed.")
    else:
        if steps:
            screen.confirm(_question(steps), request.yes)
        for earlier in give(gift):
            say(_kept(earlier))
        say(_outcome(gift, fate) if steps else f"The client already shows {companion.name}.")
    for warning in hook_warnings():
        screen.warn(warning)
    if request.as_json:
        key = {JSON_KEYS[way]: gift.key} if way in JSON_KEYS else {}
        screen.json({"pet": companion.to_json()} | key)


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
    for warning in hook_warnings():
        screen.warn(warning)


def _config_steps(change: ConfigChange) -> list[str]:
    keys = " and ".join(change.keys)
    return [f"change {keys} in {shown(change.path)}"] if keys else []


def _question(steps: list[str]) -> str:
    question = " and ".join(steps)
    return f"{question[0].upper()}{question[1:]}?"


def _kept(companion: Companion) -> str:
    return f"{companion.name} the {companion.pet.describe()} is safe in your collection."


def _outcome(gift: Gift, fate: str) -> str:
    start = "Restart the client" if gift.patches else "Open the client"
    meeting = "hatch it" if fate == HATCH else f"meet {gift.companion.name}"
    return f"Done. {start} and type /buddy to {meeting}. `rebuddy restore` undoes this."
