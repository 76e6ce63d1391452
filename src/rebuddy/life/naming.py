"""Invent a name and a personality without a model, from the words in souls.txt."""

from rebuddy.base.dice import Dice
from rebuddy.life.blanks import fill
from rebuddy.life.phrasebook import Phrasebook, all_hold, traits_of
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import Soul

NAME_LENGTH = 14
PERSONALITY_LENGTH = 130


def invent_soul(pet: Pet, dice: Dice) -> Soul:
    book, traits = Phrasebook("souls.txt"), traits_of(pet)

    def draft(heading: str) -> str:
        patterns = [text for needs, text in book.phrases(heading) if all_hold(needs, traits, {})]
        pattern = dice.pick(patterns)
        blanks = [piece.partition("}")[0].lower() for piece in pattern.split("{")[1:]]
        words = {blank: dice.pick(book.words(blank, traits) or [""]) for blank in blanks}
        return fill(pattern, words | {"species": pet.species}, book) or ""

    def compose(heading: str, length: int) -> str:
        while not 0 < len(text := draft(heading)) <= length:
            pass  # the shortest patterns always fit, so this ends within a few drafts
        return text

    return Soul(compose("name", NAME_LENGTH), compose("personality", PERSONALITY_LENGTH))
