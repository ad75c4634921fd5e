"""deltagrind-cli record, with the real Valgrind."""

import json
import os
import re
import select
import signal
import subprocess
import time
from pathlib import Path

import pytest

CLI = os.environ["DELTAGRIND_CLI"]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Linked statically, which Valgrind starts far sooner."""
    folder = tmp_path_factory.mktemp("programs")
    source = Path(__file__).with_name("workload.c")
    subprocess.run(["cc", "-g", "-static", source, "-o", folder / "workload"], check=True)
    subprocess.run(["c++", "-g", "-static", source, "-o", folder / "workload++"], check=True)
    subprocess.run(["cc", "-g", source, "-o", folder / "dynamic"], check=True)
    names = source.with_name("names.cpp")
    subprocess.run(["c++", "-g", "-static", names, "-o", folder / "names"], check=True)
    return folder


@pytest.fixture
def record(programs, tmp_path):
    for program in programs.iterdir():
        (tmp_path / program.name).symlink_to(program)

    def run(*args, status=0, env=None):
        command = [CLI, "record", "--format=json", *args]
        result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert result.returncode == status, result.stderr
        result.report = json.loads(result.stdout) if status < 2 else None
        return result

    return run


def churn(result, side):
    rows = [row for row in result.report["functions"] if row["name"] == "churn"]
    return rows[0][side]["self"]


def kept(tmp_path):
    return sorted(path.name for path in tmp_path.glob("deltagrind-*/*"))


def test_two_commands(record, tmp_path):
    result = record("./workload 10000", "./workload 30000", "--fail-above=5%", status=1)
    assert churn(result, "after") == pytest.approx(3 * churn(result, "before"), rel=0.01)
    assert result.report["functions"][result.report["findings"][0]["function"]]["name"] == "churn"
    assert "30000 rounds" in result.stderr
    assert kept(tmp_path) == ["after.callgrind", "before.callgrind"]


def test_one_command_with_the_shells_syntax(record, tmp_path):
    (tmp_path / "my input").write_text("12345")
    command = "NOTE='a; b' ./workload {} <'my input' 2>&1"
    result = record("--before=1", "--after=2", command, "--cache", "--keep-in=100%p é")
    assert "1 rounds, 5 bytes" in result.stderr and "2 rounds, 5 bytes" in result.stderr
    assert {"D1mr", "Bcm"} <= {event["name"] for event in result.report["events"]}
    assert (tmp_path / "100%p é/after.callgrind").exists()


def test_inside_a_function_of_c_and_of_cpp(record):
    result = record("./workload 1000", "./workload++ 1000", "--inside=churn")
    for side in ("before", "after"):
        assert result.report["total"][side] == churn(result, side) > 0


def test_children_count_once(record):
    result = record("./workload 50000", "sh -c './workload 50000 fork; true'")
    assert churn(result, "after") == 2 * churn(result, "before")
    assert result.report["warnings"] == []
    result = record("./workload 50000", "./workload 50000 fork", "--no-children")
    assert churn(result, "after") == churn(result, "before")


@pytest.mark.parametrize("mode", ["vfork", "_Fork", "clone", "posix_spawn"])
def test_a_child_that_runs_no_program_adds_nothing(record, mode):
    result = record(f"./workload 5000 {mode}", f"./dynamic 5000 {mode}")
    for side in ("before", "after"):
        [row] = [row for row in result.report["functions"] if row["name"] == "churn"]
        assert row[side]["calls"] == 1


@pytest.mark.parametrize(
    "function",
    ["Cart::total", "*::total", "Cart::*", "C*::total", "*a*::total", "Cart::total(int) const",
     "Stack::push", "Stack<*>::push", "Stack<int>::push", "(anonymous namespace)::hidden", "tagged",
     "*tagged", "sum", "sum<int>", "su*", "forklift", "fork*", "both"],
)
def test_inside_a_function_as_people_name_it(record, function):
    result = record("./names", "./names", f"--inside={function}")
    [row] = [row for row in result.report["functions"] if row["name"] == "churn"]
    assert row["after"]["calls"] == 2


@pytest.mark.parametrize("function", ["churn", "*urn", "c*n"])
def test_no_pattern_reads_beyond_a_short_name(record, function):
    """Callgrind's "?" steps over the end of a name, and whether it then crashes depends on its heap."""
    verbose = ["--valgrind-option=-v"] * 2
    shown = record("./workload 1", "./workload 1", f"--inside={function}", *verbose).stderr
    patterns = re.findall(r"--(?:fn-skip|toggle-collect)=(.*)", shown)
    assert len(patterns) > 4 and not [pattern for pattern in patterns if "?" in pattern[1:]]


