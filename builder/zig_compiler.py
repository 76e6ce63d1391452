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
WINDOWS_IMPORTS = {
    "ucrtbase": ["calloc", "free", "malloc", "memcmp", "memcpy", "memmove", "memset", "qsort"],
    "ntdll": ["__chkstk"],
}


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


def is_installed() -> bool:
    return find_spec("ziglang") is not None


def build(source: str, output: Path, flags: list[str], target: str) -> bool:
    # The folder also takes Zig's cache, so that nothing is left behind.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        compiled, linked = folder / "kernel.o", folder / output.name
        cc = ["cc", "-target", target, *flags]
        if not _zig(folder, *cc, "-fPIC", "-c", source, "-o", compiled):
            return False
        inputs: list[str | Path] = [compiled]
        if "macos" in target:
            inputs.append("-Wl,-undefined,dynamic_lookup")
        elif "windows" in target:
            inputs.append(Path(sys.base_prefix, "libs", "python3.lib"))
        is_linked = "windows" in target and _link_to_windows_dlls(inputs, linked, target)
        if not is_linked and not _zig(folder, *cc, "-shared", "-s", *inputs, "-o", linked):
            return False
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(linked.read_bytes())
    return True


def _link_to_windows_dlls(inputs: list[str | Path], output: Path, target: str) -> bool:
    """Zig's usual link first compiles MinGW's whole runtime, which takes two CPU minutes."""
    folder = output.parent
    link = ["lld-link", "-machine:" + ("x64" if target.startswith("x86_64") else "arm64")]
    for dll, names in WINDOWS_IMPORTS.items():
        exports, library = folder / f"{dll}.def", folder / f"{dll}.lib"
        exports.write_text("\n".join([f"LIBRARY {dll}.dll", "EXPORTS", *names]), "ascii")
        _zig(folder, *link, f"-def:{exports}", f"-out:{library}")
        inputs = [*inputs, library]
    options = ["-dll", "-noentry", "-lldmingw", "-alternatename:___chkstk_ms=__chkstk"]
    return _zig(folder, *link, *options, *inputs, f"-out:{output}")


def _zig(cache: Path, *args: str | Path) -> bool:
    env = os.environ | {"ZIG_GLOBAL_CACHE_DIR": str(cache), "ZIG_LOCAL_CACHE_DIR": str(cache)}
    return subprocess.run([sys.executable, "-m", "ziglang", *args], env=env).returncode == 0
