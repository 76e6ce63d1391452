"""Make the README's pictures with the product, in a throwaway home: python scripts/pictures.py"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from rebuddy import roll_seed
from rebuddy.art.bubble import bubble
from rebuddy.art.figure import figure
from rebuddy.art.frame import Frame, Row, beside, lines, pad
from rebuddy.art.palette import COLOURS
from rebuddy.art.sheet import labelled
from rebuddy.art.sprite import TICK_MS, hearts, sprite
from rebuddy.base.dice import Dice
from rebuddy.life.voice import remark
from rebuddy.pet.companion import Companion, Soul
from rebuddy.pet.progress import Progress
from rebuddy.share.codes import encode
from rebuddy.share.pictures.files import save_picture
from rebuddy.share.pictures.layout import Animation

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
STAR = Companion(
    uid="0" * 16,
    pet=roll_seed(73862),
    soul=Soul("Crumpet", "Knocks your code off the table to see whether it lands on its feet."),
    hatched_at=1775131200000,  # noon on 2 April 2026
    progress=Progress(xp=150),
)
LOG_COLUMNS, BUBBLE_COLUMNS, ROWS = 34, 34, 8


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        names = ("HOME", "USERPROFILE", "REBUDDY_HOME", "CLAUDE_CONFIG_DIR")
        env = os.environ | dict.fromkeys(names, home) | {"TZ": "UTC"}
        for args in (
            ["import", encode(STAR)],
            ["card", "--out", FOLDER / "card.svg"],
            ["card", "--sheet", "--out", FOLDER / "species.svg"],
        ):
            subprocess.run([sys.executable, "-m", "rebuddy", *args], env=env, check=True)
    title = f"{STAR.name} worries when the tests fail, and is pleased when they pass"
    save_picture(hero(), str(FOLDER / "hero.svg"), title)


def hero() -> Animation:
    """A staged story: the log and prompt are props; the sprite, bubble and remarks are real."""
    dice = Dice(0)

    def said(topic: str, **facts: int) -> str:
        return remark(topic, facts, STAR.pet, "calm", "en", [], dice)

    ran: Frame = [[("> run the tests", "dim")]]
    failed = [*ran, [("✗ 3 failed", COLOURS["red"]), (", 39 passed", "")]]
    fixing = [*failed, [("> fix them, please", "dim")]]
    passed = [*fixing, [("✓ 42 passed", COLOURS["green"])]]
    # The still picture is the first one, so the loop begins at its most telling moment.
    return [
        *scene(failed, "worried", 8, said("tests-failed", failed=3)),
        *typing(failed, "fix them, please"),
        *scene(fixing, "working", 4),
        *scene(passed, "pleased", 8, said("recovered")),
        *typing(passed, "/buddy pet"),
        *scene(passed, "petted", 5, petted := said("petted")),
        *scene(passed, "speaking", 2, petted),
        *scene([], "idle", 6),
        *typing([], "run the tests"),
        *scene(ran, "working", 3),
    ]


def scene(log: Frame, pose: str, ticks: int, words: str = "") -> Animation:
    return [(screen(log, "", pose, tick, words), TICK_MS) for tick in range(ticks)]


def typing(log: Frame, text: str) -> Animation:
    ends = [*range(3, len(text), 3), len(text)]
    return [
        (screen(log, text[:end], "idle", 0, ""), 450 if end == len(text) else 130) for end in ends
    ]


def screen(log: Frame, typed: str, pose: str, tick: int, words: str) -> Frame:
    drawn = figure(STAR.pet)
    inner = LOG_COLUMNS - 2
    entry: Row = [(" > ", "dim"), (typed, ""), ("▏", "")]
    prompt = [
        [(f"╭{'─' * inner}╮", "dim")],
        [("│", "dim"), *pad(entry, inner), ("│", "dim")],
        [(f"╰{'─' * inner}╯", "dim")],
    ]
    history = [[(" ", ""), *row] for row in log]
    left = [*history, *[[]] * (ROWS - len(history) - len(prompt)), *prompt]
    speech = bubble(words, BUBBLE_COLUMNS, 6, drawn.colour)
    middle = [pad(row, BUBBLE_COLUMNS, "right") for row in [*speech, [], []]]
    above = hearts(tick) if pose == "petted" else lines("", "")
    pet = [*above, *labelled(sprite(drawn, pose, tick), STAR.name)]
    return beside(left, middle, pet, gap=1, align="bottom")


if __name__ == "__main__":
    main()
