"""Serve `hook --host HOST`. Like `fast.py`, it imports nothing while the host waits.

With `--detach`, a child process takes the event and leaves its output for the session's next hook
to print. The payload reaches the child in memory. An empty file, its ticket, keeps it in order.
"""

import sys
import time

from rebuddy import fast

if sys.platform == "win32":
    import os
else:
    import posix as os

RECENT_SECONDS = 30  # an older remark would be about something else
TICKET_SECONDS = 15  # after which the holder of a ticket is taken to have been killed
TICKET = ".rebuddy-ticket-"
CREATE_NO_WINDOW = 0x08000000


def hook(args: list[str]) -> None:
    host = _option(args, "--host").lower()
    if host == "claude":
        fast.hook([])
        return
    data = fast.read_stdin(fast.HOOK_SILENCES)
    if "--detach" not in args:
        _print(_handle(host, data))
    elif ticket := _option(args, "--ticket"):
        _handle_in_turn(host, data, ticket)
    elif os.access(fast.home("rebuddy.db"), os.F_OK):
        _detach(host, data)


def _option(args: list[str], name: str) -> str:
    words = [part for arg in args for part in (arg.split("=", 1) if arg[:2] == "--" else [arg])]
    return "".join(words[words.index(name) + 1 :][:1]) if name in words else ""


def _print(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def _detach(host: str, data: bytes) -> None:
    left = fast.cache_path([host, fast.parse(data).get("session_id")])
    _print(_take(left))
    ticket = f"{left}{TICKET}{time.time_ns():020}"
    try:  # noqa: SIM105 - contextlib is slow to import
        os.mkdir(fast.home("cache"))
    except FileExistsError:
        pass
    open(ticket, "wb").close()
    # On macOS, SQLite and the system's libraries can crash in a forked child.
    if sys.platform == "win32" or sys.platform == "darwin" or not hasattr(os, "fork"):
        _spawn(data, ticket)
    elif child := os.fork():
        os.setpgid(child, child)  # so that it outlives a signal to the host's group
    else:
        nowhere = os.open("/dev/null", os.O_RDWR)
        for descriptor in (0, 1, 2):  # the host waits until these are closed
            os.dup2(nowhere, descriptor)
        _handle_in_turn(host, data, ticket)


def _take(path: str) -> str:
    try:
        with open(path, "rb") as file:
            age, data = time.time() - os.fstat(file.fileno()).st_mtime, file.read()
        os.unlink(path)
    except OSError:
        return ""
    # Codex would pass the text of a damaged file on to the model.
    return data.decode(errors="replace") if abs(age) < RECENT_SECONDS and fast.parse(data) else ""


def _spawn(data: bytes, ticket: str) -> None:
    from subprocess import DEVNULL, PIPE, Popen

    argv = [sys.executable, *sys.orig_argv[1:], "--ticket", ticket]
    flags, group = (CREATE_NO_WINDOW, None) if sys.platform == "win32" else (0, 0)
    child = Popen(
        argv, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, creationflags=flags, process_group=group
    )
    assert child.stdin
    with child.stdin as pipe:
        pipe.write(data)


def _handle_in_turn(host: str, data: bytes, ticket: str) -> None:
    from pathlib import Path

    from rebuddy.store.cache import write_cache

    left, own = ticket.rpartition(TICKET)[0], Path(ticket)
    try:
        for other in sorted(own.parent.glob(f"{Path(left).name}{TICKET}{'[0-9]' * 20}")):
            ends = int(other.name[-20:]) / 1e9 + TICKET_SECONDS
            if other < own:
                while other.exists() and time.time() < ends:
                    time.sleep(0.01)
                other.unlink(missing_ok=True)
        if output := _handle(host, data):
            write_cache(left, output.encode())
    finally:
        own.unlink(missing_ok=True)


def _handle(host: str, data: bytes) -> str:
    from rebuddy import hosts

    if host not in hosts.names():
        from rebuddy.base.errors import unknown

        print(error := unknown("host", host, hosts.names()), file=sys.stderr, flush=True)
        raise error
    return hosts.hooks(host).handle_hook(data)
