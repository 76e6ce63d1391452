"""What a Windows console needs, to be used like any other terminal."""

import sys
from typing import TextIO

if sys.platform == "win32":
    import ctypes
    import msvcrt

ESCAPES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING


def is_terminal(stream: TextIO) -> bool:
    """On Windows `isatty` is also true of NUL."""
    return stream.isatty() and (sys.platform != "win32" or _mode(stream) is not None)


def allow_escapes() -> None:
    """Outside Windows Terminal, a console prints escape codes as text until it is told not to."""
    if sys.platform == "win32":
        for stream in (sys.stdout, sys.stderr):
            if stream and (mode := _mode(stream)) is not None:
                handle = msvcrt.get_osfhandle(stream.fileno())
                ctypes.windll.kernel32.SetConsoleMode(handle, mode | ESCAPES)


def _mode(stream: TextIO) -> int | None:
    if sys.platform == "win32":
        handle, mode = msvcrt.get_osfhandle(stream.fileno()), ctypes.c_ulong()
        if ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
            return mode.value
    return None
