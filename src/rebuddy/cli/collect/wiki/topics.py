"""The page of each topic: species, rarity, eyes, hats, stats, and how rare the active pet is."""

from fractions import Fraction
from itertools import product

from rebuddy.app import collection
from rebuddy.app.figures import figure_of, known_species
from rebuddy.base.frame import Frame, beside, grid, lines
from rebuddy.base.style import BOLD, DIM, PLAIN, Style
from rebuddy.base.text import cut
from rebuddy.cli.collect.wiki.page import (
    GAP,
    PROSE_WIDTH,
    Entry,
    Page,
    gallery,
    heading,
    number_range,
    odds,
    page,
    paragraph,
    rarity_cell,
    sample_figure,
    table,
)
from rebuddy.pet.body import MAX_DUMP_VALUE, Pet
from rebuddy.pet.traits import EYE_WORDS, HATS, RARITIES, SPECIES, STATS
from rebuddy.search.odds import chance, stat_range, total_range
from rebuddy.search.wish import Wish, wish_for
from rebuddy.sprites.bubble import labelled
from rebuddy.sprites.figure import Figure, sprite
from rebuddy.sprites.palette import RARITY_COLOURS
from rebuddy.sprites.pixel.sprite import FULL
from rebuddy.store.settings import Settings

POSES = ("idle", "petted", "working", "worried", "sleeping")
PIXEL_POSES = ("idle", "petted", "typing", "sleeping", "worried", "pleased", "reading", "working")
RARITY_NOTES = {
    "common": "Bare-headed, dependable, and in very good company.",
    "uncommon": "The first rank that is trusted with a hat.",
    "rare": "Gets recognised in the corridor now and then.",
    "epic": "Has a theme tune, which only it can hear.",
    "legendary": "Spoken of in old commit messages. Still wants petting.",
}
SHINY_NOTE = "Other colours and a glint, but the same stats."
EYE_NOTES = {
    "dot": "Small, steady, and missing nothing.",
    "sparkle": "Thinks that everything you do is marvellous.",
    "cross": "Perfectly well, thank you. It gets asked a lot.",
    "bullseye": "Has seen the production logs.",
    "at": "Still dizzy from the last rebase.",
    "degree": "Mildly astonished, at all times.",
}
# Hat: the species that models it, and a note.
HAT_NOTES = {
    "none": ("blob", "Lets the ideas in."),
    "crown": ("cat", "Rules one terminal, and rules it fairly."),
    "tophat": ("penguin", "For formal methods."),
    "propeller": ("robot", "Adds no lift, but a great deal of spin."),
    "halo": ("goose", "Has never pushed to main. So it says."),
    "wizard": ("owl", "Can write a regular expression and read it again later."),
    "beanie": ("octopus", "Warm enough for a cold start."),
    "tinyduck": ("capybara", "A second opinion, worn on the head."),
}
STAT_NOTES = {
    "DEBUGGING": "A nose for what went wrong, and where.",
    "PATIENCE": "How long it can watch a progress bar.",
    "CHAOS": "Its urge to find out what that button does.",
    "WISDOM": "It has seen all this before, or says so.",
    "SNARK": "How much of its opinion you get to hear.",
}
ROLES = ("dump", "other", "peak")
LABEL = max(map(len, [*STATS, *RARITIES]))
LONGEST_VALUE = 14


def all_species_page(columns: int, settings: Settings) -> Page:
    figures = [sample_figure(settings, species=name) for name in known_species()]
    entries = [Entry(sprite(f), f.pet.species, f.about) for f in figures]
    text = (
        f"The roll has {len(SPECIES)}, each {odds(chance(Wish(species=SPECIES[0])))}."
        " Add a name to see one up close, as in `wiki species owl`."
    )
    extra = "These come from art packs. No roll gives one; `rebuddy adopt` does."
    return page(
        {"species": [_summary(figure) for figure in figures]},
        heading("Species", text, columns),
        gallery(entries[: len(SPECIES)], columns),
        heading("Outside the roll", extra, columns),
        gallery(entries[len(SPECIES) :], columns),
    )


