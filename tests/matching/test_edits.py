"""From two versions of a real program to the guilty edit and its commit."""

import json
import os
import shutil
import subprocess

import pytest
from conftest import ENVIRONMENT, PROGRAM, run

HEADER = """\
#define SLOTS 512
#define MIX(h) ((h) * 2654435761u >> 7)
#define SPREAD(h) \\
  MIX(h)
"""
SOURCE = """\
#include <string.h>
#include "table.h"

static int keys[SLOTS];

/* Spreads the keys over the slots. */
__attribute__((noinline)) static unsigned hash(int key)
{
  unsigned h = (unsigned) key;

  return SPREAD(h);
}

static inline int is_free(int slot)
{
  return keys[slot] == 0;
}

__attribute__((noinline)) static int insert(int key)
{
  int slot = hash(key) % SLOTS;

  while (!is_free(slot))
    slot = (slot + 1) % SLOTS;
  keys[slot] = key;
  return slot;
}

__attribute__((noinline)) static int sum(int n)
{
  volatile int total = 0;

  for (int i = 0; i < n; i++)
    total += i;
  return total + (n == sizeof "none");
}

__attribute__((noinline)) static void fill(int rounds)
{
  memset(keys, 0, sizeof keys);

  for (int key = 1; key <= 256; key++)
    insert(key * 1024);
  sum(rounds + 100);
}

int main(int argc, char **argv)
{
  for (int i = 0; i < 20; i++)
    fill(argc);

  sum(argc * 20000);
  return argv == 0;
}
"""
SLOW_CHECK = ("  return keys[slot] == 0;", '  for (volatile int i = 0; i < 9; i++) /* `x` <b> \x1b[2J */;\n  return keys[slot] == 0;')
LICENCE = ("#include <string.h>", "/* A licence,\n   of three\n   lines. */\n#include <string.h>")


class Project:
    """A git checkout in which each version is built and profiled."""

    def __init__(self, folder):
        self.folder = folder / "checkout"
        self.folder.mkdir()
        (self.folder / "table.c").write_text(SOURCE)
        (self.folder / "table.h").write_text(HEADER)
        self.git("init", "-q")
        self.first = self.commit("Start")
        self.before = self.profile("before")

    def git(self, *arguments):
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
        return run("git", *identity, *arguments, cwd=self.folder, env=ENVIRONMENT).strip()

    def edit(self, old, new, file="table.c"):
        text = (self.folder / file).read_text()
        assert text.count(old) == 1
        (self.folder / file).write_text(text.replace(old, new))

    def commit(self, subject):
        self.git("add", ".")
        self.git("commit", "-qm", subject)
        return self.git("rev-parse", "HEAD")

    def profile(self, name, *arguments):
        binary, out = self.folder.parent / "app", self.folder.parent / f"{name}.out"
        run("gcc", "-O1", "-gdwarf-4", "-o", binary, "table.c", cwd=self.folder)
        run("valgrind", "--tool=callgrind", f"--callgrind-out-file={out}", binary, *arguments, env=ENVIRONMENT)
        return out

    def diff(self, *arguments, **environment):
        return run(PROGRAM, "diff", *arguments, cwd=self.folder, env=os.environ | ENVIRONMENT | environment)

    def report(self, *arguments, **environment):
        return json.loads(self.diff("--format=json", *arguments, **environment))

    def first_location(self, *arguments):
        """Of the working tree against the first commit."""
        report = self.report(f"--revision-before={self.first}", self.before, self.profile("after", *arguments))
        return report["findings"][0], report["findings"][0]["location"]

    def line(self, location):
        return (self.folder / location["file"]).read_text().splitlines()[location["line"] - 1]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_an_inlined_edit_among_others_and_its_commit(project):
    project.edit(*LICENCE)
    project.commit("Add a licence")
    project.edit(*SLOW_CHECK)
    guilty = project.commit("Check <twice>")
    project.edit("  keys[slot] = key;\n  return slot;", "  keys[slot] = key;\n  return slot + 1;")
    last = project.commit("Count from one")
    files = project.before, project.profile("after")
    revisions = f"--revision-before={project.first}", f"--revision-after={last}"

    (finding,) = project.report(*revisions, *files)["findings"]
    location = finding["location"]
    assert (location["name"], location["edited"], location["commit"]) == ("is_free", True, guilty)
    assert "volatile" in project.line(location) and location["side"] == "after"
    assert "Through inlining, the cost lands in insert:" in finding["text"]
    assert sum(fact["delta"] for fact in finding["facts"]) == finding["delta"]
    (added,) = (line for line in location["hunk"] if line["before"] is None)
    assert added["delta"] == pytest.approx(finding["delta"], rel=0.1)

    text = project.diff(*revisions, *files)
    assert f"\n    table.c:{location['line']}: an edit that holds the change, last changed in commit {guilty[:8]}" in text
    assert "for (volatile" in text and "\x1b" not in text
    html = run("cmark-gfm", "--unsafe", input=project.diff("--format=markdown", *revisions, *files))
    assert 'class="language-diff"' in html and "&lt;b&gt;" in html and "Check &lt;twice&gt;" in html

    # Seen from the other side, the same commit took the line away.
    swapped = f"--revision-before={last}", f"--revision-after={project.first}"
    back = project.report(*swapped, *reversed(files))["findings"][0]["location"]
    assert (back["name"], back["side"], back["commit"]) == ("is_free", "before", guilty)

    plain = project.report(*(shutil.copy(file, file.with_suffix(".copy")) for file in files))["findings"][0]["location"]
    assert (plain["line"], plain["edited"], plain["commit"]) == (location["line"], None, None)

    project.diff(*revisions, *files, "-o", "../saved.callgrind")
    shutil.rmtree(project.folder / ".git")
    assert project.report("../saved.callgrind")["findings"] == [finding]


