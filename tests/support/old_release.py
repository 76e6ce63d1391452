"""The last release, installed from git history into an environment of its own."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from support import npm

COMMIT = "1ffc8ee"
PROGRAMS = "Scripts" if os.name == "nt" else "bin"


def uv(*args, **env):
    argv = [sys.executable, "-m", "uv", "-q", *args]
    subprocess.run(argv, env=npm.MACHINE_ENV | env, check=True)


def install_old_release(folder):
    """Returns the folder of the environment's programs."""
    git = [npm.program("git"), "-C", npm.ROOT, "archive", COMMIT]
    archive = subprocess.run(git, env=npm.MACHINE_ENV, capture_output=True)
    if archive.returncode:
        npm.missing(f"commit {COMMIT} in the clone's history")
    source, venv = Path(folder, "source"), Path(folder, "venv")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(source, filter="data")
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--compile-bytecode", "--python", venv, source)
    return venv / PROGRAMS


def shared_old_release(tmp_path_factory):
    """As `install_old_release`, once for all the workers of a run."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "old-release"
    folder.mkdir(exist_ok=True)
    with npm.one_worker_at_a_time(folder / "lock"):
        if not (folder / "ready").exists():
            install_old_release(folder)
            (folder / "ready").touch()
    return folder / "venv" / PROGRAMS
