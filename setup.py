"""Build the search kernel where there is a compiler. All else is in pyproject.toml."""

import os
import sysconfig

from setuptools import Extension, setup

kernel = Extension(
    "rebuddy.search._kernel",
    ["src/rebuddy/search/_kernel.c"],
    extra_compile_args=[] if os.name == "nt" else ["-O3"],  # the lanes need the vectoriser
    py_limited_api=True,
    optional=True,
)
if sysconfig.get_config_var("Py_GIL_DISABLED"):
    setup()  # a free-threaded Python has no stable ABI
else:
    setup(ext_modules=[kernel], options={"bdist_wheel": {"py_limited_api": "cp311"}})
