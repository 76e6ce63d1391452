"""The copy of rebuddy that the client runs.

It lives in our data folder and runs on the base interpreter, so it outlasts the clone, the virtual
environment and uv's cache.
"""

import importlib.util
import json
import os
import shutil
import site
import subprocess
import sys
import tempfile
from pathlib import Path

import rebuddy
from rebuddy.base import guarded, paths
from rebuddy.base.errors import RebuddyError
from rebuddy.base.files import failure
from rebuddy.install.upgrade import PACKAGE, STAMP, built

LIBRARIES = ("click", "rich", "colorama")  # all that `/buddy` needs; colorama only on Windows
LAUNCHER = """\
# Written by `rebuddy install`, which replaces this folder.
import os
import sys

here = os.path.dirname(os.path.abspath(__file__))
os.environ["REBUDDY_HOME"] = os.path.dirname(here)
sys.path[:] = [here, *sys.path, *{extras!a}]  # the last, while they exist, add Pillow and such

from rebuddy.__main__ import main

sys.exit(main())
"""


def base_python() -> str:
    """The interpreter under any virtual environment."""
    python = getattr(sys, "_base_executable", sys.executable)
    is_inside = sys.prefix != sys.base_prefix and Path(python).is_relative_to(sys.prefix)
    return os.path.realpath(python) if is_inside else python


def argv(python: str) -> list[str]:
    """Isolated, so that a project's own `json.py` is never imported."""
    return [python, "-I", "-S", paths.runtime("run.py")]


def passing_place(python: str) -> str | None:
    """The folder that holds this interpreter, if it is one that gets moved or cleaned."""
    clone = Path(PACKAGE).parents[1]
    places = [tempfile.gettempdir(), os.environ.get("UV_CACHE_DIR"), Path.home() / ".cache"]
    places.append(clone if (clone / "pyproject.toml").exists() else None)
    real = Path(python).resolve()
    return next((str(p) for p in places if p and real.is_relative_to(Path(p).resolve())), None)


def write(python: str) -> None:
    """Build the copy beside its place, then swap it in."""
    target = Path(paths.runtime())
    try:
        with (
            guarded.lock(str(target)),
            tempfile.TemporaryDirectory(
                prefix="runtime-", dir=target.parent, ignore_cleanup_errors=True
            ) as scratch,
        ):
            fresh = Path(scratch, "new")
            shutil.copytree(PACKAGE, fresh / "rebuddy")
            for name in LIBRARIES:
                if (spec := importlib.util.find_spec(name)) and spec.origin:
                    shutil.copytree(Path(spec.origin).parent, fresh / name)
            (fresh / "run.py").write_text(LAUNCHER.format(extras=site.getsitepackages()), "utf-8")
            stamp = {"version": rebuddy.__version__, "built": built(), "python": python}
            (fresh / STAMP).write_text(json.dumps(stamp), "utf-8")
            if target.exists():
                target.rename(Path(scratch, "old"))
            fresh.rename(target)
    except OSError as error:
        raise failure("write", target, error) from None


def prove(python: str) -> None:
    """Make the call that the mod makes, with the very command that it is given."""
    try:
        run = subprocess.run([*argv(python), "core"], input=b"{}", capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = getattr(error, "strerror", "no answer")
    else:
        if b'"version"' in run.stdout:
            return
        cause = (run.stderr.decode(errors="replace").splitlines() or ["no answer"])[-1]
    raise RebuddyError(
        f"The pet does not run on {paths.shown(python)} ({cause});"
        " run `rebuddy install` from a working Python 3.11 or later."
    )
