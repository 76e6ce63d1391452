"""Zig's C compiler, from PyPI. It brings its own linker and C headers."""

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

REQUIREMENT = "ziglang>=0.15.1,<0.18"
ARCHITECTURES = {"x86_64": "x86_64", "amd64": "x86_64", "arm64": "aarch64", "aarch64": "aarch64"}
SYSTEMS = {"win32": "windows-gnu", "darwin": "macos.11.0", "linux": "linux-musl"}


def target() -> str | None:
    """Zig's name for this Python's platform. Given one, it builds for any such processor."""
    # On Windows, platform.machine() names the processor even under emulation.
    machine = sysconfig.get_platform().removeprefix("win-") if os.name == "nt" else os.uname()[4]
    system = "linux-gnu.2.17" if platform.libc_ver()[0] == "glibc" else SYSTEMS.get(sys.platform)
    is_known = machine in ARCHITECTURES and system and sys.maxsize > 2**32
    return f"{ARCHITECTURES[machine]}-{system}" if is_known else None


def can_be_had() -> bool:
    """Asks the installer that runs this build, since it knows the user's index."""
    if not target():
        return False
    with tempfile.TemporaryDirectory() as folder:
        install = ["install", "--dry-run", "--only-binary=:all:", "--target", folder, REQUIREMENT]
        if uv := os.environ.get("UV"):
            commands = [[uv, "pip", *install, "--python", sys.executable]]
        else:  # -I undoes the build's isolation, which hides pip
            pythons = dict.fromkeys([sys.executable, getattr(sys, "_base_executable", "")])
            commands = [[python, "-I", "-m", "pip", *install] for python in pythons]
        for command in commands:
            with suppress(OSError):
                if subprocess.run(command, input=b"", capture_output=True).returncode == 0:
                    return True
    return False


def installed_target() -> str | None:
    return target() if find_spec("ziglang") else None


def build(sources: list[str], output: Path, flags: list[str], target: str) -> bool:
    if "windows" in target:
        flags = [*flags, str(Path(sys.base_prefix, "libs", "python3.lib"))]
    elif "macos" in target:
        flags = [*flags, "-Wl,-undefined,dynamic_lookup"]
    # The folder takes Zig's cache and import library, so that neither is left behind.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        built = Path(folder, output.name)
        compiler = [sys.executable, "-m", "ziglang", "cc", "-target", target, "-shared", "-s"]
        env = os.environ | {"ZIG_GLOBAL_CACHE_DIR": folder, "ZIG_LOCAL_CACHE_DIR": folder}
        if subprocess.run([*compiler, *sources, *flags, "-o", str(built)], env=env).returncode:
            return False
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(built.read_bytes())
    return True
