"""What scripts can rely on: released options, fields and columns may gain company, but never go."""

import re
from pathlib import Path

import pytest

RELEASED = Path(__file__).resolve().parents[1] / "fixtures/released"
COMMANDS = ("diff", "show", "annotate", "history", "parts", "record", "compare", "bisect", "attempt", "project")
EXTRAS = ("--compute=delta", "--compute=ratio", "--compute=wdiff:1,2")
LOOP = """positions: instr line
events: Ir
ob=app
fl=app.c
fn=main
0x10 1 {own}
jcnd=1/2 0x10 1
0x10 1
cfn=ping
calls=1 0x20 2
0x10 1 9
fn=ping
0x20 2 5
cfn=pong
calls=2 0x30 3
0x20 2 6
fn=pong
0x30 3 4
cfn=ping
calls=1 0x20 2
0x30 3 2
"""


def released(name):
    return set((RELEASED / f"{name}.txt").read_text().splitlines())


def list_fields(value, path=""):
    """Each field that holds a value, with its type."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in list_fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in list_fields(item, f"{path}[]")}
    kind = {bool: "boolean", int: "number", float: "number", str: "string"}.get(type(value))
    return {f"{path} {kind}"} if kind else set()


@pytest.fixture
def runs(cli, pair, repo):
    """Per command, arguments that together bring out every field."""
    cli.write("app.c", "int main;\nint ping;\nint pong;\n")
    loops = [cli.write(f"loop-{own}", LOOP.format(own=own)) for own in (10, 20, 300, 320)]
    repeated = [*loops[:2], "--vs", *loops[2:]]
    inlined = [cli.profile("apart", {"tiny": (5, 100), "big": (1, 9)}), cli.profile("whole", {"big": (1, 9)}, own=100)]
    renamed = [cli.profile(name, {name: (50, 5000)}) for name in ("first", "second")]
    cut = cli.write("cut", "creator: callgrind-3.19.0\npid: 7\npart: 1\nthread: 1\nevents: Ir\nfn=main\n1 5\n")
    gates = ["--fail-above=9000%", "--fail-above=main:9000%"]
    repo.grow(3, {1: {"broken": True}, 3: {"parse": 150000}})
    project = ["-C", repo.path, *repo.commands]
    cache = cli.write("misses", LOOP.format(own="1 1 1 1 1").replace("Ir", "Ir I1mr Dr Dw D1mr"))
    tree = ["--tree=top-down", "--function=main"]
    return {
        "compare": [[*project, repo.first, "HEAD"]],
        "bisect": [[*project, repo.first]],
        "attempt": [project],
        "diff": [[*EXTRAS, *gates, *repeated], [*tree, cache, cache],
                 ["--normalise=2", *pair], inlined, inlined[::-1], [pair[0], cut]],
        "show": [[loops[0]], [*tree, cache], [cut]],
        "annotate": [["main", *loops[:2]], ["--machine-code", "main", *loops[:2]]],
        "history": [pair, renamed, [pair[0], cut], [*project, "--revisions=HEAD~"]],
        "parts": [[cut]],
    }


def find_options(cli):
    found = set()
    for command in COMMANDS:
        for short, long in re.findall(r"(?m)^  (?:(-.), )?(--[a-z-]+)", cli.text(command, "--help")):
            found |= {f"{command} {option}" for option in (short, long) if option}
    return found


def find_fields(cli, runs, environment):
    reports = [(command, cli.json(command, *args, env=environment)) for command in runs for args in runs[command]]
    return {f"{command} {field}" for command, report in reports for field in list_fields(report)}


def find_columns(cli, runs):
    headings = {name: cli.text(name, "--format=csv", *runs[name][0]).splitlines()[0] for name in ("diff", "show")}
    return {f"{command} {column}" for command, heading in headings.items() for column in heading.split(",")}


def test_options(cli):
    assert released("options") - find_options(cli) == set()


def test_json_fields(cli, runs, repo):
    assert released("json-fields") - find_fields(cli, runs, repo.environment) == set()


def test_csv_columns(cli, runs):
    assert released("csv-columns") - find_columns(cli, runs) == set()
