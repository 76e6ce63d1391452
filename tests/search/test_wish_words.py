import pytest
from hypothesis import given
from hypothesis import strategies as st

from rebuddy.base.errors import RebuddyError
from rebuddy.search.wish import Wish, make_wish
from rebuddy.search.wish_words import FILLERS, PHRASES, is_wish, with_words


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("dragon", {"species": "dragon"}),
        ("Shiny LEGENDARY cats!", {"shiny": True, "rarity": "legendary", "species": "cat"}),
        ("a duck wearing a tiny duck", {"species": "duck", "hat": "tinyduck"}),
        ("non-shiny owl in a top hat", {"shiny": False, "species": "owl", "hat": "tophat"}),
        ("uncommon, no hat, ✦ eyes", {"rarity": "uncommon", "hat": "none", "eye": "✦"}),
        ("wizard hat and sparkle eyes", {"hat": "wizard", "eye": "sparkle"}),
        ("chaos, low patience", {"peak": "CHAOS", "dump": "PATIENCE"}),
        ("snark>=5 WISDOM = 80 wisdom=70", {"minimums": {"WISDOM": 80, "SNARK": 5}}),
    ],
)
def test_words_give_the_wish_of_the_options(text, traits):
    assert with_words(Wish(), text) == make_wish(**traits) and is_wish(text)


@pytest.mark.parametrize(
    ("args", "sentence"),
    [
        ("cat dragon", "both cat and dragon"),
        ("cat -s dragon", "both dragon and cat"),
        ("shiny --no-shiny", "both shiny and not shiny"),
        ("drgon", "did you mean dragon?"),
        ("purple cat", "'purple'; name a species"),
        ("not a cat", "'not'"),
        ("12345", "--seed"),
        ("luck=9", "Unknown stat 'luck'"),
        ("Arctic Fox", "`rebuddy adopt NAME -s arctic-fox`"),
        ("-s mammoth", "No roll gives the mammoth"),
        ("cat " * 300, "at most 1000 characters"),
    ],
)
def test_a_wish_that_cannot_be_read_gets_one_sentence(rebuddy, args, sentence):
    result = rebuddy("forge", *args.split())
    assert result.code == 1 and sentence in result.err and result.err.count("\n") == 1
    assert rebuddy("list", "--json").json == []


def test_forge_takes_words_a_name_and_options_together(rebuddy):
    by_options = rebuddy("forge", "-s", "cat", "-r", "epic", "--shiny", "--dry-run", "--json").json
    pet = rebuddy("forge", "shiny", "cat", "named", "Sir Pip", "-r", "epic", "--json").json["pet"]
    assert (pet["name"], pet["seed"]) == ("Sir Pip", by_options["pet"]["seed"])


@given(st.lists(st.sampled_from([*PHRASES, *FILLERS]) | st.text(max_size=6), max_size=5))
def test_any_words_give_a_wish_or_a_sentence(words):
    try:
        wish = with_words(Wish(), " ".join(words))
    except RebuddyError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert with_words(wish, " ".join(words)) == wish
