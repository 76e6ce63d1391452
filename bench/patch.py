"""How long `rebuddy forge --via salt` takes on a 250 MB executable, and how much memory it needs.

    python bench/patch.py [EXECUTABLE]

The whole command is timed: start-up, search, copy, check, test start, backup and swap. The client
is a look-alike with its sites at the far end, or a copy of EXECUTABLE. Linux and macOS only.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MEGABYTES = 250
TARGET_SECONDS = 2
RUNS = 5

SOURCE = (
    b'VERSION:"2.1.96",FEEDBACK_CHANNEL:"";companionMuted;let{bones:b}=roll(id());'
    b'return{...s,...b}}var salt="friend-2026-401";floors={common:5,uncommon:15};'
)


def write_look_alike(path: Path) -> None:
    """Real machine code as filler, since the speed of a search depends on what it passes over."""
    filler = Path(os.path.realpath("/bin/sh")).read_bytes()
    with path.open("wb") as file:
        file.write(b"#!/bin/sh\necho 2.1.96; exit\n")
        while file.tell() < MEGABYTES * 10**6:
            file.write(filler)
        file.write(SOURCE + b"\0friend-2026-401\0" + SOURCE)
    path.chmod(0o755)


def plain_copy(source: Path, target: Path) -> float:
    start = time.perf_counter()
    shutil.copy(source, target)
    with target.open("r+b") as file:
        os.fsync(file.fileno())
    return time.perf_counter() - start


def patch(client: Path) -> tuple[float, float]:
    """Seconds, and the peak memory in MB of rebuddy or of the client that it starts."""
    home = client.parent
    (home / ".claude.json").write_text('{"userID": "bench"}')
    argv = [sys.executable, "-m", "rebuddy", "forge", "-s", "cat", "--via", "salt", "--yes"]
    env = {"HOME": str(home), "PATH": os.defpath}
    start = time.perf_counter()
    process = subprocess.Popen([*argv, "--client", client], env=env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status or not Path(f"{client}.buddy-backup").exists():
        sys.exit("The client was not patched.")
    return seconds, usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)


def main() -> None:
    runs = []
    with tempfile.TemporaryDirectory() as scratch:
        original = Path(sys.argv[1] if sys.argv[1:] else f"{scratch}/original")
        if not sys.argv[1:]:
            write_look_alike(original)
        size = original.stat().st_size / 10**6
        for _ in range(RUNS):
            with tempfile.TemporaryDirectory() as home:
                client = Path(home, "client")
                runs.append((plain_copy(original, client), *patch(client)))
    copy, seconds, _ = map(statistics.median, zip(*runs, strict=True))
    memory = max(run[2] for run in runs)
    print(
        f"Patching {size:.0f} MB: {seconds:.2f} s, the median of {RUNS};"
        f" {seconds / copy:.1f} times a plain copy to disk ({copy:.2f} s)."
        f" Under {TARGET_SECONDS} s: {'met' if seconds < TARGET_SECONDS else 'missed'}"
    )
    print(
        f"Peak memory: {memory:.0f} MB, {memory / size:.2f} times the file."
        f" Under twice the file: {'met' if memory < 2 * size else 'missed'}"
    )


if __name__ == "__main__":
    main()
