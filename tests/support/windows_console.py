"""Run a program in a Windows console of its own, type into it, and read its screen."""

import ctypes
import json
import msvcrt
import os
import struct
import subprocess
import sys
from ctypes import wintypes

kernel = ctypes.windll.kernel32
UP, ENHANCED_KEY = 0x26, 0x100


class Console:
    """This file, run as a script, owns the console and takes one order a line."""

    def __init__(self, argv, code_page=437):
        self._owner = subprocess.Popen(
            [sys.executable, "-P", __file__, str(code_page), *argv],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._owner.communicate()

    def look(self, keys=""):
        """Its `text`, its output `mode`, and the program's exit `status` so far. ↑ is that key."""
        self._owner.stdin.write(json.dumps(keys).encode() + b"\n")
        self._owner.stdin.flush()
        return json.loads(self._owner.stdout.readline())


def _press(keyboard, key):
    fields = (UP, 0x48, 0, ENHANCED_KEY) if key == "↑" else (ord(key.upper()), 0, ord(key), 0)
    for is_down in (1, 0):
        record = struct.pack("<HxxiHHHHI", 1, is_down, 1, *fields)
        kernel.WriteConsoleInputW(keyboard, record, 1, ctypes.byref(wintypes.DWORD()))


def _own(code_page, *argv):
    kernel.SetConsoleCP(int(code_page)), kernel.SetConsoleOutputCP(int(code_page))
    keys, out = os.open("CONIN$", os.O_RDWR), os.open("CONOUT$", os.O_RDWR)
    keyboard, screen = map(msvcrt.get_osfhandle, (keys, out))
    kernel.SetConsoleMode(screen, 0x3)  # as a console starts, outside Windows Terminal
    program = subprocess.Popen(argv, stdin=keys, stdout=out, stderr=out)
    for line in sys.stdin:
        for key in json.loads(line):
            _press(keyboard, key)
        status, number = program.poll(), wintypes.DWORD()
        text = ctypes.create_unicode_buffer(2**15)
        kernel.ReadConsoleOutputCharacterW(screen, text, len(text) - 1, 0, ctypes.byref(number))
        kernel.GetConsoleMode(screen, ctypes.byref(number))
        seen = {"text": text.value.rstrip(), "mode": number.value, "status": status}
        print(json.dumps(seen), flush=True)
    program.kill()


if __name__ == "__main__":
    _own(*sys.argv[1:])
