"""The man pages and the bash completion agree with --help."""

import os
import re
from pathlib import Path

import pytest

OPTION = re.compile(r"--[a-z][a-z-]+")
COMPLETE = """
source /usr/share/bash-completion/bash_completion
source "$1"
compopt() { :; }
COMP_LINE=$2 COMP_POINT=${#2}
read -ra COMP_WORDS <<<"${2//=/ = }"
[[ $2 == *' ' ]] && COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_deltagrind "${COMP_WORDS[0]}"
printf '%s\\n' "${COMPREPLY[@]}"
"""


def options_in_help(text):
    return set(re.findall(r"(?m)^  (?:-., )?(--[a-z-]+)", text))


def options_in_manual(cli, name):
    path = cli.root / f"data/man/{name}.1"
    cli.tool("groff", "-man", "-ww", "-z", path)
    tags = re.findall(r"(?m)^\.TP\n(.*)", path.read_text())
    return set(OPTION.findall(" ".join(tags).replace("\\-", "-")))


def commands(cli):
    return re.findall(r"(?m)^  ([a-z]+)  ", cli.text("--help"))


def complete(cli, line):
    script = cli.root / "data/completion/deltagrind.bash"
    return sorted(cli.tool("bash", "-c", COMPLETE, "bash", script, line).split())


def test_manual_of_the_command_line(cli):
    offered = options_in_help(cli.text("--help") + "".join(cli.text(command, "--help") for command in commands(cli)))
    assert options_in_manual(cli, "deltagrind-cli") == offered
    synopsis = re.findall(r"(?m)^\\fBdeltagrind\\-cli (\w+)", (cli.root / "data/man/deltagrind-cli.1").read_text())
    assert set(synopsis) == set(commands(cli))


def test_manual_and_completion_of_the_window(cli):
    program = os.environ.get("DELTAGRIND", Path(cli.program).parents[1] / "app/deltagrind")
    if not os.path.exists(program):
        pytest.skip("the window was not built")
    offered = options_in_help(cli.tool(program, "--help"))
    assert options_in_manual(cli, "deltagrind") == offered
    assert [word.rstrip("=") for word in complete(cli, f"{program} --")] == sorted(offered)


def test_completes_commands_and_options(cli):
    assert complete(cli, f"{cli.program} ") == sorted(commands(cli))
    for command in commands(cli):
        completed = {word.rstrip("=") for word in complete(cli, f"{cli.program} {command} --")}
        assert completed == options_in_help(cli.text(command, "--help")) | {"--help"}


@pytest.mark.parametrize(
    "typed, expected",
    [("diff --format=c", "cachegrind callgrind csv"), ("parts --format=", "json text"), ("diff --view=", "flame graph treemap"),
     ("diff --match e", "exact"), ("diff bef", "before"), ("diff -o af", "after"), ("diff --sum af", "after"), ("diff --event=", "")],
)
def test_completes_values_and_files(cli, pair, typed, expected):
    assert complete(cli, f"{cli.program} {typed}") == expected.split()


def test_completes_revisions(cli, repo):
    repo.git("tag", "v1.0")
    repo.git("tag", "v$(date)")
    cli.folder = repo.path
    assert complete(cli, f"{cli.program} bisect v") == ["v1.0", r"v\$\(date\)"]
    assert complete(cli, f"{cli.program} history --revisions=v1.0..m") == ["v1.0..main"]


@pytest.mark.parametrize("option", ["--color", "--sort", "--compute", "--normalise"])
def test_completed_values_are_accepted(cli, pair, option):
    values = complete(cli, f"{cli.program} diff {option}=")
    assert len(values) >= 3
    for value in values:
        cli.run("diff", f"{option}={value}" + {"wdiff:": "1,2", "per-call:": "sort"}.get(value, ""), *pair)
