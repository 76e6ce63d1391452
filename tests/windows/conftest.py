import os

import pytest

from support import npm

collect_ignore_glob = [] if os.name == "nt" else ["*.py"]  # scripts/test-windows runs them


@pytest.fixture
def without_git(monkeypatch):
    """A PATH with Windows and PowerShell alone. Returns PowerShell."""
    powershell = npm.program("pwsh")
    folders = [os.path.dirname(powershell), os.path.dirname(os.environ["COMSPEC"])]
    monkeypatch.setenv("PATH", os.pathsep.join(folders))
    return powershell