def test_a_removed_line_has_the_commit_that_removed_it(project):
    project.edit("  sum(argc * 20000);\n", "")
    guilty = project.commit("Drop the sum")
    project.edit(*LICENCE)
    project.commit("Add a licence")
    _, location = project.first_location()
    assert (location["name"], location["side"], location["commit"]) == ("main", "before", guilty)


def test_a_macro_in_a_header_that_no_profile_names(project):
    project.edit("((h) * 2654435761u >> 7)", "({ for (volatile int i = 0; i < 9; i++); (h) * 2654435761u >> 7; })", "table.h")
    finding, location = project.first_location()
    assert (location["name"], location["line"], location["commit"]) == ("MIX", 2, None)
    assert location["file"].endswith("/table.h") and "where it is used, in hash:" in finding["text"]


def test_a_callee_whose_result_makes_its_caller_work_harder(project):
    project.edit("return SPREAD(h);", "return h;")
    finding, location = project.first_location()
    assert location["name"] == "hash" and "its unedited caller insert:" in finding["text"]
    assert "the likeliest edit that ran" in finding["text"]


def test_a_caller_that_passes_more_outweighs_an_edit_that_shows_nothing(project):
    project.edit("sum(rounds + 100)", "sum(rounds + 9000)")
    project.edit("volatile int total = 0;", "volatile int total = 1;")
    finding, location = project.first_location()
    assert location["name"] == "fill" and "9000" in project.line(location)
    assert "below it, in sum:" in finding["text"]


def test_an_edited_line_that_only_runs_less_often_is_not_the_cause(project):
    project.edit("  return total +", "  return total + 1 +")
    project.commit("Add one")
    project.edit("  volatile int total = 0;\n", "  if (n > 1000)\n    return n;\n  volatile int total = 0;\n")
    guilty = project.commit("Skip long sums")
    _, location = project.first_location()
    assert (location["name"], location["commit"]) == ("sum", guilty)


def test_comments_moves_and_reworded_strings_are_no_edits(project):
    function = SOURCE[SOURCE.index("__attribute__((noinline)) static int sum") : SOURCE.index("__attribute__((noinline)) static void fill")]
    project.edit(function, "")
    project.edit("/* Spreads", function.replace("total += i;", "total  +=  i; // Adds up.").replace("none", "nothing") + "/* Spreads")
    finding, location = project.first_location("a", "larger", "input")
    assert (location["name"], location["edited"], location["hunk"]) == ("sum", False, [])
    assert "No edit in or near it explains this" in finding["text"]


