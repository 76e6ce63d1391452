"""Send the client's calls to live/, which starts fast, and all else to cli/."""

import gc
import io
import os
import sys


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")

    gc.set_threshold(20_000)  # or start-up is spent looking for garbage among fresh modules
    match sys.argv[1:]:
        case ["core"]:
            from rebuddy.live.core import serve

            return serve()
        case ["hook", *names] if not any(name.startswith("-") for name in names):
            from rebuddy.live.hook import hook

            return _leave(hook(names, _slash_as_text))
        case ["statusline"] | ["statusline", "--face"] | ["statusline", "--chain", _]:
            from rebuddy.live.statusline import statusline

            return _leave(statusline("".join(sys.argv[3:]), sys.argv[2:] == ["--face"]))
        case ["slash"]:
            from rebuddy.cli.slash import serve_mod

            return serve_mod()

    from rebuddy.cli.main import run
    from rebuddy.cli.screen import Screen

    status = run(sys.argv[1:], Screen())
    gc.freeze()  # nor need the way out look for any
    return status


def _leave(status: int) -> int:
    """At once: the store is closed, and Python's own tidying would add a tenth to the call."""
    try:
        sys.stdout.flush()
    finally:
        os._exit(status)


def _slash_as_text(command: str, arguments: str, window: str) -> str:
    from rebuddy.cli.slash import as_text

    return as_text(command, arguments, window)


if __name__ == "__main__":
    sys.exit(main())
