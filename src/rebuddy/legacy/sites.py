"""Find the places in a client that decide its pet. They are known by shape, not by content."""

import re
from typing import BinaryIO

from rebuddy.base.record import Record
from rebuddy.legacy.bun import Program, find_program
from rebuddy.legacy.places import VERSION
from rebuddy.legacy.scanning import NARROW, WIDE, Edits, hits, read_at, size_of, text_at
from rebuddy.pet.traits import SALT

ANCHOR = "bones:"
REACH = 1500  # characters behind the anchor that hold the merge and the salt

# The salt is the last string before the table of stat floors, whatever some tool made of it.
_SLOT = re.compile(rf'=\s*"([ !#-\[\]-~]{{{len(SALT)}}})"(?=[^"]{{0,400}}?\bcommon:\s*5,)')
_MERGE = re.compile(
    r"bones:\s*(?P<body>[\w$]+)\s*\}\s*=\s*[\w$]+\([\w$]+\(\)\);\s*return\s*\{\s*\.\.\."
    r"(?P<first>[\w$]+)(?P<gap>,\s*\.\.\.)(?P<last>[\w$]+)\s*\}"
)
# A landmark, and how the version stands before it: in source, and in later clients' bytecode.
_VERSIONS = {
    "FEEDBACK_CHANNEL:": re.compile(rf'VERSION:\s*"({VERSION})",\s*\Z'),
    " (Claude Code)": re.compile(r"(\d\.\d+\.\d+)\Z"),
}


class Sites(Record):
    codec: str = NARROW  # of the source
    salt: str | None = None
    slots: dict[int, str] = {}  # offset: the codec that the salt has there
    switches: dict[int, tuple[bytes, bytes]] = {}  # offset: bytes without and with the override
    is_overridden: bool = False
    program: Program | None = None

    @property
    def are_whole(self) -> bool:
        return bool(self.slots and self.switches)

    def edits(self, salt: str | None, is_overridden: bool) -> Edits:
        """What stands at every site of a client in that state."""
        salts = {offset: salt.encode(codec) for offset, codec in self.slots.items() if salt}
        return salts | {offset: both[is_overridden] for offset, both in self.switches.items()}


def find_sites(file: BinaryIO) -> Sites:
    for codec in (NARROW, WIDE):
        if anchors := list(hits(file, ANCHOR.encode(codec))):
            return _around(file, anchors, codec)
    return Sites()


def has_pet(file: BinaryIO, codec: str) -> bool:
    """The salt proves nothing, as later clients hold it too. This setting left with the pet."""
    return any(hits(file, "companionMuted".encode(codec)))


def find_version(file: BinaryIO, codec: str) -> str | None:
    for landmark, pattern in _VERSIONS.items():
        for offset in hits(file, landmark.encode(codec)):
            start = max(offset - size_of(" " * 40, codec), 0)
            if found := pattern.search(text_at(file, start, 40, codec)):
                return found[1]
    return None


def _around(file: BinaryIO, anchors: list[int], codec: str) -> Sites:
    salts, switches, is_overridden = {}, {}, False
    for anchor in anchors:
        text = text_at(file, anchor, REACH, codec)
        if slot := _SLOT.search(text):
            salts[anchor + size_of(text[: slot.start(1)], codec)] = slot[1]
        merge = _MERGE.match(text)
        if merge and len(others := {merge["first"], merge["last"]} - {merge["body"]}) == 1:
            body, gap, stored = merge["body"], merge["gap"], others.pop()
            offset = anchor + size_of(text[: merge.start("first")], codec)
            usual, swapped = stored + gap + body, body + gap + stored
            switches[offset] = usual.encode(codec), swapped.encode(codec)
            is_overridden |= merge["first"] == body
    program = find_program(file)
    if program and anchors[-1] not in program.span:
        program = None
    if program and switches:
        switches |= dict.fromkeys(program.hash_tops, (b"\x00", b"\x80"))
    salt = next((salt for salt in salts.values() if salt != SALT), SALT) if salts else None
    slots = dict.fromkeys(salts, codec)
    for text in set(salts.values()):
        slots |= dict.fromkeys(_constants(file, text, program), NARROW)
    return Sites(codec, salt, slots, switches, is_overridden, program)


def _constants(file: BinaryIO, salt: str, program: Program | None) -> list[int]:
    """The salt's copies in bytecode. They stand alone: a lazy salt may be part of other text."""
    zeros = hits(file, b"\0" + salt.encode(), program.span if program else None)
    return [zero + 1 for zero in zeros if not read_at(file, zero + 1 + len(salt), 1).isalnum()]
