"""perf.data, recorded and reported by the real perf."""

import gzip
import json
import os
import shutil
import subprocess

import pytest

CLI = os.environ["DELTAGRIND_CLI"]
PROGRAM = """
#define SPIN(name, n) void name (void) { for (volatile long i = 0; i < n; i++) ; }
SPIN (heavy, 120000000)
SPIN (medium, 50000000)
SPIN (light, 15000000)
void outer (void) { heavy (); medium (); }
int main (void) { outer (); light (); return 0; }
"""


def show(path, *options, **run_options):
    command = [CLI, "show", "--format=json", "--match=exact", *options, "--", path]
    return subprocess.run(command, capture_output=True, **run_options)


def load(path, *options, **run_options):
    result = show(path, *options, **run_options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def costs(report, metric):
    return {row["name"]: row[metric] for row in report["functions"]}


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    if not shutil.which("perf"):
        pytest.skip("perf is not installed")
    folder = tmp_path_factory.mktemp("perf")
    compiler = ["cc", "-g", "-O0", "-xc", "-", "-o", folder / "spin"]
    subprocess.run(compiler, input=PROGRAM, text=True, check=True)
    data = folder / "-perf data"
    record = ["perf", "record", "-N", "-e", "cpu-clock", "-g", "-o", data, folder / "spin"]
    result = subprocess.run(record, capture_output=True, text=True)
    if result.returncode != 0:
        pytest.skip(f"the kernel does not let perf record: {result.stderr.strip()[:200]}")
    return data


def perf_report(recording, *options, mark="[.]"):
    """The first number of each of the program's own symbols."""
    command = ["perf", "report", "-i", recording, "--stdio", "-q", "-g", "none", *options]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    rows = [line.split() for line in lines if mark in line]
    return {row[-1]: float(row[0].rstrip("%")) for row in rows}


def test_self_costs_are_those_of_perf_report(recording):
    expected = perf_report(recording, "--no-children", "--fields=period,sym")
    found = costs(load(recording), "self")
    top = sorted(expected, key=expected.get, reverse=True)[:3]
    assert set(top) == {"heavy", "medium", "light"}
    assert {name: found[name] for name in top} == {name: expected[name] for name in top}


def test_inclusive_shares_are_those_of_perf_report(recording):
    expected = perf_report(recording, "--children", "--sort=sym")
    report = load(recording)
    for name in ("main", "outer", "heavy"):
        share = 100 * costs(report, "inclusive")[name] / report["total"]
        assert share == pytest.approx(expected[name], abs=0.011)


@pytest.mark.parametrize(
    "options",
    [
        ["--header"],
        ["-F", "+srcline"],
        ["-F", "+pid,+misc", "--ns"],
        ["-F", "comm,tid,period,event,ip,sym,dso"],
        ["-F", "period,event,ip,sym"],
        ["--hide-call-graph"],
        ["--show-mmap-events", "--show-task-events"],
    ],
    ids=" ".join,
)
def test_every_layout_of_perf_script_gives_the_same_costs(recording, options):
    script = ["perf", "script", "-i", recording, *options]
    text = subprocess.run(script, capture_output=True, check=True).stdout
    report, expected = load("-", input=text), load(recording)
    assert report["total"] == expected["total"]
    assert costs(report, "self")["heavy"] == costs(expected, "self")["heavy"]
    assert report["warnings"] == []


def test_packed_and_piped(recording, tmp_path):
    packed = tmp_path / "perf.data.gz"
    packed.write_bytes(gzip.compress(recording.read_bytes()))
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    env = os.environ | {"TMPDIR": str(scratch)}
    total = load(recording)["total"]
    assert load(packed, env=env)["total"] == total
    assert load("-", input=recording.read_bytes(), env=env)["total"] == total
    assert list(scratch.iterdir()) == []


def test_a_cut_recording_does_not_pass_a_gate(recording, tmp_path):
    cut = tmp_path / "cut.data"
    cut.write_bytes(recording.read_bytes()[: recording.stat().st_size // 2])
    result = subprocess.run([CLI, "diff", "--fail-above=5%", recording, cut], capture_output=True)
    assert result.returncode == 2
    assert b"cut.data" in result.stderr


@pytest.mark.parametrize(
    "script, message",
    [
        (None, b"needs perf, which is not installed"),
        ("echo incompatible file format >&2; exit 1", b"perf script failed: incompatible"),
        (r"printf 'a 1 2.5: 9 cycles:\n\t10 f (/a)\n\n'; kill -9 $$", b"perf script was killed"),
    ],
    ids=["missing", "failing", "dying"],
)
def test_trouble_with_perf_is_named(tmp_path, script, message):
    data = tmp_path / "perf.data"
    data.write_bytes(b"PERFILE2" + bytes(200))
    if script:
        (tmp_path / "perf").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "perf").chmod(0o755)
    result = show(data, env=os.environ | {"PATH": str(tmp_path)})
    assert result.returncode == 2
    assert message in result.stderr and result.stderr.count(b"\n") == 1


DEEP_PROGRAM = """
#define SPIN for (volatile long i = 0; i < 40000000; i++)
static inline __attribute__ ((always_inline)) void inlined (void) { SPIN; }
static void hidden (void) { SPIN; }
void exported (void) __attribute__ ((alias ("hidden")));
void down (int n) { if (n) down (n - 1); else SPIN; }
int main (void) { down (200); inlined (); exported (); return 0; }
"""


def record_again(recording, name, *options, program="spin"):
    data = recording.parent / name
    result = subprocess.run(["perf", "record", "-N", *options, "-o", data, recording.parent / program], capture_output=True)
    if result.returncode != 0:
        pytest.skip(f"perf cannot record {options}: {result.stderr[:200]}")
    return data


@pytest.fixture(scope="module")
def unwound(recording):
    compiler = ["cc", "-g", "-O0", "-xc", "-", "-o", recording.parent / "deep"]
    subprocess.run(compiler, input=DEEP_PROGRAM, text=True, check=True)
    options = ["-e", "cpu-clock:u", "-F", "200", "-m", "512", "--call-graph", "dwarf,16384"]
    return record_again(recording, "deep.data", *options, program="deep")


def test_deep_stacks_are_whole(unwound):
    inclusive = costs(load(unwound), "inclusive")
    assert inclusive["main"] > inclusive["down"] > 0
    assert inclusive["main"] >= inclusive["down"] + inclusive["inlined"] + inclusive["hidden"]


def test_an_object_filter_keeps_inlined_and_aliased_functions(unwound):
    whole, filtered = costs(load(unwound), "self"), costs(load(unwound, "--dsos=deep"), "self")
    for name in ("down", "inlined", "hidden"):
        assert filtered[name] == whole[name] > 0
    text = subprocess.run(["perf", "script", "-i", unwound], capture_output=True, check=True).stdout
    assert any("inlined" in warning for warning in load("-", "--dsos=deep", input=text)["warnings"])


def test_settings_of_perf_change_nothing(recording, tmp_path):
    (tmp_path / ".perfconfig").write_text("[call-graph]\norder = caller\n")
    expected = costs(load(recording), "self")["heavy"]
    for setting in ({"HOME": str(tmp_path)}, {"PERF_CONFIG": str(tmp_path / ".perfconfig")}):
        assert costs(load(recording, env=os.environ | setting), "self")["heavy"] == expected


def test_a_tracepoint_costs_its_period(recording):
    data = record_again(recording, "tracepoint.data", "-e", "sched:sched_stat_runtime")
    assert load(data)["total"] == sum(perf_report(data, "--fields=period,sym", mark="[k]").values())


def test_a_folder_of_threads(recording):
    folder = record_again(recording, "threads.data", "--threads", "-e", "cpu-clock")
    expected = perf_report(folder, "--fields=period,sym")["heavy"]
    assert costs(load(folder), "self")["heavy"] == costs(load(folder / "data"), "self")["heavy"] == expected
    history = subprocess.check_output([CLI, "history", "--format=json", folder, recording])
    assert len(json.loads(history)["profiles"]) == 2
