"""The little that patching needs to know about executables from `bun build --compile`."""

import struct
from typing import BinaryIO

from rebuddy.base.record import Record
from rebuddy.legacy.scanning import hits, read_at, whole

TRAILER = b"\n---- Bun! ----\n"
TAIL = 16 * 2**20  # room for a code signature behind the trailer
MODULE_SIZE = 52
HAS_SOURCE_HASHES = 1 << 5

_FOOTER = struct.Struct("<QII12xI")  # the program's size; its module table's place and size; flags


class Program(Record):
    """The program inside an executable. Signing changes nothing in its span.

    Bun runs bytecode only if the hash of the source still matches it, so an edit of the source
    takes effect. Later releases store that hash and never work it out again. It has 24 bits, so
    setting its spare top byte, one of `hash_tops`, disowns the bytecode and can be undone.
    """

    span: range
    hash_tops: list[int]


def find_program(file: BinaryIO) -> Program | None:
    size = len(whole(file))
    tail = range(max(_FOOTER.size, size - TAIL), size)
    if not (trailer := max(hits(file, TRAILER, tail), default=0) if tail else 0):
        return None
    end = trailer - _FOOTER.size
    length, table, table_size, flags = _FOOTER.unpack(read_at(file, end, _FOOTER.size))
    modules = table_size // MODULE_SIZE if flags & HAS_SOURCE_HASHES else 0
    if not table + table_size + 4 * modules <= length <= end:
        return None
    hashes = end - length + table + table_size
    return Program(range(end - length, end), [hashes + 4 * n + 3 for n in range(modules)])
