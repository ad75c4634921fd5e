"""Runs the command line in a folder of the test's own, on profiles that the test writes."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from repository import Repository

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("DELTAGRIND_CLI", str(ROOT / "build/src/cli/deltagrind-cli"))
ENVIRONMENT = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}


class Cli:
    program = PROGRAM
    root = ROOT

    def __init__(self, folder):
        self.folder = folder

    def run(self, *args, status=0, **options):
        options = {"stdout": subprocess.PIPE, "env": ENVIRONMENT, "cwd": self.folder} | options
        done = subprocess.run(
            [PROGRAM, *map(str, args)], stderr=subprocess.PIPE, encoding="utf-8", timeout=300, **options
        )
        assert done.returncode == status, done.stderr
        return done

    def text(self, *args, **options):
        return self.run(*args, **options).stdout

    def json(self, command, *args, **options):
        return json.loads(self.text(command, "--format=json", *args, **options))

    def error(self, *args, **options):
        """The one line of an error, after which nothing was reported."""
        done = self.run(*args, status=2, **options)
        assert not done.stdout and done.stderr.count("\n") == 1, done
        return done.stderr

    def tool(self, *command):
        """The output of another program, which must have no complaint."""
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", env=ENVIRONMENT)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def write(self, name, text):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    def profile(self, name, callees, own=10):
        """main costs `own`, and calls each of {name: (count, cost)}."""
        lines = ["# callgrind format", "version: 1", "creator: callgrind-3.19.0", "cmd: app"]
        lines += ["events: Ir", "ob=app", "fl=app.c", "fn=main", f"1 {own}"]
        for index, (callee, (count, cost)) in enumerate(callees.items(), 1):
            lines += [f"cfn=({index}) {callee}", f"calls={count} {index}0", f"2 {cost}"]
        for index, (_, cost) in enumerate(callees.values(), 1):
            lines += [f"fn=({index})", f"{index}0 {cost}"]
        total = own + sum(cost for _, cost in callees.values())
        return self.write(name, "\n".join(lines) + f"\ntotals: {total}\n")


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path)


@pytest.fixture
def repo(cli):
    return Repository(cli)


@pytest.fixture
def pair(cli):
    """1,000 against 1,100: parse grows, sort shrinks, old goes and fresh comes."""
    before = {"parse": (2, 300), "sort": (5, 600), "steady": (1, 50), "old": (7, 40)}
    after = {"parse": (2, 510), "sort": (3, 500), "steady": (1, 50), "fresh": (90, 30)}
    return cli.profile("before", before), cli.profile("after", after)


@pytest.fixture(scope="session")
def recorded(tmp_path_factory):
    """recorded(tool) gives two real profiles of builds in the folders v1 and v2."""
    folder = tmp_path_factory.mktemp("recorded")
    for version in (1, 2):
        source = folder / f"v{version}/words.c"
        source.parent.mkdir()
        source.write_bytes((ROOT / "tests/fixtures/export/words.c").read_bytes())
        build = ["cc", "-gdwarf-4", "-O1", "-fno-inline", f"-DVERSION={version}", source, "-o", "words"]
        subprocess.run(build, cwd=source.parent, check=True)

    def record(tool):
        paths = [folder / f"v{version}/{tool}.out" for version in (1, 2)]
        for path in paths:
            if not path.exists():
                command = ["valgrind", f"--tool={tool}", "--cache-sim=yes", f"--{tool}-out-file={path}"]
                subprocess.run([*command, "./words"], cwd=path.parent, check=True, capture_output=True)
        return paths

    return record
