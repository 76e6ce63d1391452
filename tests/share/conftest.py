import pytest


@pytest.fixture
def no_seed_search(home, monkeypatch):
    """Without the C kernel an import does not search for seeds, which takes seconds a pet."""
    monkeypatch.setenv("REBUDDY_KERNEL", "python")
