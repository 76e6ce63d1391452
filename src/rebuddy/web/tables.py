"""Everything that the page knows, taken from the package. It holds nothing of the user's."""

from rebuddy.art.figure import figure
from rebuddy.art.pack import OUR_PACKS, drawings
from rebuddy.art.palette import RAINBOW, RARITY_COLOURS
from rebuddy.base import jsonfile
from rebuddy.base.dice import STEP, Dice
from rebuddy.life.naming import invent_soul
from rebuddy.life.voice import DEFAULT_LANGUAGE, remark
from rebuddy.pet import hashes, traits
from rebuddy.pet.body import Pet
from rebuddy.pet.companion import MAX_NAME_LENGTH, MAX_PERSONALITY_LENGTH
from rebuddy.pet.rolling import roll_seed
from rebuddy.search import odds
from rebuddy.search.wish import Wish
from rebuddy.share import codes
from rebuddy.share.pictures.scenes import STAGGER, line_up
from rebuddy.web.sprites import sprites

FIRST_SEED = 73862  # the pet in the toy when the page opens
SAMPLES = 6  # of each species' souls, and of its remarks on each topic


def tables() -> dict[str, object]:
    species = list(dict.fromkeys([*traits.SPECIES, *drawings(OUR_PACKS.values())]))
    pets = line_up(species)
    return {
        "traits": {"species": species, **codes.TRAITS},
        "stats": traits.STATS,
        "eyeWords": {glyph: word for word, glyph in traits.EYE_WORDS.items()},
        "rarities": {name: _rarity(name) for name in traits.RARITIES},
        "species": {pet.species: _species(pet, Dice(n)) for n, pet in enumerate(pets)},
        "rainbow": RAINBOW,
        "sprites": sprites(pets),
        "stagger": STAGGER,
        "firstSeed": FIRST_SEED,
        "roll": {
            "species": traits.SPECIES,
            "shinyChance": traits.SHINY_CHANCE,
            "salt": traits.SALT,
            "secrets": [str(secret) for secret in hashes.SECRETS],
            "offset": hashes.FNV_OFFSET,
            "prime": hashes.FNV_PRIME,
            "step": STEP,
        },
        "code": {"prefix": codes.PREFIX, "traits": list(codes.TRAITS), "lines": codes.LINES},
        "limits": {
            "name": MAX_NAME_LENGTH,
            "personality": MAX_PERSONALITY_LENGTH,
            "code": codes.MAX_CODE_LENGTH,
            "bytes": jsonfile.MAX_BYTES,
            "depth": jsonfile.MAX_DEPTH,
        },
    }


def _rarity(name: str) -> dict[str, object]:
    def one_in(hat: str, shiny: bool) -> str | None:
        chance = odds.chance(Wish(name, traits.SPECIES[0], traits.EYES[0], hat, shiny))
        return odds.one_in(chance) if chance else None

    return {
        "weight": traits.RARITIES[name].weight,
        "stars": traits.RARITIES[name].stars,
        "colour": RARITY_COLOURS[name],
        "values": {role: odds.stat_values(name, role) for role in odds.ROLES},
        "odds": {hat: [one_in(hat, False), one_in(hat, True)] for hat in traits.HATS},
    }


def _species(model: Pet, dice: Dice) -> dict[str, object]:
    pets = [roll_seed(seed).replace(species=model.species) for seed in range(SAMPLES)]

    def remarks(topic: str) -> list[str]:
        said: list[str] = []
        for pet in pets:
            said.append(remark(topic, {}, pet, "cheerful", DEFAULT_LANGUAGE, said, dice))
        return said

    return {
        "about": figure(model).drawing.about,
        "outfit": {trait: getattr(model, trait) for trait in codes.TRAITS},
        "souls": [vars(invent_soul(pet, dice)) for pet in pets],
        "remarks": {topic: remarks(topic) for topic in ("hatched", "petted")},
    }
