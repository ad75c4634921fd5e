"""compare and attempt on real repositories, with the real git, compiler and Valgrind."""

import json
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from repository import APP, COMPILE, PARSE_LINE, WORK, Repository

# The loop of parse() has six instructions on x86-64, and at least four anywhere.
STEP = 50000 * 4
RANDOM_APP = APP.replace("  parse ();", "  parse ();\n  spin ();").replace("int\nmain", """#include <sys/random.h>
static void spin (void) { unsigned short n; getentropy (&n, sizeof n); for (volatile int i = 0; i < n / 8; i++); }
int
main""")


def location(report):
    found = report["findings"][0]["location"]
    return found["file"].rsplit("/", 1)[-1], found["line"], found["edited"], found["commit"]


def wait_for(path):
    deadline = time.monotonic() + 120
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_reaches_the_edit_and_its_commit_and_repeats_nothing(repo):
    commits = repo.grow(3, {2: {"parse": 150000}})
    untouched = repo.fingerprint()
    report = repo.json("compare", repo.first, "main")
    assert report["total"]["delta"] >= STEP and "noise" not in report["total"]
    assert location(report) == ("work.c", PARSE_LINE, True, commits[2])
    assert report["revisions"]["after"]["commit"] == commits[3]

    again = repo.run("compare", f"{repo.first}..main", "--fail-above=5%", status=1,
                     env=repo.environment | {"PADDING": "x" * 999})
    assert "Running" not in again.stderr and repo.count_builds() == 2
    assert "i < 150000" in again.stdout and "Commit 2" in again.stdout and " work.c:6" in again.stdout
    # A clean working tree is the tree of HEAD.
    assert repo.json("compare")["total"]["delta"] == 0 and repo.count_builds() == 2
    assert repo.fingerprint() == untouched


def test_counts_do_not_depend_on_the_environment(repo):
    first = repo.json("compare")["total"]
    assert repo.json("compare", "--fresh", env=repo.environment | {"PADDING": "x" * 999})["total"] == first
    assert repo.count_builds() == 2


def test_working_tree_with_its_index_and_untracked_files(repo):
    repo.write("stashed", "")
    repo.git("stash", "-u")
    repo.edit(parse=120000)
    repo.git("add", "work.c")
    repo.git("update-index", "--split-index", "--assume-unchanged", "work.c")
    repo.edit(parse="N")
    repo.write("work.c", '#include "new.h"\n' + (repo.path / "work.c").read_text())
    repo.write("new.h", "#define N 150000\n")
    untouched = repo.fingerprint()
    hook = {"GIT_DIR": str(repo.path / ".git"), "GIT_INDEX_FILE": str(repo.path / ".git/index")}
    report = repo.json("compare", env=repo.environment | hook)
    assert report["total"]["delta"] >= STEP and location(report)[2:] == (True, None)
    assert report["revisions"]["after"]["commit"] is None and repo.fingerprint() == untouched


def test_an_edit_to_a_file_that_git_skips_counts(repo):
    repo.git("update-index", "--skip-worktree", "work.c")
    repo.edit(parse=150000)
    untouched = repo.fingerprint()
    assert repo.json("compare")["total"]["delta"] >= STEP and repo.fingerprint() == untouched


def test_three_dots_mean_the_merge_base(repo):
    repo.git("checkout", "-b", "$(touch-it);x")
    guilty = repo.commit("Slow", parse=150000)
    repo.git("checkout", "main")
    repo.commit("Other", parse=100000, render=900000)
    repo.git("checkout", "-")
    for sides in (["main..."], ["main...$(touch-it);x"], ["main...", "HEAD"]):
        report = repo.json("compare", *sides)
        assert report["revisions"]["before"]["commit"] == repo.first and location(report)[3] == guilty


def test_kept_paths_and_ignored_inputs(repo):
    repo.write("work.c", WORK.format(**repo.costs).replace("+= i;", "+= i;\n  for (long k = 0; k < 90000; k++) sink--;"))
    slow = repo.commit_all("Slow")
    removal = repo.commit("Drop a loop")
    repo.write(".gitignore", "*.big\n")
    repo.write("bench/main.c", APP)
    repo.write("bench/kept.big", "")
    repo.write("outside.big", "")
    build = COMPILE.replace("app.c", "bench/main.c") + " && test -e bench/kept.big -a ! -e outside.big"
    run = '--run=./app <"$DELTAGRIND_CHECKOUT/outside.big"'
    report = repo.json("compare", "--keep=./bench/", f"--build={build}", run, slow, "main")
    assert report["total"]["delta"] < 0 and location(report)[2:] == (True, removal)
    assert "bnech" in repo.error("compare", "--keep=bnech")
    assert "not inside" in repo.error("compare", "--keep=../other")


