"""buddy-crack and cc-buddy, which wrote a body into the client's own config."""

import json
from typing import Any

from rebuddy.base.jsonfile import read_object
from rebuddy.pet.body import BODY_KEYS
from rebuddy.pet.traits import SALT
from rebuddy.share.arrival import Arrival
from rebuddy.share.others.accounts import rolls, soul_of
from rebuddy.share.others.salvage import part, salvage
from rebuddy.state.account import Account, read_account

KEYS = {"buddy-crack": "companion", "cc-buddy": "companionOverride"}


def read(path: str) -> list[Arrival]:
    config = read_object(path)
    bodies = {tool: _body(part(config, key)) for tool, key in KEYS.items()}
    return [_arrival(tool, body, read_account(path)) for tool, body in bodies.items() if body]


def _body(stored: dict[str, Any]) -> dict[str, Any]:
    return {key: stored[key] for key in BODY_KEYS if stored.get(key) is not None}


def _arrival(tool: str, body: dict[str, Any], account: Account) -> Arrival:
    """What the tool left open comes from the account's own roll."""
    rolled = rolls(account, SALT)
    own = rolled[0].to_json() if rolled else {}
    saved = own | body | {"stats": part(own, "stats") | part(body, "stats")} | soul_of(account)
    mark = (tool, json.dumps(body, sort_keys=True), account.hatched_at)
    return salvage(tool, saved, mark, rolled=rolled).replace(is_active=True)
