"""Whether a process of this machine is running."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import ctypes

SYNCHRONIZE, WAIT_TIMEOUT, ACCESS_DENIED = 0x100000, 0x102, 5  # of the Windows API


def is_running(pid: int) -> bool:
    if sys.platform == "win32":  # there, `os.kill` would interrupt it
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        if not (handle := kernel.OpenProcess(SYNCHRONIZE, False, pid)):
            return ctypes.get_last_error() == ACCESS_DENIED
        is_alive: bool = kernel.WaitForSingleObject(handle, 0) == WAIT_TIMEOUT
        kernel.CloseHandle(handle)
        return is_alive
    try:
        os.kill(pid, 0)
    except (OSError, OverflowError) as error:
        return isinstance(error, PermissionError)
    with suppress(OSError):  # Linux tells us of a killed process that its parent has yet to reap
        return b") Z " not in Path(f"/proc/{pid}/stat").read_bytes()
    return True
