"""The standard library's JSON codec without its front end, for calls from the client.

`import json` brings in `re`, and the two cost as much as starting Python.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NEWEST_KNOWN = (3, 15)  # `_json` is private, so on a later Python we take the slow, public way


class _Options:
    strict = True
    object_hook = object_pairs_hook = array_hook = None
    parse_int = int
    parse_float = parse_constant = float


_scan: Any
_encode: Any
if sys.version_info[:2] <= NEWEST_KNOWN:
    _codec = __import__("_json")
    _scan = _codec.make_scanner(_Options)
    _encode = _codec.make_encoder(
        None, None, _codec.encode_basestring_ascii, None, ":", ",", False, False, True
    )
else:
    import json

    _scan, _encode = (
        json.JSONDecoder().raw_decode,
        json.JSONEncoder(separators=(",", ":")).iterencode,
    )


def loads(data: str | bytes) -> Any:
    """Parse as `json.loads` does, which also words the error for anything unusual."""
    try:
        text = (data if isinstance(data, str) else data.decode()).removeprefix("\ufeff")
        text = text.strip(" \t\r\n")
        value, end = _scan(text, 0)
        if end == len(text):
            return value
    except (ValueError, StopIteration, SystemError):  # SystemError: json.decoder is not loaded
        pass
    import json

    return json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)


def dumps(value: object) -> str:
    """One compact line of ASCII."""
    return "".join(_encode(value, 0))
