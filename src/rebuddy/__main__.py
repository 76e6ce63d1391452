"""Send the client's calls to live/, which starts fast, and all else to cli/."""

import io
import sys


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")

    from rebuddy.cli.main import run
    from rebuddy.cli.screen import Screen

    return run(sys.argv[1:], Screen())


if __name__ == "__main__":
    sys.exit(main())
