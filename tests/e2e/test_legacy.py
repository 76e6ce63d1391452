"""Patch copies of the real April clients, start them, and read the card off the screen."""

import filecmp
import re
import shutil
import subprocess
import time

import pytest

from rebuddy import roll_seed
from rebuddy.app.figures import figure_of
from rebuddy.pet.traits import SPECIES
from rebuddy.store.settings import load
from support import npm
from support.april import SIGNED_OUT, config
from support.cli import write_config
from support.client import Client

WISH = ["-s", "dragon", "-r", "legendary", "--shiny", "--name", "Ember"]
# These clients hide /buddy under this setting. The mock, as their proxy, still refuses all else.
WITH_BUDDY = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": ""}


def published(version):
    return npm.package("@anthropic-ai/claude-code", version)


def copy_of(version, home):
    (folder := home / "claude-code").mkdir()
    for name in ("cli.js", "package.json"):
        shutil.copy(published(version) / name, folder)
    return folder / "cli.js"


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """2.1.96 as an executable with bytecode, which is how native installs were built."""
    folder = tmp_path_factory.mktemp("compiled")
    flags = ["--compile", "--minify", "--bytecode", "--format=esm", "--outfile", "claude"]
    argv = [npm.bun(), "build", copy_of("2.1.96", folder), *flags]
    subprocess.run(argv, cwd=folder, env={"HOME": str(folder)}, check=True, capture_output=True)
    yield folder / f"claude{npm.EXE}"
    shutil.rmtree(folder)


def ask_for_card(client, screen):
    """A starting client holds keys back, and a busy one can miss an Enter, so this is repeated."""
    for keys in [["Enter"]] if "Hatch a coding" in screen else [["C-u"], ["-l", "/buddy"]]:
        client.keys(*keys)
        time.sleep(2)


def forge_look_and_restore(rebuddy, via, path, original, argv):
    write_config(**SIGNED_OUT if via == "userid" else {})
    before = config()
    pet = rebuddy("forge", *WISH, "--via", via, "--client", path, "--yes", "--json").json["pet"]
    with Client([*argv, path], size=(110, 50), env=WITH_BUDDY) as client:
        client.wait("Ember")
        card = client.wait(lambda s: re.search(r"SNARK +[█░]+ +\d+ ", s) or ask_for_card(client, s))
    assert re.search(r"LEGENDARY +DRAGON", card), card
    assert "SHINY" in card
    assert {stat: int(n) for stat, n in re.findall(r"(\w+) +[█░]+ +(\d+)", card)} == pet["stats"]
    since = config()
    assert since["numStartups"] == 1
    assert rebuddy("restore").code == 0
    assert filecmp.cmp(path, original, shallow=False)
    assert config() == since | before


# The patches of 2.1.96 are tried in its executable, below.
@pytest.mark.parametrize(
    ("version", "via"), [("2.1.89", "salt"), ("2.1.89", "override"), ("2.1.96", "userid")]
)
def test_each_method_under_node(rebuddy, home, version, via):
    path, original = copy_of(version, home), published(version) / "cli.js"
    forge_look_and_restore(rebuddy, via, path, original, [npm.program("node")])


@pytest.mark.parametrize("via", ["salt", "override"])
def test_both_patches_in_an_executable(rebuddy, home, compiled, via):
    path = home / compiled.name
    shutil.copy(compiled, path)
    forge_look_and_restore(rebuddy, via, path, compiled, [])
    path.unlink()


@pytest.mark.parametrize("version", ["2.1.97", "2.1.358"])
def test_later_clients_are_refused_by_their_bytes_alone(rebuddy, home, version):
    original = published(version) / "cli.js" if version == "2.1.97" else npm.claude(version)
    shutil.copy(original, path := home / original.name)
    write_config()
    refusal = rebuddy("forge", *WISH, "--via", "salt", "--client", path, "--yes").refusal
    assert f"Claude Code {version}" in refusal
    assert "plain `rebuddy forge`" in refusal
    assert filecmp.cmp(path, original, shallow=False)
    assert {each.name for each in home.iterdir()} == {path.name, ".claude.json"}
    path.unlink()


def test_the_same_sprites_come_out_of_a_script_and_an_executable(rebuddy, home, compiled):
    def drawings():
        return [
            figure_of(roll_seed(0).replace(species=name), load()).text.drawing for name in SPECIES
        ]

    seen = [drawings()]
    for name, path in (("script", copy_of("2.1.89", home)), ("compiled", compiled)):
        assert "18 species and 7 hats" in rebuddy("art", "import", path, "--name", name).out
        assert rebuddy("art", "check", name).code == rebuddy("config", "art", name).code == 0
        seen.append(drawings())
    ours, script, executable = seen
    assert script == executable
    assert all(a.frames != b.frames for a, b in zip(ours, script, strict=True))
