"""Builds the programs in programs/ with real compilers, and profiles them with Valgrind."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
PROGRAM = os.environ.get("DELTAGRIND_CLI", str(HERE.parents[1] / "build/src/cli/deltagrind-cli"))
ENVIRONMENT = {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}
SIDES = ("before", "after")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


class Report:
    """The JSON of one comparison. Making one also checks that it mirrors."""

    def __init__(self, before, after, *options):
        self.json, mirror = (
            json.loads(run(PROGRAM, "diff", "--format=json", *options, *files, env=os.environ | ENVIRONMENT))
            for files in ((before, after), (after, before))
        )
        self.rows = self.json["functions"]
        self.findings = self.json["findings"]
        self.net = self.json["total"]["delta"]
        assert list_rows(self.json, SIDES) == list_rows(mirror, SIDES[::-1])
        assert [-f["delta"] for f in mirror["findings"]] == pytest.approx([f["delta"] for f in self.findings], abs=1)

    def row(self, name):
        (row,) = (row for row in self.rows if row["name"] == name)
        return row

    def cause(self, index=0):
        return self.rows[self.findings[index]["function"]]

    def share(self, index=0):
        return self.findings[index]["delta"] / self.net

    def pairs(self, pattern):
        """The main names of the rows whose name in Before matches."""
        return {
            (names(row, "before")[0], (names(row, "after") or [None])[0])
            for row in self.rows
            if any(re.search(pattern, name) for name in names(row, "before"))
        }


def names(row, side):
    return sorted(symbol["name"] for symbol in row[side]["symbols"]) if row[side] else []


def list_rows(report, sides):
    return sorted(([names(row, side) for side in sides], row["status"] == "inlined") for row in report["functions"])


class Build:
    def __init__(self, folder, command):
        self.folder = folder
        self.binary = folder / f"app-{folder.name}"
        self.profiles = {}
        run(*command, "-gdwarf-4", "-o", self.binary, cwd=HERE / "programs")

    def profile(self, *arguments, stripped=False, tool="callgrind", **environment):
        key = repr((arguments, stripped, tool, environment))
        if key not in self.profiles:
            binary = self.binary.with_suffix(".stripped") if stripped else self.binary
            if stripped:
                run("strip", "-o", binary, self.binary)
            out = self.profiles[key] = self.folder / f"{tool}.out.{len(self.profiles)}x"
            command = ["valgrind", f"--tool={tool}", f"--{tool}-out-file={out}", binary, *arguments]
            run(*command, env=ENVIRONMENT | environment)
        return self.profiles[key]

    def functions(self):
        """The symbol table, by the names that Callgrind gives to stripped functions."""
        lines = (line.split(" ", 2) for line in run("nm", "-C", "--defined-only", self.binary).splitlines())
        return {f"0x{address}": re.sub(r" ?(\[clone )?\..*", "", name) for address, kind, name in lines if kind in "tTW"}


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """build("gcc -O2 routes.c") builds each command once, in a folder of its own."""
    builds = {}

    def make(command):
        if command not in builds:
            builds[command] = Build(tmp_path_factory.mktemp("build"), command.split())
        return builds[command]

    return make


@pytest.fixture
def compare():
    return Report
