"""Make the card and the sheet with the product, in a throwaway home: python scripts/pictures.py"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from rebuddy import roll_seed
from rebuddy.pet.companion import Companion, Soul
from rebuddy.pet.progress import Progress
from rebuddy.share.codes import encode

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
STAR = Companion(
    uid="0" * 16,
    pet=roll_seed(17657),
    soul=Soul("Crumpet", "Knocks your code off the table to see whether it lands on its feet."),
    hatched_at=1775131200000,  # noon on 2 April 2026
    progress=Progress(xp=150),
)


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


if __name__ == "__main__":
    main()
