import pytest

from rebuddy.search import kernel
from support import npm


@pytest.fixture
def compiled():
    if not kernel.is_compiled():
        npm.missing("the C kernel")


@pytest.fixture(params=["avx2", "portable", "python"])
def path(request, monkeypatch):
    """Each code path in turn."""
    if request.param != "python":
        request.getfixturevalue("compiled")
    if request.param not in kernel.PATHS:
        pytest.skip("this processor or compiler has no AVX2 path")
    monkeypatch.setenv("REBUDDY_KERNEL", request.param)
    return request.param
