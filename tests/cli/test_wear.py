import json
from dataclasses import replace

import pytest

from rebuddy.app.cards import card_of
from rebuddy.base.frame import plain, width
from rebuddy.pet.progress import xp_for_level
from rebuddy.store.settings import Settings
from rebuddy.store.store import Store
from support.payloads import bash, feed, green, red

BOW_TIE = "►•◄"


@pytest.fixture(autouse=True)
def pet(rebuddy):
    assert rebuddy("forge", "-s", "cat", "--name", "Mochi", "--yes").code == 0


def change(**fields):
    with Store(write=True) as store:
        store.save(companion := replace(store.active(), **fields))
    return companion


def commit():
    feed(bash("git commit -m x", "[main 1a2b3c4] x\n 1 file changed, 3 insertions(+)"))


def having(rebuddy, key):
    return [each["item"] for each in json.loads(rebuddy("wear", "--json").out) if each[key]]


def wins(rebuddy):
    log = json.loads(rebuddy("log", "--json").out)
    return {e["note"]: e["said"] for e in log if e["kind"] == "achievement"}


def test_a_pet_that_was_never_dressed_puts_on_what_it_wins_and_says_so(rebuddy):
    assert having(rebuddy, "owned") == []
    commit()
    assert having(rebuddy, "worn") == ["bow-tie"]
    assert "bow tie" in wins(rebuddy)["Footprint: make a commit"]
    assert BOW_TIE in rebuddy("show").out
    feed(red()), feed(green())
    assert having(rebuddy, "worn") == ["mug"]


@pytest.mark.parametrize(("choice", "worn"), [("none", []), ("Bow Tie", ["bow-tie"])])
def test_the_owners_choice_stays(rebuddy, choice, worn):
    commit()
    assert rebuddy("wear", *choice.split()).code == 0
    feed(red()), feed(green())
    assert having(rebuddy, "worn") == worn
    assert "mug" in wins(rebuddy)["Back on Its Feet: turn red to green"]


@pytest.mark.parametrize(
    ("word", "message"),
    [("scraf", "did you mean scarf?"), ("headphones", "make 50 commits (49 commits to go)")],
)
def test_a_typo_or_a_locked_item_changes_nothing(rebuddy, word, message):
    commit()
    result = rebuddy("wear", word)
    assert (result.code, message in result.err) == (1, True)
    assert having(rebuddy, "worn") == ["bow-tie"]


def test_an_unknown_stored_item_is_ignored(rebuddy):
    before = rebuddy("show").out
    change(wearing="../achievements")
    assert (rebuddy("show").out, having(rebuddy, "worn")) == (before, [])


def test_what_a_released_pet_won_is_still_the_owners(rebuddy):
    commit()
    rebuddy("forge", "-s", "duck", "--name", "Puddle", "--yes")
    rebuddy("switch", "Puddle"), rebuddy("release", "Mochi")
    assert (having(rebuddy, "owned"), having(rebuddy, "worn")) == (["bow-tie"], [])
    assert BOW_TIE in rebuddy("wear", "bowtie").out
    assert "Make a commit. Won by Mochi." in rebuddy("achievements").out
    listed = {each["id"]: each for each in json.loads(rebuddy("achievements", "--json").out)}
    assert listed["first-commit"]["unlockedAt"] is None
    assert listed["first-commit"]["firstWonBy"] == "Mochi"


@pytest.mark.parametrize("columns", [24, 40, 80])
def test_the_wardrobe_says_how_far_off_each_item_is(rebuddy, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    commit()
    out = rebuddy("wear").out
    assert out.count("locked") == 29
    assert "999" in out and len(out.splitlines()) < 100


@pytest.mark.parametrize("style", ["text", "pixel"])
def test_the_card_says_what_is_next_within_24_rows(style):
    commit()
    with Store() as store:
        before = store.active()
    companion = change(
        wearing="mug",
        soul=replace(before.soul, personality="Talks a lot. " * 60),
        progress=replace(before.progress, xp=xp_for_level(12) - 7, path="mender"),
    )
    card = card_of(companion, Settings(style=style), rows=24)
    assert "Next: evolution in 7 XP" in plain(card)
    assert (len(card) <= 22, width(card)) == (True, 40)


def test_the_list_shows_the_species_that_you_have_and_lack(rebuddy):
    *_, have, lack = rebuddy("list").out.splitlines()
    assert have == "Species, 1 of 24: cat."
    assert lack.startswith("Still to meet: duck, goose, blob, dragon,")
