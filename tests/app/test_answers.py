import os
import re

import pytest

from rebuddy.app import answers, events
from rebuddy.app.model_voice import ModelVoice
from rebuddy.app.session import Session
from rebuddy.base import clock, paths
from rebuddy.behaviour import intents
from rebuddy.behaviour.window import Window
from rebuddy.cli.client.slash import run_slash_as_text
from rebuddy.cli.client.typed import command_line
from rebuddy.pet.event import Event, Kind
from rebuddy.pet.progress import MAX_LEVEL, Progress, xp_for_level
from rebuddy.store import content
from rebuddy.store.settings_writer import change_setting
from rebuddy.store.store import LogEntry, Store
from support.cli import adopt

NOW = 1_800_000_000_000
SHELL, HERE = Session(), Session("here", project="shop")
CARRIED = {
    "answer-tests-passed": "when", "answer-tests-failed": "when", "answer-today": "tally",
    "answer-tests-stale": "result when", "answer-level": "level xp", "answer-next": "next xp",
    "answer-level-top": "level", "answer-age": "age", "answer-waiting": "who",
    "answer-done": "who", "answer-context": "percent", "answer-name": "me",
}  # fmt: skip
each_language = pytest.mark.parametrize("code", content.language_codes())


def ask(text, session=SHELL):
    event = answers.addressed(text, is_prompt=False)
    with Store() as store:
        window = store.window(session.window or "*")
        event = answers.with_answer(store, store.active(), window, event, session, NOW)
    assert event.kind == Kind.ADDRESSED
    return event.topic, {**event.facts, **event.words}


def saw(pet, kind, minutes_ago, note=None, project="shop"):
    with Store(write=True) as store:
        store.append(pet.uid, LogEntry(NOW - minutes_ago * clock.MINUTE, kind, None, note, project))


def open_window(id, **state):
    state = {"host": "claude", "session": id, "pid": os.getpid(), "active_at": NOW} | state
    with Store(write=True) as store:
        store.save_window(id, Window(**state), NOW)


def slash(typed):
    return " ".join(run_slash_as_text("buddy", typed, "here").split())


def test_the_tests_are_those_of_this_project():
    pet = adopt()
    saw(pet, "tests-passed", 1, project="blog")
    assert ask("tests?", HERE) == ("answer-tests-unknown", {})
    saw(pet, "tests-passed", 90)
    saw(pet, "tests-failed", 5, "failures 3, tries 1")
    failed = ("answer-tests-failed", {"failures": 3, "when": "five minutes ago"})
    assert ask("tests?", HERE) == failed
    assert ask("tests?") == ("answer-tests-passed", {"when": "one minute ago in blog"})


@pytest.mark.parametrize(("minutes", "then"), [(600, "commit"), (5, "conflict"), (-60, "push")])
def test_an_old_or_overtaken_run_is_called_stale(minutes, then):
    pet = adopt()
    saw(pet, "tests-passed", minutes)
    saw(pet, then, 1)
    topic, facts = ask("tests?", HERE)
    assert (topic, facts["result"]) == ("answer-tests-stale", "green")


def test_a_run_that_another_pet_saw_counts():
    first, second = adopt("One"), adopt("Two", seed=1)
    saw(second, "tests-passed", 9)
    saw(first, "tests-failed", 2)
    assert ask("tests?", HERE)[0] == "answer-tests-failed"


@pytest.mark.parametrize(
    ("days_ago", "answer"),
    [
        (0, ("answer-today", {"tally": "two commits, one fix, four test runs, no push seen"})),
        (1, ("answer-today-nothing", {})),
    ],
)
def test_today_is_only_today(days_ago, answer):
    today = {"commit": 2, "recovered": 1, "tests-passed": 1, "tests-failed": 3}
    adopt(progress=Progress(day=clock.day_number(NOW) - days_ago, today=today))
    assert ask("what did we do today") == answer


def test_level_and_age():
    adopt(progress=Progress(xp=xp_for_level(4) - 7), hatched_at=NOW - 40 * clock.DAY)
    assert ask("what's next") == ("answer-next", {"level": 3, "next": 4, "xp": 7, "evolves": 5})
    assert ask("how old are you") == ("answer-age", {"age": "40 days"})
    change_setting("language", "japanese")
    assert ask("how old are you") == ("answer-age", {"age": "40日"})


def test_who_is_waiting_leaves_out_this_window_and_closed_ones(monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: NOW)  # a window dated ahead of the clock is reset
    adopt()
    open_window("here", project="shop", activity="waiting")
    open_window("gone", project="old", activity="waiting", is_closed=True)
    assert ask("who is waiting", HERE) == ("answer-waiting-nobody", {})
    open_window("done", project="docs", is_done=True)
    open_window("also done", project="docs", is_done=True)
    assert ask("who is waiting", HERE) == ("answer-done", {"who": "docs"})
    for since, project in enumerate(["api", "blog", "cli"]):
        open_window(project, project=project, activity="waiting", since=since)
    assert ask("who is waiting", HERE) == ("answer-waiting", {"who": "api, blog, 1 more"})


