"""deltagrind.ini, and the commands that are suggested for it."""

import shutil

import pytest
from repository import COMPILE

BUILD_FILES = {
    "make": {"Makefile": "app: app.o work.o\n"},
    "meson": {"meson.build": "project('app', 'c')\nexecutable('app', 'app.c', 'work.c')\n"},
    "cmake": {"CMakeLists.txt": "cmake_minimum_required(VERSION 3.13)\nproject(app C)\nadd_executable(app app.c work.c)\n"},
}


@pytest.fixture
def version_1(cli, repo):
    repo.commands = []
    repo.write("inputs/one", "")
    text = (cli.root / "tests/fixtures/project/version-1.ini").read_text()
    repo.write("deltagrind.ini", text)
    return text


def test_version_1_is_read_whole(repo, version_1):
    shown = repo.run("project").stdout
    assert shown == version_1.split("\n", 1)[1].replace("inputs/;notes.txt;", "inputs;notes.txt")
    report = repo.json("compare", "--benchmark=parse", cwd=repo.path / "inputs")
    assert report["profiles"]["after"]["runs"] == 2 and "D1mr" in {event["name"] for event in report["events"]}
    assert "render" not in {row["name"] for row in report["functions"]}
    assert "parse, all of it" in repo.error("bisect", "HEAD")


def test_as_an_editor_saves_it(repo, version_1):
    clean = repo.run("project").stdout
    repo.write("deltagrind.ini", "\ufeff" + version_1.replace("=", " = ").replace("\n", " \r\n").replace("true", "True"))
    assert repo.run("project").stdout == clean


def test_saving_keeps_the_rest(repo, version_1):
    repo.run("project", "--save", "--benchmark=new", r"--run=grep '\d' x; true")
    saved = (repo.path / "deltagrind.ini").read_text()
    assert saved.startswith("# Every key") and "Inside=parse\n" in saved
    assert saved.endswith("[Benchmark new]\nRun=grep '\\d' x; true\n")
    assert "line break" in repo.error("project", "--save", "--build=a\nb")


@pytest.mark.parametrize("text, cause", [
    ("[Project]\nVersion=2\nNew=1\n", "newer Deltagrind"),
    ("[Project]\nBiuld=make\n", "“Biuld”"),
    ("[Benchmarks]\nRun=a\n", "[Benchmarks]"),
    ("[Benchmark a]\nInside=f\n", "Run="),
    ("[Benchmark a]\nRun=a\nCache=yes\n", "true or false"),
    ("[Benchmark a]\nRun=a\nRuns=0\n", "[1, 100]"),
    ("Build=make\n", "group"),
    ("[Project]\n".encode("utf-16"), "UTF-8"),
])
def test_mistakes_are_named(repo, text, cause):
    repo.write("deltagrind.ini", text)
    message = repo.error("compare")
    assert "deltagrind.ini: " in message and cause in message


def test_options_override_it(repo):
    repo.write("deltagrind.ini", f"[Project]\nBuild={COMPILE}\n[Benchmark]\nRun=false\n")
    repo.commands = []
    assert repo.json("compare", "--run=./app")["profiles"]["after"]["command"] == "./app"


@pytest.mark.parametrize("tool", BUILD_FILES)
def test_suggested_builds_work_twice_and_have_lines(repo, tool):
    if shutil.which(tool) is None:
        pytest.skip(f"{tool} is not installed")
    for name, text in BUILD_FILES[tool].items():
        repo.write(name, text)
    repo.commit_all("Add a build")
    repo.commands = []
    assert "suggests" in repo.error("compare")
    repo.run("project", "--save")
    repo.write("deltagrind.ini", (repo.path / "deltagrind.ini").read_text().replace("PROGRAM", "app"))
    repo.edit(parse=150000)
    done = repo.run("compare")
    assert "i < 150000" in done.stdout and "trying again" not in done.stderr
