"""Build the search kernel with the system's compiler, or else with Zig's."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from sysconfig import get_config_var

import zig_compiler
from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError, CompileError

# Only CPython has the stable ABI, and not when it is free-threaded.
CAN_LOAD_KERNEL = sys.implementation.name == "cpython" and not get_config_var("Py_GIL_DISABLED")
HEADERS = str(Path(__file__).with_name("include"))
# The lanes need the vectoriser, and a function that our Python.h lacks must be an error.
FLAGS = ["-O3", "-g0", "-Werror=implicit-function-declaration"]
# Python 3.15 prefers a suffix that names the platform, which earlier ones do not look for.
SUFFIX = ".pyd" if os.name == "nt" else ".abi3.so"
PROBE = "#include <stdlib.h>\nvoid *PyInit_probe(void) { return calloc(1, 1); }\n"


def chosen_compiler() -> str:
    choice = os.environ.get("REBUDDY_COMPILER", "").strip().lower()
    if choice not in ("", "system", "zig"):
        sys.exit("REBUDDY_COMPILER must be system or zig; mend it or unset it.")
    return choice


def has_system_compiler() -> bool:
    """Whether setuptools can compile and link a module here."""
    if sys.platform == "darwin" and "CC" not in os.environ:
        # Without the developer tools, cc is a stub that opens a dialog.
        developer_folder = subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True)
        if developer_folder.returncode:
            return False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = Path(folder, "probe.c")
        source.write_text(PROBE, "ascii")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except (BaseError, CCompilerError, OSError):
            return False
    return True


class BuildKernel(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        return str(Path(*fullname.split("."))) + SUFFIX

    def build_extension(self, ext: Extension) -> None:
        output = Path(self.get_ext_fullpath(ext.name))
        for folder in output.parent, Path(ext.sources[0]).parent:
            for shadowing in folder.glob("_kernel.abi3-*.so"):  # from an earlier build on 3.15
                shadowing.unlink()
        output.unlink(missing_ok=True)  # it may be from another compiler or an older source

        choice = chosen_compiler()
        if choice != "zig" and has_system_compiler():
            ext.extra_compile_args = [] if self.compiler.compiler_type == "msvc" else FLAGS
            ext.include_dirs = [HEADERS]
            super().build_extension(ext)
            return
        target = zig_compiler.target()
        if choice == "system" or not target or not zig_compiler.is_installed():
            raise CompileError("there is no C compiler, so searches will be slow")
        if not zig_compiler.build(ext.sources[0], output, [*FLAGS, f"-I{HEADERS}"], target):
            raise CompileError("Zig could not build the kernel, so searches will be slow")
