"""What the files of art have in common: `key: value` lines, comments, and glyphs in brackets."""

from rebuddy.art.frame import Row
from rebuddy.art.palette import COLOURS
from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError, choose
from rebuddy.base.files import read_bytes
from rebuddy.base.text import cells

FORMAT = "1"
MAX_BYTES = 2**16
COLUMNS, ROWS = 12, 5

Line = tuple[int, str, str]  # its number, key and value; a row of a picture has no key


def read_text(path: str) -> str:
    try:
        return (read_bytes(path, MAX_BYTES) or b"").decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise RebuddyError(f"{paths.shown(path)} is not UTF-8 text; save it as UTF-8.") from None


def split(text: str, path: str) -> list[Line]:
    """The lines that hold something, once the format's version has been checked."""
    found = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        key, colon, value = line.partition(":")
        key, value = key.strip().lower(), value.strip()
        if line.startswith("["):
            found.append((number, "", line))
        elif not line or line.startswith("#"):
            continue
        elif not (key and colon):
            raise fault(path, number, "expected `key: value` or a [row]; start a comment with #.")
        elif key != "format":
            found.append((number, key, value))
        elif value != FORMAT:
            raise fault(path, number, f"this release reads format {FORMAT} only; upgrade rebuddy.")
    return found


def fault(path: str, number: int | None, problem: object) -> RebuddyError:
    return RebuddyError(f"{paths.shown(path)}{f', line {number}' if number else ''}: {problem}")


def checked(glyphs: str) -> str:
    """The glyphs, if each of them fills exactly one cell."""
    if not (glyphs.isascii() and glyphs.isprintable()):
        for glyph in glyphs:
            if not glyph.isprintable() or cells(glyph) != 1:
                name = "a tab" if glyph == "\t" else f"U+{ord(glyph):04X}"
                raise RebuddyError(f"{name} is not one cell wide; replace it.")
    return glyphs


def painted(value: str) -> Row:
    """One span for each glyph of `[glyphs] colour colour`. The last colour goes on to the end."""
    glyphs, bracket, names = value[1:].rpartition("]")
    if not (value.startswith("[") and bracket and glyphs.strip() and len(glyphs) <= COLUMNS):
        raise RebuddyError(f"expected 1 to {COLUMNS} glyphs in brackets, such as [_/*\\_] blue.")
    colours = [COLOURS[choose("colour", name, COLOURS)] for name in names.split()] or [""]
    return [(glyph, colours[min(x, len(colours) - 1)]) for x, glyph in enumerate(checked(glyphs))]
