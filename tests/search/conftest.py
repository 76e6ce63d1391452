import pytest

from rebuddy.search import kernel
from support import npm


@pytest.fixture
def compiled():
    if not kernel.is_compiled():
        npm.missing("the C kernel")


@pytest.fixture(params=["avx512", "avx2", "portable", "python"])
def backend(request, monkeypatch):
    """Each backend in turn."""
    if request.param != "python":
        request.getfixturevalue("compiled")
    if request.param not in kernel.BACKENDS:
        pytest.skip(f"this processor or compiler has no {request.param} backend")
    monkeypatch.setenv("REBUDDY_KERNEL", request.param)
    return request.param
