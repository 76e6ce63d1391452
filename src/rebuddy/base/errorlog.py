"""Where an entry point's catch-all leaves what went wrong, for `rebuddy doctor`."""

import os
import time

from rebuddy.base import paths
from rebuddy.base.errors import RebuddyError

MAX_BYTES = 64 * 1024


def log_path() -> str:
    return paths.home("errors.log")


def log_error(where: str, error: BaseException) -> None:
    """Add one line. Only our own messages are kept: others could quote a prompt or an id."""
    step = error.__traceback__
    while step and step.tb_next:
        step = step.tb_next
    place = f"{os.path.basename(step.tb_frame.f_code.co_filename)}:{step.tb_lineno}" if step else ""
    cause = str(error) if isinstance(error, RebuddyError) else f"{type(error).__name__} at {place}"
    path = log_path()
    try:
        os.makedirs(paths.home(), exist_ok=True)
        is_full = os.path.exists(path) and os.path.getsize(path) > MAX_BYTES
        with open(path, "w" if is_full else "a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {where}: {cause}\n")
    except OSError:
        return  # there is nowhere left to report this