def species_page(name: str, columns: int, settings: Settings) -> Page:
    figure = sample_figure(settings, species=name)
    # Pixel pictures are tall, so there are only as many as fit in one band, and at least two.
    shown = PIXEL_POSES[: max(2, (columns + 1) // (FULL.width + 1))] if figure.pixels else POSES
    pictures = [labelled(sprite(figure, pose), pose) for pose in shown]
    poses = grid(pictures, columns, gap=1 if figure.pixels else GAP)
    shares = {
        rarity: (chance(Wish(rarity, name)), chance(Wish(rarity, name, shiny=True)))
        for rarity in RARITIES
    }
    if name in SPECIES:
        rows = [[rarity_cell(r), *((odds(s), PLAIN) for s in pair)] for r, pair in shares.items()]
        overall = f"{odds(chance(Wish(species=name)))} of all pets."
        getting = [
            table(["", "odds", "and shiny"], rows, columns),
            paragraph(f"{overall} Adopt one with `rebuddy forge {name}`.", columns),
        ]
    else:
        command = f"rebuddy adopt NAME -s {name.replace(' ', '-')}"
        getting = [paragraph(f"No roll gives one. Adopt one with `{command}`.", columns)]
    rarities = [
        {"rarity": rarity, "chance": float(share), "shinyChance": float(shiny)}
        for rarity, (share, shiny) in shares.items()
    ]
    return page(
        _summary(figure) | {"rarities": rarities},
        heading(name.capitalize(), figure.about, columns),
        poses,
        *getting,
    )


def _summary(figure: Figure) -> dict[str, object]:
    name = figure.pet.species
    share = chance(Wish(species=name))
    return {"species": name, "about": figure.about, "chance": float(share)}


def rarity_page(columns: int, settings: Settings) -> Page:
    coloured = "a pet's colour" if settings.style == "text" else "what a pet stands on,"
    entries, rarities = [], []
    for name, rarity in RARITIES.items():
        share, totals, about = chance(Wish(rarity=name)), total_range(name), RARITY_NOTES[name]
        title = f"{'★' * rarity.stars} {name}"
        facts = [odds(share), f"stat total {number_range(totals)}"]
        picture = sprite(sample_figure(settings, species="dragon", rarity=name))
        entries.append(Entry(picture, title, about, facts, RARITY_COLOURS[name]))
        numbers = {"stars": rarity.stars, "chance": float(share), "total": totals}
        rarities.append({"rarity": name, "about": about} | numbers)
    shiny, both = chance(Wish(shiny=True)), chance(Wish(rarity="legendary", shiny=True))
    picture = sprite(sample_figure(settings, species="dragon", shiny=True))
    entries.append(Entry(picture, "✦ shiny", SHINY_NOTE, [odds(shiny)]))
    text = (
        f"Rarity sets {coloured} and how high its stats can go."
        f" Shine is rolled apart from it, so a shiny legendary is {odds(both)}."
    )
    return page(
        {"rarities": rarities, "shiny": {"about": SHINY_NOTE, "chance": float(shiny)}},
        heading("Rarity", text, columns),
        gallery(entries, columns),
    )


def eyes_page(columns: int, settings: Settings) -> Page:
    entries, eyes = [], []
    for word, eye in EYE_WORDS.items():
        share, about = chance(Wish(eye=eye)), EYE_NOTES[word]
        picture = sprite(sample_figure(settings, species="owl", eye=eye))
        entries.append(Entry(picture, f"{eye} {word}", about, [odds(share)]))
        eyes.append({"eye": eye, "word": word, "about": about, "chance": float(share)})
    text = "Any pet can have any eyes. Commands take the glyph or its word."
    return page({"eyes": eyes}, heading("Eyes", text, columns), gallery(entries, columns))


def hats_page(columns: int, settings: Settings) -> Page:
    entries, hats = [], []
    for hat in HATS:
        share, (species, about) = chance(Wish(hat=hat)), HAT_NOTES[hat]
        picture = sprite(sample_figure(settings, species=species, hat=hat))
        entries.append(Entry(picture, hat, about, [f"{odds(share)} of all pets"]))
        hats.append({"hat": hat, "about": about, "chance": float(share)})
    each = chance(Wish(rarity="rare", hat="none")) / chance(Wish(rarity="rare"))
    text = f"A common pet never wears one. For any other, each of these is {odds(each)}."
    return page({"hats": hats}, heading("Hats", text, columns), gallery(entries, columns))


def stats_page(columns: int, _settings: Settings) -> Page:
    ranges = {
        rarity: {role: stat_range(rarity, role) for role in ROLES} | {"total": total_range(rarity)}
        for rarity in RARITIES
    }
    notes, room = [], max(LABEL, columns - LABEL - GAP)
    for stat in STATS:
        notes += beside(
            lines(f"{stat:{LABEL}}", style=BOLD), paragraph(STAT_NOTES[stat], room), gap=GAP
        )
    rows = [
        [rarity_cell(rarity), *((number_range(ends), PLAIN) for ends in by_role.values())]
        for rarity, by_role in ranges.items()
    ]
    text = (
        "The roll draws one stat high, the peak, and one low, the dump. The card labels them"
        f" best and weak, but never calls a stat above {MAX_DUMP_VALUE} weak, so a designed pet"
        " may have none. Stats are fixed for life; those two colour its talk."
    )
    return page(
        {"stats": [{"stat": stat, "about": STAT_NOTES[stat]} for stat in STATS], "ranges": ranges},
        heading("Stats", text, columns),
        notes,
        table(["", *ROLES, "total"], rows, columns),
        _totals(min(columns, PROSE_WIDTH) - LABEL - GAP),
    )


def _totals(columns: int) -> Frame:
    """Each rarity's stat totals as a bar, on one scale from zero to the best."""
    best = max(total_range(rarity)[1] for rarity in RARITIES)
    frame = lines(f"{'total':{LABEL + GAP}}0{best:>{max(0, columns - 1)}}", style=DIM)
    for rarity, colour in RARITY_COLOURS.items():
        start, end = (round(total * columns / best) for total in total_range(rarity))
        style = Style(colour)
        bar = [("░" * start, DIM), ("█" * (end - start), style), ("░" * (columns - end), DIM)]
        frame.append([(f"{rarity:{LABEL + GAP}}", style), *bar])
    return frame


def me_page(columns: int, settings: Settings) -> Page:
    companion = collection.current()
    pet, figure = companion.pet, figure_of(companion, settings)
    look = chance(Wish(pet.rarity, pet.species, pet.eye, pet.hat, pet.shiny))
    traits = _traits(pet)
    rows = [
        [(trait, DIM), (cut(value, LONGEST_VALUE), PLAIN), (odds(share), PLAIN)]
        for trait, (value, share) in traits.items()
    ]
    coloured = Style(figure.colour, bold=True)
    rows.append([("in all", BOLD), ("this look", BOLD), (odds(look), coloured)])
    lower = chance(Wish(max_total=pet.total - 1))
    rarer_than, is_rollable = _rarer_than(look), bool(chance(wish_for(pet)))
    verdict = _rolled(pet, rarer_than, lower) if pet.seed is not None else _designed(is_rollable)
    origin = "designed" if pet.seed is None else f"seed {pet.seed}"
    stars = "★" * RARITIES[pet.rarity].stars
    portrait = Entry(sprite(figure), companion.name, f"{stars} {pet.describe()}", [origin])
    data = {
        "pet": companion.to_json(),
        "designed": pet.seed is None,
        "rollable": is_rollable,
        "chances": {trait: float(share) for trait, (_, share) in traits.items()},
        "lookChance": float(look),
        "lookRarerThan": float(rarer_than) if look else None,
        "totalHigherThan": float(lower),
    }
    prose = (paragraph(text, columns) for text in verdict)
    return page(data, gallery([portrait], columns), table(["", "", "odds"], rows, columns), *prose)


def _traits(pet: Pet) -> dict[str, tuple[str, Fraction]]:
    """Each trait in words, with its odds. The hat's are given the rarity, so that all multiply."""
    rarity = chance(Wish(rarity=pet.rarity))
    eye = next(word for word, glyph in EYE_WORDS.items() if glyph == pet.eye)
    return {
        "rarity": (pet.rarity, rarity),
        "species": (pet.species, chance(Wish(species=pet.species))),
        "eye": (f"{pet.eye} {eye}", chance(Wish(eye=pet.eye))),
        "hat": (pet.hat, chance(Wish(rarity=pet.rarity, hat=pet.hat)) / rarity),
        "shiny": ("yes" if pet.shiny else "no", chance(Wish(shiny=pet.shiny))),
    }


def _rarer_than(look: Fraction) -> Fraction:
    """The share of pets whose own look is likelier. Only rarity and shine make a difference."""
    likelier = [
        Wish(rarity, shiny=shiny)
        for rarity, shiny in product(RARITIES, (False, True))
        if chance(Wish(rarity, "duck", EYE_WORDS["dot"], "none", shiny)) > look
    ]
    return sum(map(chance, likelier), Fraction(0))


def _rolled(pet: Pet, rarer_than: Fraction, lower: Fraction) -> list[str]:
    same_rarity = chance(Wish(pet.rarity, max_total=pet.total - 1)) / chance(Wish(pet.rarity))
    return [
        f"Its look is rarer than that of {_percent(rarer_than)} of pets."
        if rarer_than
        else "No kind of look is likelier, and it wears it well.",
        f"Its stat total of {pet.total} beats {_percent(lower)} of all pets,"
        f" and {_percent(same_rarity)} of {pet.rarity} ones.",
    ]


def _designed(is_rollable: bool) -> list[str]:
    return [
        "It was designed, not rolled, so luck had no part in it: the odds are those of rolling"
        " its look.",
        "Its traits and stats are within the rules of the roll."
        if is_rollable
        else "No roll gives this body.",
    ]


def _percent(share: Fraction) -> str:
    """Rounded down, with as many decimals as it takes to say how near 100% it is."""
    places = next((n for n in range(9) if (1 - share) * 10**n * 100 > 1), 9)
    return f"{share * 100 * 10**places // 1 / 10**places:.{places}f}%"
