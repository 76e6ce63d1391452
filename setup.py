"""Declare the search kernel, which builder/ builds. All else is in pyproject.toml."""

import sys
from pathlib import Path

from setuptools import Extension, setup

sys.path.insert(0, str(Path(__file__).parent / "builder"))

from kernel_build import CAN_LOAD_KERNEL, BuildKernel

sources = ["src/rebuddy/search/_kernel.c"]
kernel = Extension("rebuddy.search._kernel", sources, py_limited_api=True, optional=True)
if CAN_LOAD_KERNEL:
    options = {"bdist_wheel": {"py_limited_api": "cp311"}}
    setup(ext_modules=[kernel], cmdclass={"build_ext": BuildKernel}, options=options)
else:
    setup()