@pytest.mark.parametrize(
    "file, before, after, change",
    [
        ("Makefile", "CFLAGS = -O2 -g\n", "CFLAGS = -O0 -g\n", "-O2 → -O0"),
        ("lib/CMakeLists.txt", "a -O2\nb -O3\n", "a -O3\nb -O3 -fno-inline\n", "-O2 → -O3 -fno-inline"),
        ("Makefile", "all: app\n", "CC = clang\nall: app\n", "∅ → CC = clang"),
        ("Cargo.toml", "[profile.release]\nlto = true\n", "[profile.release]\n", "lto = true → ∅"),
        ("Makefile", "a:\n\tcc -O2 a.c\n", "a:\n\tcc -O2 a.c b.c # not -O3\nc:\n\tcc -O2 c.c\n", None),
    ],
)
def test_no_edit_is_guessed_when_the_flags_changed(project, file, before, after, change):
    (project.folder / file).parent.mkdir(exist_ok=True)
    (project.folder / file).write_text(before)
    first = project.commit("Add the build")
    (project.folder / file).write_text(after)
    project.edit("return SPREAD(h);", "return h;")
    profiles = project.before, project.profile("after")
    reports = [project.report(f"--revision-before={first}", *profiles)]
    reports.append(project.report(f"--revision-before={first}", f"--revision-after={project.commit('Edit')}", *profiles))
    for report in reports:
        assert report["findings"][0]["location"]["edited"] is (change is None)
        assert f"({change})" in report["summary"] if change else report["summary"] is None


def test_no_edit_is_certain_when_the_flags_changed(project):
    (project.folder / "Makefile").write_text("CFLAGS = -O1\n")
    project.first = project.commit("Add the build")
    project.edit(*SLOW_CHECK)
    assert "an edit that holds the change" in project.first_location()[0]["text"]
    project.edit("-O1", "-O0", "Makefile")
    assert "the likeliest edit that ran" in project.first_location()[0]["text"]


def test_a_macro_that_a_caller_passes(project):
    project.edit("sum(argc * 20000)", "sum(argc * TURNS)")
    project.edit("#define SLOTS", "#define TURNS 20000\n#define SLOTS", "table.h")
    project.first, project.before = project.commit("Name the turns"), project.profile("before")
    project.edit("20000", "90000", "table.h")
    assert project.first_location()[1]["name"] == "TURNS"


def test_a_parameter_by_value_that_costs_only_in_the_caller(project):
    source = """#include <string>
struct Item { std::string name; };
static bool is_long(const Item &item) { return item.name.size() > 20; }
int main(int argc, char **) {
  Item item{std::string(30 + argc, 'x')};
  volatile int n = 0;
  for (int i = 0; i < 5000; i++)
    n = n + is_long(item);
}
"""
    profiles = []
    for name, text in (("old", source), ("new", source.replace("const Item &", "Item "))):
        (project.folder / "m.cpp").write_text(text)
        profiles.append((project.commit(name), project.folder.parent / name))
        run("g++", "-O2", "-gdwarf-4", "-o", "../app", "m.cpp", cwd=project.folder)
        run("valgrind", "--tool=callgrind", f"--callgrind-out-file={profiles[-1][1]}", project.folder.parent / "app")
    (old, before), (new, after) = profiles
    location = project.report(f"--revision-before={old}", f"--revision-after={new}", before, after)["findings"][0]["location"]
    assert (location["name"], location["line"], location["commit"]) == ("is_long", 3, new)


def test_missing_and_stale_sources_give_a_notice_and_no_edit(project, tmp_path):
    project.edit(*SLOW_CHECK)
    files = project.before, project.profile("after")
    (tmp_path / "empty").mkdir()

    def check(notice, *options):
        report = project.report(*options, *files)
        assert report["findings"][0]["location"]["edited"] is None and report["findings"][0]["location"]["hunk"] == []
        assert notice in " ".join(report["source_notices"]) and notice in project.diff(*options, *files)

    check("Only one version of table.c was found", "--source=.")
    check("Before’s table.c was not found", "--source-before=../empty")
    project.edit(*LICENCE)
    check("After’s table.c does not fit its profile", "--source=.", "--revision-before=HEAD")
    project.edit(*reversed(LICENCE))
    os.utime(project.folder / "table.c", (0, files[1].stat().st_mtime + 60))
    check("table.c is newer than its profile", "--revision-before=HEAD")

    for option, cause in (("--revision-before=nowhere", "no revision “nowhere”"), ("--source=../gone", "no such folder")):
        done = subprocess.run([PROGRAM, "diff", option, *files], cwd=project.folder, capture_output=True, encoding="utf-8", env=ENVIRONMENT)
        assert done.returncode == 2 and cause in done.stderr


def test_without_ctags_the_edit_has_no_name(project, tmp_path):
    project.edit(*SLOW_CHECK)
    files = project.before, project.profile("after")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    report = project.report("--revision-before=HEAD", *files, PATH=str(tmp_path / "bin"))
    location = report["findings"][0]["location"]
    assert location["edited"] and location["name"] is None and "volatile" in project.line(location)
    assert "Universal Ctags" in report["source_notices"][0]
