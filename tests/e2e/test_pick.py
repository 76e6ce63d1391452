from support.cli import ARGV, adopt
from support.terminal import Terminal


def test_a_pet_picked_in_a_real_terminal_joins_the_collection(rebuddy):
    adopt()
    with Terminal([*ARGV, "pick"], size=(80, 40)) as terminal:
        terminal.wait("MUSHROOM")
        terminal.keys("Up", "Up", "Tab", "Right", "Right", "Enter")
        terminal.wait("What will you call it?", timeout=180)
        terminal.type("小龙")
        terminal.wait(lambda screen: "has hatched" in screen and "DRAGON" in screen)
    pets = rebuddy("list", "--json").json
    assert [pet["name"] for pet in pets] == ["Pip", "小龙"]
    assert pets[1]["active"]
    assert (pets[1]["rarity"], pets[1]["species"]) == ("legendary", "dragon")


def test_ctrl_c_adopts_nothing(rebuddy):
    with Terminal([*ARGV, "pick"], size=(80, 24)) as terminal:
        terminal.wait("DUCK")
        terminal.keys("C-c")
        terminal.wait("Nothing was adopted.")
    assert "no pet yet" in rebuddy("show").refusal


def test_without_a_terminal_it_points_to_forge(rebuddy):
    assert "`forge" in rebuddy("pick").refusal
