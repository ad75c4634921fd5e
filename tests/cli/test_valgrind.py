"""Profiles from the real Valgrind give the same numbers, however they were recorded."""

import platform
import subprocess

import pytest
from conftest import ROOT, Cli

OWN_FUNCTIONS = ("leaf", "ping", "pong", "batch", "in_thread")
WAYS = {
    "instructions": "--dump-instr=yes --collect-jumps=yes --collect-systime=yes",
    "instructions-alone": "--dump-instr=yes --dump-line=no --dump-bb=yes",
    "uncompressed": "--compress-strings=no --compress-pos=no",
    "caches": "--cache-sim=yes --branch-sim=yes --collect-bus=yes --cacheuse=yes",
    "callers": "--separate-callers=3",
    "mangled-callers": "--separate-callers=3 --compress-mangled=yes",
    "deep-recursion": "--separate-recs=5",
    "threads": "--separate-threads=yes",
    "dumps": "--dump-every-bb=30000",
    "combined-dumps": "--dump-every-bb=30000 --combine-dumps=yes --separate-threads=yes",
}


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    folder = tmp_path_factory.mktemp("valgrind")
    for extra in (0, 800):
        source = ROOT / "tests/fixtures/valgrind/walk.c"
        build = ["cc", "-gdwarf-4", "-O0", "-pthread", f"-DEXTRA={extra}", source, "-o", f"walk{extra}"]
        subprocess.run(build, cwd=folder, check=True)

    def run(name, options="", *arguments, extra=0, tool="callgrind"):
        command = ["valgrind", f"--tool={tool}", f"--{tool}-out-file={name}", *options.split()]
        subprocess.run([*command, f"./walk{extra}", *arguments], cwd=folder, check=True, capture_output=True)
        return folder / name

    return run


@pytest.fixture(scope="module")
def plain(record):
    return record("plain")


def own_rows(report):
    rows = {row["name"]: row for row in report["functions"] if row["name"] in OWN_FUNCTIONS}
    assert len(rows) == len(OWN_FUNCTIONS)
    return rows


def figures(side):
    return side["self"], side["inclusive"], side["calls"]


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_recording_agrees(cli: Cli, record, plain, way):
    report = cli.json("diff", plain, record(way, WAYS[way]))
    for row in own_rows(report).values():
        assert figures(row["before"]) == figures(row["after"]), row["name"]
    assert report["warnings"] == []


def test_names_without_recursion_levels_give_no_warning(cli: Cli, record, plain):
    report = cli.json("diff", plain, record("unmangled", "--mangle-names=no"))
    assert all(row["before"]["self"] == row["after"]["self"] for row in own_rows(report).values())
    assert report["warnings"] == []


def test_a_planted_change_is_counted_exactly(cli: Cli, record, plain):
    report = cli.json("diff", plain, record("more", WAYS["instructions"], extra=800))
    rows = own_rows(report)
    leaf = rows["leaf"]
    assert (leaf["before"]["calls"], leaf["after"]["calls"]) == (1021, 1821)
    assert leaf["after"]["self"] * 1021 == leaf["before"]["self"] * 1821
    assert rows["ping"]["status"] == "unchanged"
    assert rows["ping"]["before"]["inclusive"] == (
        rows["ping"]["before"]["self"] + rows["pong"]["before"]["self"] + leaf["before"]["self"] // 1021 * 21
    )
    assert report["findings"][0]["function"] == rows["batch"]["id"]
    assert f"totals: {report['total']['before']}\n" in plain.read_text()


def test_one_dump_opens_alone(cli: Cli, record):
    run = record("region", "", "dump")
    report = cli.json("diff", f"{run}.1", run)
    leaf = own_rows(report)["leaf"]
    assert (leaf["before"]["calls"], leaf["after"]["calls"]) == (21, 1021)


def test_cachegrind_counts_as_callgrind_does(cli: Cli, record, plain):
    report = cli.json("diff", plain, record("cachegrind", tool="cachegrind"))
    for row in own_rows(report).values():
        assert row["before"]["self"] == row["after"]["self"]
        assert row["after"]["calls"] is None


@pytest.mark.parametrize("linking, recording", [("-Wl,-z,lazy", "--skip-plt=no"), ("-Wl,-z,ibtplt", "--skip-plt=yes")])
def test_stubs_that_a_new_import_moves_stay_paired(cli, linking, recording):
    if "ibtplt" in linking and platform.machine() != "x86_64":
        pytest.skip("only x86 has a second section of stubs")
    program = """
        #include <stdlib.h>
        #include <unistd.h>
        int main (void) {{ for (int i = 0; i < 2000; i++) rand (), random (); {} return 0; }}
    """
    for name, imports in ("before", ""), ("after", "getpid (); free (0);"):
        cli.tool("cc", "-fno-builtin", linking, cli.write("stubs.c", program.format(imports)), "-o", "stubs")
        cli.tool("valgrind", "-q", "--tool=callgrind", recording, f"--callgrind-out-file={name}", "./stubs")
    rows = [row for row in cli.json("diff", "before", "after")["functions"] if row["name"].startswith("0x")]
    calls = [[row[side] and row[side]["calls"] for side in ("before", "after")] for row in rows]
    assert [counts for counts in calls if 2000 in counts] == [[2000, 2000]] * 2
