"""rebuddy as it is installed elsewhere: from a wheel, and in a fresh clone."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from rebuddy.search import kernel
from support import npm
from support.cli import write_config
from support.client import Client
from support.old_release import PROGRAMS, uv

SHIPPED = ("src", "builder", "pyproject.toml", "setup.py", "MANIFEST.in", "README.md", "LICENSE")
BUILT = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "*.egg-info")
# Python 3.15 sets this, and setuptools then puts it into the name of a stable-ABI module.
AS_ON_3_15 = "import sysconfig; sysconfig.get_config_vars()['SOABI_PLATFORM'] = 'x86_64-linux-gnu'"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs sh, or a compiler that reads CC")


def copy_checkout(folder):
    for name in (*SHIPPED, "scripts"):
        if (npm.ROOT / name).is_dir():
            shutil.copytree(npm.ROOT / name, folder / name, ignore=BUILT)
        else:
            shutil.copy(npm.ROOT / name, folder)
    return folder


def build(folder, **env):
    """A wheel, made by way of the sdist from a copy of the checkout."""
    copy_checkout(folder)
    uv("build", "--python", sys.executable, folder, **env)
    return next(folder.glob("dist/*.whl"))


def install(wheel, venv):
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, wheel)
    command = venv / PROGRAMS / "rebuddy"
    return lambda *args: subprocess.run([command, *args], capture_output=True, encoding="utf-8")


def test_the_pet_outlasts_the_clone_and_the_environment_that_installed_it(tmp_path, home):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(AS_ON_3_15)
    wheel = build(tmp_path, PYTHONPATH=str(tmp_path / "site"))
    source = npm.ROOT / "src"
    files = {p.relative_to(source).as_posix() for p in source.glob("rebuddy/**/*") if p.is_file()}
    wanted = {
        name for name in files if Path(name).suffix not in (".pyc", ".so", ".pyd", ".c", ".h")
    }
    wanted.add("rebuddy/search/_kernel" + (".pyd" if os.name == "nt" else ".abi3.so"))
    assert "cp311-abi3" in wheel.name and wanted - set(zipfile.ZipFile(wheel).namelist()) == set()
    with tarfile.open(next(tmp_path.glob("dist/*.tar.gz"))) as sdist:
        packed = {name.partition("/")[2] for name in sdist.getnames()}
    c_files = [*tmp_path.glob("src/**/*.[ch]"), *tmp_path.glob("builder/**/*.h")]
    assert {path.relative_to(tmp_path).as_posix() for path in c_files} <= packed

    rebuddy = install(wheel, tmp_path / "venv")
    write_config()
    assert "C kernel (" in rebuddy("doctor").stdout
    assert rebuddy("--yes").returncode == 0
    shutil.rmtree(tmp_path)
    with Client(tui="fullscreen", size=(100, 50)) as client:
        (home / "project/json.py").write_text("raise SystemExit")
        client.wait("Scatter")
        client.type("/rebuddy forge -s owl --name 小鸭")
        client.wait(lambda screen: "OWL" in screen and screen.endswith("小鸭"))
        client.type("/rebuddy card --out pet.png")
        client.wait("in a shell")


@posix_only
def test_where_no_compiler_can_be_had_it_installs_searches_and_says_so(tmp_path):
    (bar := tmp_path / "constraints.txt").write_text("ziglang<0")
    wheel = build(tmp_path, CC="false", UV_CONSTRAINT=str(bar), UV_BUILD_CONSTRAINT=str(bar))
    rebuddy = install(wheel, tmp_path / "venv")
    assert "while online" in rebuddy("doctor").stdout
    forged = rebuddy("forge", "-s", "cat", "-r", "rare", "--json")
    assert json.loads(forged.stdout)["pet"]["species"] == "cat" and "C kernel" in forged.stderr


@pytest.fixture
def clone(tmp_path):
    return copy_checkout(tmp_path / "Zoë's pets")


@pytest.fixture
def tools(home, monkeypatch):
    """The only folder on PATH. As on a Mac, python3 is too old and cc compiles nothing."""
    folder = home / "bin"
    folder.mkdir()
    (folder / "dirname").symlink_to(npm.program("dirname"))
    (folder / "python3.11").symlink_to(sys.executable)
    write_program(folder / "python3", '[ "$1" = -V ] && echo Python 3.9.6')
    for name in "cc", "gcc", "clang":
        write_program(folder / name, "exit 1")
    monkeypatch.setenv("PATH", str(folder))
    return folder


def write_program(path, lines):
    path.write_text(f"#!/bin/sh\n{lines}\n")
    path.chmod(0o755)


def script(clone, name, *args, env=None):
    argv = [clone / "scripts" / name, *args]
    return subprocess.run(argv, env=env, capture_output=True, encoding="utf-8")


@posix_only
def test_a_clone_without_a_compiler_gets_the_kernel(clone, tools, rebuddy):
    (tools / "uv").symlink_to(find_uv_bin())
    set_up = script(clone, "setup", env=npm.MACHINE_ENV | {"PATH": str(tools), "CC": "cc"})
    assert set_up.returncode == 0 and "\r" not in set_up.stderr, set_up.stderr
    assert not list(clone.glob("**/ziglang*"))

    doctor = script(clone, "run", "doctor")
    assert kernel.is_compiled() and kernel.describe() in doctor.stdout and doctor.stderr == ""
    wish = "find", "-r", "legendary", "--json"
    assert json.loads(script(clone, "run", *wish).stdout) == json.loads(rebuddy(*wish).out)


@posix_only
def test_an_old_python_gets_one_sentence(clone, tools):
    (tools / "python3.11").unlink()
    run = script(clone, "run")
    assert run.returncode == 1 and run.stderr.count("\n") == 1
    assert "3.11 or later, and found Python 3.9.6" in run.stderr


@posix_only
@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_no_network_gets_one_sentence(clone, tools, installer):
    if installer == "uv":
        (tools / "uv").symlink_to(find_uv_bin())
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{closed.getsockname()[1]}"
        env = {"PIP_INDEX_URL": index, "PIP_CONFIG_FILE": os.devnull, "PIP_RETRIES": "1"}
        env |= {"UV_DEFAULT_INDEX": index, "UV_NO_CONFIG": "1", "UV_HTTP_RETRIES": "0"}
        run = script(clone, "run", env=os.environ | env)
    assert run.returncode == 1 and "connect to the network" in run.stderr.splitlines()[-1]


@posix_only
def test_after_ctrl_c_it_starts_afresh_and_then_only_when_the_kernel_changes(clone, tools):
    write_program(tools / "uv", ": > .venv/lib/half; kill -INT 0")
    stopped = subprocess.run(
        [clone / "scripts/run"],
        capture_output=True,
        start_new_session=True,  # so that the signal reaches only this run
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert stopped.returncode and stopped.stderr.endswith(b"Stopped; run this again to set up.\n")
    assert (clone / ".venv/lib/half").exists()

    write_program(tools / "uv", "echo ran >> runs")
    assert script(clone, "setup").returncode == 0 and not (clone / ".venv/lib/half").exists()
    assert script(clone, "setup").stderr == ""
    (clone / "src/rebuddy/search/new.h").write_text("/* changed */")
    assert script(clone, "setup").returncode == 0
    assert (clone / "runs").read_text() == "ran\nran\n"
