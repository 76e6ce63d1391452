import pytest

from support.cli import adopt


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("remove", "`rebuddy uninstall`"),
        ("Update", "get the new version"),
        ("reroll", "`rebuddy hatch`"),
        ("stat", "did you mean stats?"),
        ("zzz", "`rebuddy help all`"),
        ("are the tests passing", "put `say` before"),
        ("install Codex", "did you mean --host codex?"),
        ("install statusline", "did you mean --mode statusline?"),
        ("card pet.png", "put --out before it"),
        ("export pets.json", "put --out before it"),
    ],
)
def test_a_likely_mistake_names_what_was_meant(rebuddy, typed, hint):
    adopt()
    result = rebuddy(*typed.split())
    assert result.code and hint in " ".join(result.err.split())
