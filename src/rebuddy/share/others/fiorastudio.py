"""fiorastudio/buddy: a SQLite database, with the rest of the body in a status file."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from typing import Any

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import failure
from rebuddy.base.jsonfile import read_object
from rebuddy.pet.traits import SALT, STATS
from rebuddy.share.arrival import Arrival
from rebuddy.share.others.accounts import account_for, rolls
from rebuddy.share.others.salvage import part, read_beside, salvage
from rebuddy.share.pasted import MAX_BYTES

TOOL = "fiorastudio/buddy"
STATUS = "buddy-status.json"
MAX_DATABASE_BYTES = 2**30
SPECIES = {"void cat": "cat", "data drake": "dragon", "shell turtle": "turtle"}


def database_path() -> str:
    return os.path.expanduser(os.environ.get("BUDDY_DB_PATH") or "~/.buddy/buddy.db")


def is_database(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    except OSError as error:
        raise failure("read", path, error) from None


def read_database(path: str) -> list[Arrival]:
    if not (row := _first_row(path)):
        return []
    status, notes = read_beside(_beside(path, STATUS, paths.claude_dir(STATUS)))
    arrival = _arrival(row, status if _is_same(row, status) else {})
    if not (notes or _is_same(row, status)):
        notes = (f"Its rarity, eye and hat are a guess: no {STATUS} of this pet was found.",)
    return [arrival.replace(notes=(*arrival.notes, *notes))]


def read_status(path: str) -> list[Arrival]:
    status = read_object(path, MAX_BYTES)
    database = _beside(path, "buddy.db", database_path())
    row = _first_row(database) if os.path.exists(database) else {}
    return [_arrival(row if _is_same(row, status) else {}, status)]


def _arrival(row: dict[str, Any], status: dict[str, Any]) -> Arrival:
    known = status | {key: value for key, value in row.items() if value is not None}
    species = str(known.get("species") or "").lower()
    species = SPECIES.get(species, species)
    soul = {
        "name": known.get("name"),
        "personality": known.get("personality_bio"),
        "hatchedAt": known.get("created_at"),
    }
    user_id = row.get("user_id") if row.get("cc_rescue") == 1 else None
    account = account_for(user_id, soul) if isinstance(user_id, str) else None
    rolled = [pet for pet in rolls(account, SALT) if pet.species == species] if account else []
    guessed = rolled[0].to_json() if rolled else {}
    stats = {stat: known[key] for stat in STATS if (key := f"stat_{stat.lower()}") in known}
    saved = guessed | known | soul
    saved |= {
        "species": species,
        "shiny": known.get("is_shiny", guessed.get("shiny")),
        "stats": part(saved, "stats") | stats,
    }
    # The status file has no id, so the pet is known by its name as well.
    marks = [(TOOL, row["id"])] if row.get("id") else []
    arrival = salvage(TOOL, saved, *marks, (TOOL, soul["name"], species), rolled=rolled)
    if account and account.companion is soul:
        account = account.replace(companion=soul | {"hatchedAt": arrival.companion.hatched_at})
    return arrival.replace(is_active=True, april=account)


def _first_row(path: str) -> dict[str, Any]:
    """Read from a copy: even a read-only connection makes files beside a database with a WAL."""
    real = os.path.realpath(path)
    try:
        files = [
            real + end for end in ("", "-wal", "-journal") if not end or os.path.exists(real + end)
        ]
        if sum(map(os.path.getsize, files)) > MAX_DATABASE_BYTES:
            raise RebuddyError(f"{paths.shown(path)} is over the limit of 1 GB; check it.")
        with tempfile.TemporaryDirectory() as folder:
            copies = [shutil.copyfile(f, os.path.join(folder, os.path.basename(f))) for f in files]
            with closing(sqlite3.connect(copies[0])) as db:
                db.row_factory = sqlite3.Row
                row = db.execute("SELECT * FROM companions ORDER BY rowid LIMIT 1").fetchone()
                return dict(row or {})
    except OSError as error:
        raise failure("read", path, error) from None
    except sqlite3.Error as error:
        raise RebuddyError(
            f"{paths.shown(path)} is not a whole database of {TOOL} ({error});"
            " keep its -wal file beside it, close that tool and try again."
        ) from None


def _beside(path: str, name: str, usual: str) -> str:
    near = os.path.join(os.path.dirname(path), name)
    return near if os.path.exists(near) else usual


def _is_same(row: dict[str, Any], status: dict[str, Any]) -> bool:
    return bool(row) and row.get("name") == status.get("name")
