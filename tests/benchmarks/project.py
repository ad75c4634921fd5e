"""Times Deltagrind's own work in `compare` on a repository of 10,000 files.

    project.py PROGRAM

It is the time of the command, less that of the builds and of Valgrind, which log their own.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

N_FILES = 10000
APP = "int main (void) {{ for (volatile int i = 0; i < {turns}; i++); }}\n"
TIMED = """#!/bin/bash
LC_NUMERIC=C TIMEFORMAT='%R %U %S'
{{ time {program} "$@" 2>&3; }} 3>&2 2>>{log}
"""


def git(*args):
    settings = ["-c", "user.name=Test", "-c", "user.email=", "-c", "gc.auto=0"]
    subprocess.run(["git", *settings, *args], check=True, capture_output=True)


def make_repository():
    for i in range(N_FILES):
        path = Path(f"src/{i // 100}/file{i}.c")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"int value_{i}_{line} = {line};\n" for line in range(200)))
    Path("app.c").write_text(APP.format(turns=100000))
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    git("gc")


def measure(title, log, *args):
    log.write_text("")
    command = [program, "compare", "--quiet", "--build=cc -g app.c -o app", "--run=./app", *args]
    start = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    _, _, user, system, elapsed = (after - before for before, after in zip(start, os.times()))
    others = [[float(word) for word in line.split()] for line in log.read_text().splitlines()]
    elapsed -= sum(times[0] for times in others)
    busy = user + system - sum(times[1] + times[2] for times in others)
    print(f"{title:36} {elapsed:5.2f} s, {busy:5.2f} s of processor time")


program = os.path.abspath(sys.argv[1])
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    for child in ("bin", "repository"):
        (folder / child).mkdir()
    for tool in ("cc", "valgrind"):
        (folder / "bin" / tool).write_text(TIMED.format(program=shutil.which(tool), log=folder / "log"))
        (folder / "bin" / tool).chmod(0o755)
    os.environ |= {"XDG_CACHE_HOME": str(folder / "cache"), "PATH": f"{folder}/bin:{os.environ['PATH']}"}
    os.chdir(folder / "repository")
    make_repository()
    for turns, title, options in [
        (200000, "first, which fills the scratch clone", []),
        (300000, "after an edit", []),
        (300000, "repeated", []),
        (400000, "after an edit, with --keep", ["--keep=src/7"]),
    ]:
        Path("app.c").write_text(APP.format(turns=turns))
        measure(title, folder / "log", *options)
