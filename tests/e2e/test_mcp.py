import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from rebuddy.store import database
from support import client, npm
from support.cli import ARGV, adopt, spawn
from support.mock_api import MockApi

SCHEMA_BYTES = 900
COMMAND = [*ARGV, "mcp"]


def session(script, mode="auto"):
    """Run `script(call, sdk)` against a real server; `call` gives (is_error, text)."""

    async def run():
        server = StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], env=dict(os.environ))
        async with Client(server, mode=mode) as sdk:

            async def call(tool, **arguments):
                result = await sdk.call_tool(tool, arguments)
                return result.is_error, result.content[0].text

            await script(call, sdk)

    asyncio.run(run())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_tools_act_on_the_same_pets_as_the_commands(rebuddy, mode):
    adopt("Ember", seed=130412512)
    adopt("Pip")
    answers = []

    async def script(call, sdk):
        assert not sdk.instructions
        tools = (await sdk.list_tools()).tools
        assert [tool.name for tool in tools] == ["show", "pet", "say", "rename", "switch"]
        answers.append(await call("show"))
        answers.append(await call("switch", name="ember"))
        answers.append(await call("rename", name="小龙\x1b[2J"))
        answers.append(await call("pet"))
        answers.append(await call("say", text="hello, hunter2"))

    session(script, mode)
    assert not any(is_error for is_error, _ in answers)
    card, _, _, petted, answered = (text for _, text in answers)
    assert "MUSHROOM" in card
    assert "Collection: Ember (legendary" in card
    assert rebuddy("show", "--json").json["name"] == "小龙"
    said = {entry["kind"]: entry["said"] for entry in rebuddy("log", "--json").json}
    assert petted.endswith(said["petted"])
    assert answered.endswith(said["addressed"])
    assert b"hunter2" not in Path(database.store_path()).read_bytes()


def test_a_fault_is_a_tool_error_of_one_sentence_and_the_server_goes_on(rebuddy):
    async def script(call, _sdk):
        async def refusal(tool, **arguments):
            is_error, text = await call(tool, **arguments)
            assert is_error and "\n" not in text and ". " not in text
            return text

        assert "no pet yet" in await refusal("pet")
        adopt()
        assert "did you mean Pip?" in await refusal("switch", name="Pipp")
        assert "1 to 64 characters" in await refusal("rename", name=" ")
        assert "'name' as text" in await refusal("rename", name=7)
        assert "'text' as text" in await refusal("say")
        assert "Unknown tool" in await refusal("feed")
        rebuddy("mute")
        rebuddy("config", "ascii", "on")
        is_error, text = await call("pet")
        assert not is_error and text.isascii() and "keeps quiet" in text

    session(script)


def test_it_ends_with_its_input_and_prints_nothing_of_its_own():
    assert spawn("mcp") == (0, "", "")


def test_without_the_extra_it_says_how_to_add_it(rebuddy, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    monkeypatch.delitem(sys.modules, "rebuddy.mcp.server", raising=False)
    assert '".[mcp]"' in rebuddy("mcp").refusal


def test_claude_code_calls_a_tool_and_sends_the_model_a_small_schema(rebuddy):
    adopt()
    project, claude = client.prepare(), npm.claude(client.NEWEST)
    with MockApi() as api:

        def run(*args):
            # Left to itself, the client sends only the names until the model asks for a schema.
            env = os.environ | api.env | {"ENABLE_TOOL_SEARCH": "false"}
            env["CLAUDE_CODE_MCP_STARTUP_WAIT_MS"] = "60000"  # on a busy machine we start slowly
            options = {"stdin": subprocess.DEVNULL, "capture_output": True, "timeout": 180}
            subprocess.run([claude, *args], env=env, cwd=project, check=True, **options)

        run("mcp", "add", "--scope", "user", "rebuddy", "--", *COMMAND)
        run("-p", 'TOOL: mcp__rebuddy__rename {"name": "Moss"}', "--allowedTools", "mcp__rebuddy")

    last = api.requests[-1]
    ours = [tool for tool in last["tools"] if "rebuddy" in tool["name"]]
    assert len(ours) == 5
    assert len(json.dumps(ours, separators=(",", ":"))) < SCHEMA_BYTES
    assert "is now called Moss" in json.dumps(last["messages"])
    assert rebuddy("show", "--json").json["name"] == "Moss"
