"""A real git repository with a small C program, whose cost each commit can set."""

import hashlib
import os
import subprocess
from pathlib import Path

APP = """void parse (void);
void render (void);

int
main (void)
{
  parse ();
  render ();
  return 0;
}
"""
WORK = """static volatile long sink;

void
parse (void)
{{
  for (long i = 0; i < {parse}; i++)
    sink += i;
}}

void
render (void)
{{
  for (long i = 0; i < {render}; i++)
    sink ^= i;
}}
"""
PARSE_LINE = 6
COMPILE = "cc -gdwarf-4 -O1 -fno-inline app.c work.c -o app"


class Repository:
    def __init__(self, cli, name="my project"):
        self.cli = cli
        self.path = cli.folder / name
        self.cache = cli.folder / "cache"
        self.log = cli.folder / "builds"
        self.environment = os.environ | {
            "LC_ALL": "C.UTF-8", "LANGUAGE": "", "XDG_CACHE_HOME": str(self.cache),
            "GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_SYSTEM": "/dev/null",
        }
        self.commands = [f"--build=echo >>'{self.log}' && {COMPILE}", "--run=./app"]
        self.path.mkdir()
        self.git("init", "-b", "main")
        self.write("app.c", APP)
        self.costs = {"parse": 100000, "render": 100000}
        self.first = self.commit("Start")

    def git(self, *args):
        options = ["-c", "user.name=Test", "-c", "user.email=", "-c", "protocol.file.allow=always"]
        done = subprocess.run(
            ["git", *options, *map(str, args)], cwd=self.path, env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def edit(self, broken=False, **costs):
        self.costs |= costs
        self.write("work.c", WORK.format(**self.costs) + ("not C\n" if broken else ""))

    def commit(self, subject, **changes):
        self.edit(**changes)
        self.write("notes.txt", subject)
        return self.commit_all(subject)

    def commit_all(self, subject):
        self.git("add", "-A")
        self.git("commit", "-m", subject)
        return self.git("rev-parse", "HEAD")

    def grow(self, n_commits, changes):
        """`changes` has the arguments of commit() for some of the numbers, which count from 1."""
        return [self.first] + [self.commit(f"Commit {n}", **changes.get(n, {})) for n in range(1, n_commits + 1)]

    def options(self, **others):
        return {"cwd": self.path, "env": self.environment} | others

    def run(self, command, *args, **options):
        return self.cli.run(command, *self.commands, *args, **self.options(**options))

    def json(self, command, *args, **options):
        return self.cli.json(command, *self.commands, *args, **self.options(**options))

    def error(self, command, *args, **options):
        return self.cli.error(command, "--quiet", *self.commands, *args, **self.options(**options))

    def start(self, command, *args):
        return subprocess.Popen(
            [self.cli.program, command, *self.commands, *args],
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **self.options()
        )

    def count_builds(self):
        return len(self.log.read_text()) if self.log.exists() else 0

    def fingerprint(self):
        """Of every file of the checkout and of its repository."""
        files = (path for path in Path(self.path).rglob("*") if path.is_file())
        return {path: hashlib.sha1(path.read_bytes()).digest() for path in files}