def test_submodules(cli, repo):
    library = Repository(cli, "library")
    repo.git("submodule", "add", library.path, "lib")
    old = repo.commit_all("Add a library")
    library.commit("Slow", parse=150000)
    repo.git("-C", "lib", "pull")
    repo.commit_all("Update the library")
    build = "--build=" + COMPILE.replace("work.c", "lib/work.c")
    untouched = repo.fingerprint()
    report = repo.json("compare", build, old, "HEAD")
    assert report["total"]["delta"] >= STEP and location(report)[:3] == ("work.c", PARSE_LINE, True)
    assert repo.fingerprint() == untouched
    repo.write("lib/work.c", WORK.format(parse=150000, render=0))
    assert repo.json("compare", build)["total"]["delta"] <= -STEP


def test_a_file_that_a_build_overwrote_at_once_is_restored(repo):
    """In the second of its checkout and at its old size, so that only its bytes tell git."""
    repo.edit(parse=150000)
    build = f"--build=grep -q Start notes.txt && printf Other 1<>notes.txt && {COMPILE}"
    done = repo.run("compare", build)
    assert "trying again" not in done.stderr


def test_builds_are_incremental_but_never_stale(repo):
    repo.write("Makefile", f"CFLAGS=-gdwarf-4 -O1\napp: app.o work.o\n%.o: %.c\n\techo $< >>'{repo.log}'\n\tcc $(CFLAGS) -c $<\n")
    repo.commit_all("Add a Makefile")
    subprocess.run(["make"], cwd=repo.path, check=True, capture_output=True)
    repo.write("build/CMakeCache.txt", "")
    repo.log.unlink()
    repo.edit(parse=150000)
    build = "--build=test ! -e build && { test -e idle || make; }"
    assert repo.json("compare", build)["total"]["delta"] >= STEP
    assert repo.log.read_text().split() == ["app.c", "work.c", "work.c"]

    repo.write("idle", "")
    assert "did not run" in repo.error("compare", build)


@pytest.mark.parametrize("name, text", [("turns.h", "#define N 150000\n"), ("flags.mk", "CFLAGS=-O0\n")])
def test_changes_that_make_would_miss(repo, name, text):
    repo.write("Makefile", "include flags.mk\nCPPFLAGS=-include turns.h -DTURNS=N\napp: app.o work.o\n")
    repo.write("flags.mk", "CFLAGS=-O1\n")
    repo.write("turns.h", "#define N 100000\n")
    repo.commit("Add a Makefile", parse="TURNS")
    repo.write(name, text)
    assert repo.json("compare", "--build=make")["total"]["delta"] >= STEP / 2


def test_lists_and_pipelines(repo):
    repo.edit(parse=150000)
    one = repo.json("compare")["total"]["delta"]
    two = repo.json("compare", "--runs=1", "--run=cd . && ./app | ./app")["total"]["delta"]
    assert two == pytest.approx(2 * one, rel=0.02)


def test_machine_code_of_an_earlier_build(cli, repo):
    repo.grow(2, {1: {"parse": 0x12345}, 2: {"parse": 7}})
    history = repo.json("history", "--dump-instr", f"--revisions={repo.first}..main")
    paths = [profile["path"] for profile in history["profiles"]]
    assert "i < 74565" in cli.text("annotate", "parse", *paths[:2])
    code = cli.run("annotate", "--machine-code", "parse", *paths[:2])
    assert "2345" in code.stdout and "only addresses" not in code.stdout + code.stderr


def test_a_program_that_does_not_repeat_itself(repo):
    repo.write("app.c", RANDOM_APP)
    noisy = repo.commit_all("Spin")
    repo.commit("Slow", parse=900000)
    done = repo.run("compare", "--format=json", noisy, "main")
    report = json.loads(done.stdout)
    # Two runs spin equally long once in 8,192 tries.
    assert "does not repeat itself" in done.stderr and report["profiles"]["after"]["runs"] > 1
    assert report["total"]["noise"]["margin"] > 0 and not report["total"]["noise"]["within"]
    history = repo.json("history", f"--revisions={noisy}..main")
    assert all(profile["margin"] > 0 for profile in history["profiles"])


def test_perf(repo):
    probe = ["perf", "record", "-o", repo.cli.folder / "probe", "true"]
    if shutil.which("perf") is None or subprocess.run(probe, capture_output=True).returncode != 0:
        pytest.skip("perf cannot record here")
    repo.commit("Long enough", parse=30000000, render=30000000)
    repo.edit(parse=300000000)
    report = repo.json("compare", "--recorder=perf", "--runs=1")
    assert max(report["functions"], key=lambda row: (row["after"] or {"self": 0})["self"])["name"] == "parse"
    assert "exit status 3" in repo.error("compare", "--recorder=perf", "--run=./app; exit 3")
    assert "did not run" in repo.error("compare", "--recorder=perf", "--run=./none")
    assert "Only Callgrind" in repo.error("compare", "--recorder=perf", "--cache")


