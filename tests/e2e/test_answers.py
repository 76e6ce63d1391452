"""Each kind of answer, in one session of the real client."""

import re

from rebuddy.base import clock
from rebuddy.pet.progress import Progress, xp_for_level
from rebuddy.store import content
from support.cli import adopt, install, logged
from support.client import NEWEST, Client, prepare

TALK = {
    "are the tests passing?": "answer-tests-unknown",
    "what did we do today": "answer-today-nothing",
    "hey there": "addressed-hello",
    "what's your name": "answer-name",
    "help me": "answer-help",
    "say thanks": "addressed-thanks",
    "not bad": "addressed-praise",
    "you're useless": "addressed-insult",
    "i'm so tired": "addressed-sad",
    "show me a joke": "addressed-joke",
    "what's the capital of Peru": "addressed-unknown",
    "gotta go": "addressed-bye",
}


def is_from(topic, said):
    lines = (re.escape(line) for _, line in content.phrasebook("en").phrases(topic))
    return any(re.fullmatch(re.sub(r"\\\{.*?\}", ".+", line), said) for line in lines)


def test_it_answers_in_the_client():
    adopt(
        "Quill", progress=Progress(xp=xp_for_level(4) - 37), hatched_at=clock.now() - 40 * clock.DAY
    )
    install()
    test = "from unittest import TestCase\nclass T(TestCase):\n  def test(self): assert 0\n"
    (prepare() / "test_it.py").write_text(test)
    answers = []
    with Client(NEWEST, "--allowedTools", "Bash", tui="fullscreen", size=(140, 50)) as client:

        def answer(typed):
            client.type(typed)
            answers.append(said := logged("addressed", len(answers) + 1)["said"])
            if typed.startswith("/"):
                client.wait(f"Quill: {said}")
            else:
                client.wait_for_remark(said)
            return said

        client.wait("Quill")
        for words, topic in TALK.items():
            assert is_from(topic, answer(f"/buddy {words}")), answers
        assert {"3", "37"} <= set(re.findall(r"\d+", answer("/buddy what level are you")))
        assert {"4", "37", "5"} == set(re.findall(r"\d+", answer("/buddy what's next")))
        assert "40 days" in answer("/buddy how old r u")
        client.type("/buddy pett")
        client.wait("did you mean pet?")
        assert client.api.requests == []

        client.type("RUN: python3 -B -m unittest")
        logged("tests-failed")
        client.wait("Tool finished.")
        assert is_from("answer-tests-failed", answer("/buddy hey, are the tests green?"))
        assert "one test run" in answer("/buddy what have we done today").lower()
        client.type("/clear")  # makes room for a whole bubble
        client.wait(lambda screen: "Tool finished." not in screen)
        assert is_from("answer-tests-failed", answer("Quill, did the tests pass?"))
        client.wait("Mock reply.")
        assert is_from("addressed", answer("Quill, fix the failing tests"))
