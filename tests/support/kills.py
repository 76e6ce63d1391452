"""Run something in a child process that dies by SIGKILL just before its Nth act on a file."""

import itertools
import os
import signal
import sys
import warnings

import pytest

ACTS = {"os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod", "os.chown", "os.link"}
ACTS |= {"shutil.copyfile", "subprocess.Popen", "sqlite3.connect"}


def was_killed(step, action):
    """False where the action has fewer steps, and so ran to its end."""
    if not hasattr(os, "fork"):
        pytest.skip("needs fork")
    with warnings.catch_warnings(action="ignore"):  # of forking beside threads that we don't use
        child = os.fork()
    if child:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return bool(status)
    steps, status = itertools.count(), 1

    def count(event, args):
        is_act = event in ACTS or (event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR))
        if is_act and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(count)
        status = action() or 0
    finally:
        os._exit(status)
