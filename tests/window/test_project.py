"""From a repository to the guilty commit, with the real git, make and Valgrind."""

import re
import subprocess

import pytest

from desktop import wait_until
from tiny_profiles import wait_title

SOURCE = """volatile long sink;

__attribute__ ((noinline)) void
churn (void)
{
  for (long i = 0; i < %d; i++)
    sink += i;
}

int
main (void)
{
  churn ();
  return 0;
}
"""
MAKEFILE = "bench: bench.c\n\t$(CC) -static -o bench bench.c\n"
N_COMMITS = 6
GUILTY = 4


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.check_output([*command, *arguments], text=True).strip()


@pytest.fixture
def repository(tmp_path):
    """The tag "v1" is its first commit, and one commit triples the work."""
    folder = tmp_path / "shop"
    folder.mkdir()
    git(folder, "init", "--quiet", "--initial-branch=main")
    (folder / "Makefile").write_text(MAKEFILE)
    for number in range(N_COMMITS):
        (folder / "bench.c").write_text(SOURCE % (100000 if number < GUILTY else 300000))
        (folder / "notes").write_text(str(number))
        git(folder, "add", ".")
        subject = "Count <all> & more" if number == GUILTY else f"Write note {number}"
        git(folder, "commit", "--quiet", "-m", subject)
    git(folder, "tag", "v1", f"HEAD~{N_COMMITS - 1}")
    return folder


def press(node, label):
    node.wait(label, "button").press()


def write_project(folder, build):
    text = f"[Project]\nVersion=1\nBuild={build}\n\n[Benchmark]\nRun=./bench\n"
    (folder / "deltagrind.ini").write_text(text)


def agree(app, command):
    question = app.dialog("Run the Project’s Commands?")
    question.wait(re.compile(re.escape(f"$ {command}\n$ ./bench")))
    press(question, "Run")
    app.wait_closed(question)


def choose_before(app, text):
    wait_until(lambda: app.is_enabled("win.record-attempt"), "the project")
    app.wait("Before Revision").click()
    app.wait("Recent Commits")
    app.type(text)
    app.key("Return")


def test_drop_save_and_compare(launch, repository):
    app = launch()
    app.drop([repository])
    wait_title(app, "Project “shop”")
    app.wait(re.compile("^Suggested for a project with a Makefile"))
    press(app, "Compare")
    press(app.dialog("Cannot Record"), "Close")

    app.wait("Command to measure").set_text("./bench")
    press(app, "Save as deltagrind.ini")
    app.wait(re.compile("^Saved deltagrind.ini"))
    assert re.search("Build=make .*Run=./bench\n", (repository / "deltagrind.ini").read_text(), re.S)

    app.wait("Before Revision").click()
    app.wait("v1", "list item").click()
    press(app, "Compare")
    wait_title(app, f"v1 ({git(repository, 'rev-parse', 'v1')[:8]}) → Working tree")
    app.wait(re.compile("i < 300000"))
    app.wait(re.compile("Count <all> & more"))
    app.key("ctrl+4")
    app.wait(re.compile("^After +Working tree:bench.c$"))
    assert git(repository, "status", "--porcelain") == "?? deltagrind.ini"


def test_bisect_stops_and_goes_on(launch, repository, tmp_path):
    # The third build waits, so that there is a moment to see the ends and to stop.
    builds, gate = tmp_path / "builds", tmp_path / "gate"
    build = (f"echo >> {builds}; until [ $(wc -l < {builds}) -lt 3 -o -e {gate} ]; "
             "do sleep 0.1; done; make -B CC='cc -g'")
    write_project(repository, build)
    app = launch(f"--project={repository}")
    choose_before(app, "v1")
    press(app, "Bisect")
    agree(app, build)
    app.wait("Profiles of the History").wait(re.compile(r"\d{4}-\d\d-\d\d Write note 5"))
    press(app, "Stop")
    app.wait("Recording Stopped")

    gate.touch()
    press(app, "Go On")
    good, guilty = (git(repository, "rev-parse", name)[:8] for name in ("HEAD~2", "HEAD~1"))
    app.wait(re.compile(f"comes with {guilty} .* Count <all> & more"))
    chart = app.wait(re.compile(f"^{good}: .*\n{guilty}: "))
    chart.click(x=0.9, count=2)
    wait_title(app, f"{guilty} → {git(repository, 'rev-parse', 'HEAD')[:8]}")


def test_restore_chart_and_delete(launch, repository):
    write_project(repository, "make -B")
    app = launch("--project=shop", cwd=repository.parent)
    wait_title(app, "Project “shop”")
    app.quit()

    app = launch()
    app.action("win.restore-tabs")
    choose_before(app, "HEAD~2")
    press(app, "Chart")
    agree(app, "make -B")
    app.wait("Recorded 3 revisions")
    app.wait(re.compile(f"^Largest step: .* to {git(repository, 'rev-parse', 'HEAD~1')[:8]}"))

    assert list(app.home.rglob("*.callgrind"))
    app.wait("Commands", "tab").click()
    press(app, "Delete…")
    press(app.dialog("Delete the Recordings?"), "Delete")
    app.wait("The recordings are deleted")
    assert not list(app.home.rglob("*.callgrind"))


def test_loop(launch, repository):
    def attempt(iterations):
        (repository / "bench.c").write_text(SOURCE % iterations)
        wait_until(lambda: app.is_enabled("win.record-attempt"), "the project")
        app.key("ctrl+Return")

    write_project(repository, "make -B")
    app = launch(f"--project={repository}")
    attempt(100000)
    agree(app, "make -B")
    app.wait(re.compile(r"Against the baseline, \w+: −"))
    app.wait(re.compile("\nAttempt 1: "))
    press(app, "Change Label")
    app.dialog("Label Profile")
    app.type("Fewer rounds")
    app.key("Return")
    app.wait("Fewer rounds")

    attempt(150000)
    app.wait(re.compile(r"previous attempt, Fewer rounds: \+.*\nAgainst the baseline, \w+: −"))
    app.wait("Profiles of the History").wait("Fewer rounds", "label").click()
    app.key("ctrl+b")
    app.wait("Totals against the baseline")
    attempt(150000)
    app.wait(re.compile(r"^Against the baseline, Fewer rounds: \+"))

    write_project(repository, "echo no such luck; false")
    attempt(150000)
    agree(app, "echo no such luck; false")
    app.wait("Recording Failed")
    assert "no such luck" in app.wait("Output", "text").text


def test_no_repository(launch, tmp_path):
    app = launch()
    press(app, "Open Project…")
    app.choose(tmp_path)
    app.wait(re.compile("is not in a git repository"))


def test_long_output_is_drawn_without_complaint(launch, repository):
    command = "for i in $(seq 100); do seq -s ' ' $((i * 9)); sleep 0.03; done; false"
    write_project(repository, command)
    app = launch("--example", f"--project={repository}", size=(1280, 720))
    app.action("win.record-attempt")
    agree(app, command)
    for i in range(8):
        app.key("alt+1", "alt+2")
        app.wait("Commands" if i % 2 else "Output", "tab").click()
    app.wait("Recording Failed")
    app.wait("Output", "tab").click()
    assert " 540" in app.wait("Output", "text").text
