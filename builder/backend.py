"""setuptools' build backend, which also asks for a compiler from PyPI where there is none."""

from typing import Any

import zig_compiler
from kernel_build import CAN_LOAD_KERNEL, chosen_compiler, has_system_compiler
from setuptools.build_meta import (  # noqa: F401
    build_editable,
    build_sdist,
    build_wheel,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)


def get_requires_for_build_wheel(config_settings: dict[str, Any] | None = None) -> list[str]:
    choice = chosen_compiler()
    if not CAN_LOAD_KERNEL or choice == "system":
        return []
    # A build requirement that cannot be had would fail the install, and the kernel is optional.
    is_wanted = choice == "zig" or (not has_system_compiler() and zig_compiler.can_be_had())
    return [zig_compiler.REQUIREMENT] if is_wanted else []


get_requires_for_build_editable = get_requires_for_build_wheel
