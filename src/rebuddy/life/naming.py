"""Invent a name and a personality without a model, from the words in souls.txt."""

from rebuddy.base.dice import Dice
from rebuddy.life.phrasebook import Phrasebook, all_hold, traits_of
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Soul

MAX_NAME = 14
MAX_PERSONALITY = 130


def invent_soul(pet: Pet, dice: Dice) -> Soul:
    book, traits = Phrasebook("souls.txt"), traits_of(pet)

    def choices(heading: str) -> list[str]:
        return [text for needs, text in book.phrases(heading) if all_hold(needs, traits, {})]

    def compose(heading: str, limit: int) -> str:
        """Follow a pattern: {blank} takes a listed word, and <blank> a whole line."""
        while True:
            text, *pieces = dice.pick(choices(heading)).split("{")
            for piece in pieces:
                blank, _, after = piece.partition("}")
                text += dice.pick(book.words(blank, traits)) + after
            if len(text) <= limit:
                return text

    return Soul(
        compose("name", MAX_NAME), compose("personality", MAX_PERSONALITY).replace("@", pet.species)
    )