def test_attempts(repo):
    assert "no attempts" in repo.error("history", "--attempts")
    repo.edit(parse=10000)
    repo.run("attempt", "Fewer turns")
    repo.edit(parse=30000)
    lines = repo.run("attempt").stdout.splitlines()
    assert lines[0].startswith("Attempt 2: ")
    assert lines[1].startswith("Against the previous attempt, Fewer turns: +")
    assert lines[2].startswith(f"Against the baseline, {repo.first[:8]}: −")

    report = repo.json("attempt", "--pin", "Renamed")
    assert report["attempt"]["repeated"] and repo.count_builds() == 3
    assert report["attempt"]["previous"]["delta"] == report["total"]["delta"] > 0 > report["attempt"]["baseline"]["delta"]
    repo.edit(broken=True)
    assert "the build failed" in repo.error("attempt") and "^" not in repo.error("attempt")
    profiles = repo.json("history", "--attempts")["profiles"]
    assert [profile["label"] for profile in profiles] == [repo.first[:8], "Fewer turns", "Renamed"]
    sources = repo.cli.text("annotate", "parse", profiles[1]["path"], profiles[2]["path"])
    assert "i < 10000;" in sources and "i < 30000;" in sources

    repo.edit(parse=5)
    assert repo.json("attempt")["attempt"]["baseline"]["name"] == "Renamed"
    assert repo.json("attempt", "--restart")["attempt"]["name"] == "Attempt 1"


def test_bad_input(cli, repo):
    assert "not in a git repository" in repo.error("compare", "-C", "/")
    assert "no revision “--help”" in repo.error("compare", "--", "--help")
    assert "--run" in cli.error("compare", **repo.options())
    assert "exit status 1" in repo.error("compare", "--run=false")
    assert "No space left" in repo.error("compare", "--build=cp app.c /dev/full")

    repo.commit("Broken", broken=True)
    message = repo.error("compare", "HEAD~", "HEAD")
    log = message.rstrip().rsplit("The log is ", 1)[1]
    assert "work.c:" in message and "error" in message and "not C" in open(log).read()

    repo.git("clone", "--depth=1", repo.path.as_uri(), cli.folder / "shallow")
    assert "shallow" in repo.error("compare", "-C", cli.folder / "shallow", "HEAD~")
    assert repo.json("compare", "-C", cli.folder / "shallow", "--build=", "--run=true")["total"]["delta"] == 0


def test_a_profile_that_was_cut_short_is_not_kept(repo):
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))
    repo.error("compare", preexec_fn=limit)
    assert not repo.json("compare")["profiles"]["before"]["damaged"]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_build_leaves_nothing_that_counts(cli, repo, stop):
    mark = cli.folder / "mark"
    build = f"--build=test -e app || if test -e '{mark}'; then {COMPILE}; else touch app '{mark}'; sleep 600; fi"
    untouched = repo.fingerprint()
    process = repo.start("compare", build)
    wait_for(mark)
    process.send_signal(stop)
    complaint = process.communicate()[1]
    assert repo.fingerprint() == untouched and (stop == signal.SIGKILL or "Stopped" in complaint)
    assert repo.json("compare", build)["total"]["before"] > STEP


def test_two_instances(repo):
    commits = repo.grow(2, {1: {"parse": 150000}, 2: {"parse": 250000}})
    processes = [repo.start("compare", "--format=json", repo.first, commit) for commit in commits[1:]]
    small, large = (json.loads(process.communicate()[0])["total"]["delta"] for process in processes)
    assert large == 3 * small >= 3 * STEP and repo.count_builds() == 3


def test_a_cache_inside_the_checkout_can_be_measured_and_cleared(repo):
    repo.environment["XDG_CACHE_HOME"] = str(repo.path / ".cache")
    repo.run("compare")
    repo.run("compare")
    assert repo.count_builds() == 1 and list(repo.path.rglob("*.callgrind"))
    assert repo.run("project").stderr != repo.run("project", "--clear-cache").stderr
    assert not list(repo.path.rglob("*.callgrind"))
    repo.run("compare")
    assert repo.count_builds() == 2


def test_a_linked_worktree_with_another_hash(cli, repo):
    shutil.rmtree(repo.path / ".git")
    repo.git("init", "--object-format=sha256")
    start = repo.commit("Start")
    guilty = repo.commit("Slow", parse=150000)
    repo.git("worktree", "add", cli.folder / "linked")
    assert location(repo.json("compare", "-C", cli.folder / "linked", start))[3] == guilty


def test_attempts_of_version_1(cli, repo):
    cache = Path(repo.run("project").stderr.strip().split(" in ", 1)[1])
    cache.mkdir(parents=True)
    text = (cli.root / "tests/fixtures/project/attempts-1.ini").read_text()
    (cache / "attempts.ini").write_text(text.format(commit=repo.first, tree=repo.git("rev-parse", "HEAD^{tree}")))
    repo.edit(parse=5)
    attempt = repo.json("attempt")["attempt"]
    assert (attempt["name"], attempt["baseline"]["name"]) == ("Attempt 2", "Fewer turns")
    (cache / "attempts.ini").write_text(text.replace("Version=1", "Version=2"))
    assert "newer Deltagrind" in repo.error("attempt")


def test_record_takes_machine_code(cli, repo):
    subprocess.run(COMPILE, shell=True, cwd=repo.path, check=True)
    cli.run("record", "--dump-instr", "--keep-in=kept", "-C", repo.path, "./app", "./app")
    assert "positions: instr line" in cli.read("kept/after.callgrind")
    assert "callgrind, perf or dhat" in cli.error("record", "--recorder=gprof", "true", "true")
