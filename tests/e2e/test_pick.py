import os

import pytest

from support.cli import ARGV, adopt
from support.terminal import Terminal


@pytest.mark.skipif(os.name == "nt", reason="tmux")
def test_a_pet_picked_in_a_real_terminal_joins_the_collection(rebuddy):
    adopt()
    with Terminal([*ARGV, "pick"], size=(80, 30)) as terminal:
        terminal.wait("MUSHROOM")
        terminal.keys("Up", "Up", "Tab", "Right", "Right")
        terminal.wait("1 in 87,273")
        terminal.keys("Enter")
        terminal.wait("What will you call it?", timeout=180)
        terminal.type("小龙")
        terminal.wait(lambda screen: "小龙" in screen and "Lv 1" in screen and "esc" not in screen)
        assert terminal.exit_status() == 0
    pets = rebuddy("list", "--json").json
    assert [pet["name"] for pet in pets] == ["Pip", "小龙"]
    assert pets[1]["active"]
    assert (pets[1]["rarity"], pets[1]["species"]) == ("legendary", "dragon")


@pytest.mark.skipif(os.name == "nt", reason="tmux")
def test_ctrl_c_leaves_a_slow_search_and_adopts_nothing(rebuddy):
    with Terminal([*ARGV, "pick"], size=(80, 24), env={"REBUDDY_KERNEL": "python"}) as terminal:
        terminal.wait("DUCK")
        terminal.keys("Tab", "Right", "Right", "Down", "Down", "Down", "Right", "Down", "Right")
        terminal.wait(lambda screen: "SHINY DUCK" in screen and "without the C kernel" in screen)
        terminal.keys("C-c")
        assert terminal.exit_status() == 0
    assert "no pet yet" in rebuddy("show").refusal


def test_without_a_terminal_it_points_to_forge(rebuddy):
    assert "`forge" in rebuddy("pick").refusal