def test_the_context_is_this_windows_or_from_a_shell_the_latest_known():
    adopt()
    open_window("here")
    open_window("early", context=20, active_at=NOW - 9)
    open_window("late", context=61, active_at=NOW - 5)
    open_window("gone", context=99, is_closed=True)
    assert ask("context?", HERE) == ("answer-context-unknown", {})
    assert ask("context?") == ("answer-context", {"percent": 61})


@each_language
def test_every_factual_line_carries_its_answer_and_each_topic_has_several(code):
    book = content.phrasebook(code)
    topics = re.findall(r"(?m)^\[(a\S+)\]", content.read_data("languages/en/answers.txt"))
    assert [topic for topic in topics if len(book.phrases(topic)) < 4] == []
    uncued = {topic for topic in intents.CUED_TOPICS if not book.words(f"cues {topic}")}
    assert uncued <= {intents.UNKNOWN}
    jokes = [joke for conditions, joke in book.phrases("addressed-joke")]
    assert len(jokes) >= (40 if code == "en" else 15)
    for topic, facts in CARRIED.items():
        for _, line in book.phrases(topic):
            assert set(facts.split()) <= set(re.findall(r"\{(\w+)", line.lower())), line


@each_language
@pytest.mark.parametrize("level", [7, 400, MAX_LEVEL])
def test_it_answers_however_often_it_is_asked(code, level):
    adopt(progress=Progress(xp=xp_for_level(level), path="mender"))
    change_setting("language", code)
    for _ in range(12):
        assert str(level) in events.say("what level are you", SHELL)
        assert str(min(level + 1, MAX_LEVEL)) in events.say("what is next", SHELL)


def test_facts_stay_offline_with_the_model_voice():
    adopt()
    change_setting("voice", "model")
    for text, is_asked in (("how old are you", False), ("hello", True)):
        model = ModelVoice(text)
        events.say(text, Session("here", model=model))
        assert bool(model.request) == is_asked


def test_say_prints_the_answer_and_stores_no_words(rebuddy):
    adopt()
    events.handle([Event(Kind.TESTS_FAILED, {"failures": 2})], SHELL)
    said = rebuddy("say", "--json", "are the tests passing, hunter2").json["said"]
    assert "moments ago" in said
    assert re.fullmatch(r"Pip: .*Pip.*\n", rebuddy("say", "who are you").out)
    assert not any(b"hunter2" in path.read_bytes() for path in paths.home().glob("rebuddy.db*"))
    rebuddy("mute")
    assert "is muted" in rebuddy("say", "hi").out and "/buddy unmute" in slash("hi")
    assert rebuddy("say", "hi", "--json").json == {"said": None}


@pytest.mark.parametrize(
    "typed",
    ["hello", "what's up", "lol", "no", "help me", "look at you", "show me a joke", "who's \"Bob",
     "today was awful", "what level are you", "cars are fast", "テスト通った？", "shwo me a joke"],
)  # fmt: skip
def test_other_words_after_the_command_are_talk(typed):
    adopt()
    assert command_line(typed) == ["say", "--", typed]
    assert slash(typed).startswith("Pip: ")


@pytest.mark.parametrize(
    ("typed", "verb"),
    [("pett", "pet"), ("lsit", "list"), ("pte", "pet"), ("todya", "today"), ("hlep", "help"),
     ("swtich D'Arcy", "switch"), ("froge -s cat", "forge"), ("confg talk quiet", "config")],
)  # fmt: skip
def test_a_near_miss_gets_its_suggestion(typed, verb):
    assert f"did you mean {verb}?" in slash(typed)


@pytest.mark.parametrize(
    ("typed", "args"),
    [
        ("", []),
        ("pet the duck", ["pet"]),
        ("show me your card", ["show"]),
        ("show Pip", ["show", "Pip"]),
        ("mute it", ["mute"]),
        ("unmute her", ["unmute"]),
        ("help today", ["help", "today"]),
        ("wiki me", ["wiki", "me"]),
        ("find me a shiny cat", ["find", "me a shiny cat"]),
        ("forge me a dragon", ["forge", "me", "a", "dragon"]),
        ("look cat", ["look", "cat"]),
        ("switch D'Arcy", ["switch", "D'Arcy"]),
        ("forge --name 'Sir Pip' -s \"cat\"", ["forge", "--name", "Sir Pip", "-s", "cat"]),
        ("say it's Bob's", ["say", "it's Bob's"]),
        ("say it's me --json", ["say", "it's", "me", "--json"]),
    ],
)
def test_commands_stay_commands(typed, args):
    assert command_line(typed) == args


def test_say_alone_and_an_open_quotation_get_a_remedy():
    assert "add some words" in slash("say")
    assert "close it" in slash('switch "Pip')