def test_dot_dot_follows_a_linked_folder(record, tmp_path):
    (tmp_path / "real/inner").mkdir(parents=True)
    (tmp_path / "link").symlink_to("real/inner")
    record("./workload 1", "./workload 2", "--keep-in=link/../kept")
    assert sorted(os.listdir(tmp_path / "real/kept")) == ["after.callgrind", "before.callgrind"]


def test_repeated_runs(record, tmp_path):
    result = record("./workload 1", "./workload 2", "--runs=2")
    assert re.findall(r"(\d) rounds", result.stderr) == ["1", "2", "1", "2"]
    assert kept(tmp_path) == [f"{side}-{n}.callgrind" for side in ("after", "before") for n in "12"]


def test_a_failure_can_be_allowed(record):
    assert churn(record("./workload 9 fail", "./workload 9 crash", "--allow-failure"), "after") > 0


@pytest.mark.parametrize(
    "args, message",
    [
        (["./workload 1 fail", "true"], "Before: the program failed with exit status 3"),
        (["./workload 1 crash", "true"], "Before: the program was killed"),
        (["./absent", "true"], "./absent: No such file"),
        (["./workload <absent", "true"], "absent: No such file"),
        (["./workload", "true", "--inside=absent"], "no function “absent” ran"),
        (["./workload", "true", "--valgrind-option=--absent"], "Unknown option: --absent"),
        (["true", "make && ./workload"], "The After command cannot be run: it is several"),
        (["'true", "true"], "quotation mark"),
        (["A=1", "true"], "names no program"),
        (["true", "true", "--directory=absent"], "no such folder"),
        (["true", "true", "--runs=0"], "--runs takes"),
        (["./workload", "1", "./workload", "2"], "takes two commands"),
    ],
)
def test_failures_are_named_and_leave_nothing(record, tmp_path, args, message):
    assert message in record(*args, status=2).stderr.splitlines()[-1]
    assert list(tmp_path.glob("deltagrind-*")) == []


def test_missing_valgrind(record, tmp_path):
    result = record("true", "true", status=2, env=os.environ | {"PATH": str(tmp_path)})
    assert "needs Valgrind" in result.stderr


def test_no_profile_is_overwritten(record, tmp_path):
    (tmp_path / "after.callgrind").write_text("precious")
    assert "exists already" in record("true", "true", "--keep-in=.", status=2).stderr
    assert (tmp_path / "after.callgrind").read_text() == "precious"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGQUIT, signal.SIGKILL, signal.SIGPIPE])
def test_a_stop_ends_every_child_and_keeps_what_is_done(programs, tmp_path, stop):
    """timeout(1) gives its child a process group of its own."""
    mode = "chatter" if stop == signal.SIGPIPE else "wait"
    commands = ["./workload 1", f"sh -c 'timeout 600 ./workload 2 {mode}; true'"]
    # A shell starts its background jobs, and so perhaps this test, with signals ignored.
    command = ["env", "--default-signal", CLI, "record", "-C", programs, *commands]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        line = next(line for line in process.stderr if "2 rounds" in line)
        with open(os.pidfd_open(int(re.search(r"\d+", line)[0]))) as child:
            if stop == signal.SIGPIPE:
                process.stderr.close()
            else:
                process.send_signal(stop)
                assert ("was stopped" in process.stderr.read()) == (stop == signal.SIGINT)
            assert select.select([child], [], [], 60)[0]
    assert process.returncode == (2 if stop == signal.SIGINT else -stop)
    deadline = time.monotonic() + 60
    while len(kept(tmp_path)) > 1 and time.monotonic() < deadline:
        time.sleep(0.05)
    assert kept(tmp_path) == ["before.callgrind"]
