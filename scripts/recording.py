"""Record the real Claude Code for the head of the README: python scripts/recording.py

It needs the dev extra, npm and tmux. The client runs in a throwaway home against the mock API,
whose replies are in `story`. The tests, the edit and the pet's reactions are real, so the pet's
words differ from one take to the next.
"""

import os
import queue
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.color import Color
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from rebuddy.base.animation import Animation
from rebuddy.base.frame import Frame, Row, pad
from rebuddy.base.style import PLAIN, Colour, Style
from rebuddy.pet.progress import Progress, xp_for_level
from rebuddy.render.raster import gif
from rebuddy.render.themes import THEMES

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import npm
from support.cli import adopt, install
from support.client import NEWEST, Client, merge_json, prepare
from support.mock_api import text_block, tool_block
from support.terminal import until

Shot = tuple[str, int]  # the screen with its escape codes, and the milliseconds that it stays

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "recording.gif"
COLUMNS, ROWS = 86, 27
THEME = replace(THEMES["dark"], gain=1)  # the client's colours, unchanged
# The client's own dark theme puts a grey slab behind unfolded output.
CLIENT_THEME = {
    "base": "dark",
    "overrides": {
        "userMessageBackground": "#2b2740",
        "userMessageBackgroundHover": THEME.background.hex,
    },
}
LOOKALIKES = str.maketrans("⏸⎿\xa0", "‖└ ")  # for the glyphs that our font lacks
PROJECT = {
    "bowl.py": "def treats_each(treats, cats):\n    return treats / cats\n",
    "test_bowl.py": """from bowl import treats_each

def test_even(): assert treats_each(6, 2) == 3
def test_odd(): assert treats_each(7, 2) == 3
def test_too_few(): assert treats_each(1, 2) == 0
""",
    "pytest.ini": """[pytest]
addopts = -q --tb=no -rN --color=yes
console_output_style = classic
""",
}
BUBBLE_TAIL = "├─"
TESTS = {"command": "pytest"}
FIX = {"file_path": "bowl.py", "old_string": "treats / cats", "new_string": "treats // cats"}


def main() -> None:
    # Under tmux the client keeps to 256 colours, so it is not told.
    argv = ["env", "-u", "TMUX", "TERM=xterm-256color", "COLORTERM=truecolor", npm.claude(NEWEST)]
    with tempfile.TemporaryDirectory() as home:
        set_up(home)
        with Client(argv, "--allowedTools", "Bash,Edit", size=(COLUMNS, ROWS)) as client:
            shots = story(client)
    animation = Animation.of((frame_of(text), milliseconds) for text, milliseconds in shots)
    picture, missing = gif(animation, THEME)
    if missing:
        sys.exit(f"No font has {missing}; add each to LOOKALIKES.")
    PICTURE.write_bytes(picture)
    print(f"{PICTURE.name}: {animation.duration / 1000:.1f} s, {len(picture) // 1000} kB")


def set_up(home: str) -> None:
    os.environ.clear()
    os.environ.update(
        HOME=os.path.realpath(home),
        PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}",
        LANG="C.UTF-8",
        TZ=f"Etc/GMT{time.gmtime().tm_hour - 14:+}",  # 2 pm, so that there is no talk of bedtime
    )
    # A new level or a first achievement would interrupt the story.
    won = dict.fromkeys(("first-green", "first-fix", "first-pet"), 1)
    adopt("Crumpet", 17657, progress=Progress(xp_for_level(4), achievements=won), wearing="none")
    install()
    merge_json(Path.home() / ".claude" / "themes" / "dusk.json", CLIENT_THEME)
    project = prepare(theme="custom:dusk", tui="fullscreen")
    for name, text in PROJECT.items():
        (project / name).write_text(text)


def story(client: Client) -> list[Shot]:
    """Only what `film` sees is kept; the waits between are cut."""
    replies: queue.Queue[dict[str, Any]] = queue.Queue()
    # A request without tools is the client's own, such as the one for a title.
    client.api.reply_for = lambda body: replies.get() if body.get("tools") else 404

    def wait_for_silence() -> None:
        client.wait(lambda screen: BUBBLE_TAIL not in screen and "“" not in screen)

    def unfold(label: str, output: str) -> None:
        """The client hides what a command printed until its row is clicked."""
        rows = client.wait(label).splitlines()
        client.click(4, next(y for y, row in enumerate(rows) if label in row))
        client.wait(output)

    client.wait("Crumpet")
    client.wait(lambda screen: "/effort" not in screen)  # a passing hint
    shots = film(client, 0.7)
    for letter in "make the tests pass":
        client.keys("-l", letter)
        shots += film(client, 0.06)
    shots += film(client, 0.5)
    client.keys("Enter")
    client.wait("esc to interrupt")
    shots += film(client, 1.5)

    replies.put(tool_block("Bash", TESTS))
    client.wait(BUBBLE_TAIL)
    unfold("$ pytest", "2 failed")
    shots += film(client, 3.8)
    wait_for_silence()

    replies.put(tool_block("Edit", FIX))
    client.wait("Added 1 line")
    shots += film(client, 2.5)

    replies.put(tool_block("Bash", TESTS))
    replies.put(text_block("All three pass.\nNobody gets half a treat any more."))
    client.wait(" · done ")
    unfold("Ran 1 shell command", "3 passed")
    client.wait(BUBBLE_TAIL)
    shots += film(client, 3.5)
    time.sleep(10)  # a second remark follows, on the project's first green run
    wait_for_silence()

    shots += film(client, 0.4)
    client.click(COLUMNS - 10, ROWS - 4)
    shots += film(client, 1.2)
    # Where a GIF does not play, its first frame shows. So the loop begins with the ending.
    return film(client, 2.4) + shots


def film(client: Client, seconds: float) -> list[Shot]:
    def steady_shot() -> str | None:
        """Two equal captures, because one alone can catch the client halfway through a redraw."""
        first, second = (client.tmux("capture-pane", "-p", "-e", "-N") for _ in range(2))
        return first if first == second else None

    shots, end = [], (before := time.monotonic()) + seconds
    while before < end:
        shot, now = until(steady_shot, client.screen), min(time.monotonic(), end)
        shots.append((shot, round(1000 * (now - before))))
        before = now
    return shots


def frame_of(shot: str) -> Frame:
    lines = Text.from_ansi(shot.translate(LOOKALIKES)).split("\n")
    return [pad(row_of(line), COLUMNS) for line in lines]


def row_of(line: Text) -> Row:
    row: Row = []
    for text, look, _ in line.render(Console()):
        if not look:
            row.append((text, PLAIN))
            continue
        ink, ground = colour_of(look.color), colour_of(look.bgcolor)
        if look.reverse:
            ink, ground = ground or THEME.background, ink or THEME.foreground
        row.append((text, Style(ink, ground, bool(look.bold), bool(look.dim), bool(look.italic))))
    return row


def colour_of(colour: Color | None) -> Colour | None:
    return Colour(*colour.get_truecolor(MONOKAI)) if colour and not colour.is_default else None


if __name__ == "__main__":
    main()
