"""deltagrind-cli history."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from releases import profile_text, write_releases

BUILT = Path(__file__).resolve().parents[2] / "build/src/cli/deltagrind-cli"
CLI = os.environ.get("DELTAGRIND_CLI", BUILT)


def run(*args, status=0, command="history"):
    env = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    done = subprocess.run([CLI, command, *args], capture_output=True, text=True, env=env)
    assert done.returncode == status, done.stderr
    return done


def report(*args, **options):
    return json.loads(run("--format=json", *args, **options).stdout)


def by_name(history):
    return {function["name"]: function for function in history["functions"]}


@pytest.fixture
def releases(tmp_path):
    return write_releases(tmp_path / "releases")


def test_json_keeps_the_order_given(releases):
    paths = [releases[2], releases[0], releases[3]]
    history = report(*paths)
    assert (history["format_version"], history["event"]) == (1, "Ir")
    assert [p["path"] for p in history["profiles"]] == list(map(str, paths))
    assert [p["total"] for p in history["profiles"]] == [920, 610, 820]
    assert history["largest_step"] == {"from": 0, "to": 1, "delta": -310}
    assert list(by_name(history)) == ["parse", "emit", "main"]
    main = by_name(history)["main"]
    assert (main["self"], main["inclusive"]) == ([10, 10, 10], [920, 610, 820])
    assert main["largest_step"]["self"] is None


def test_an_absent_function_is_null(releases):
    releases[1].write_text(profile_text({"emit": 500}))
    assert by_name(report(*releases))["parse"]["self"] == [100, None, 410, 410]


def test_a_folder_is_read_in_natural_order_and_names_what_it_passes_over(releases):
    folder = releases[0].parent
    (folder / "README").write_text("Nightly runs\n")
    (folder / "v11.callgrind").write_text(profile_text({"parse": 1}).split("totals")[0])
    history = report(folder)
    assert [p["label"] for p in history["profiles"]] == ["v1", "v2", "v3", "v10"]
    assert [re.search("README|v11", w)[0] for w in history["warnings"]] == ["README", "v11"]


def test_text_points_out_the_step(releases):
    text = run(*releases).stdout
    assert re.search(r"Largest step: \+300 \(\+48(\.4)?%\) from v2 to v3\n", text)
    assert "parse moved most (+300 self)" in text
    assert re.search(r"\+300 +\+273% +v3 +100 +▁▁██ +410 +parse\n.*−100.* v10 .* emit\n", text)
    assert "1 more function changed" in run("--rows=1", *releases).stdout


def test_focus_baseline_and_labels(releases):
    labels = [f"--label={name}" for name in ("one", "two", "three", "f\x1bour")]
    text = run("--focus=main", "--inclusive", "--baseline=two", *labels, *releases).stdout
    assert text.startswith("main: Instructions, inclusive cost\n")
    assert re.search(r"820 +−100 +\S+ +\+200 +\S+ +f\\x1bour", text)


def test_picture(releases, tmp_path):
    run("-o", tmp_path / "chart.png", *releases)
    image = Image.open(tmp_path / "chart.png").convert("RGB")
    assert image.size == (1800, 840)

    def count(start, end, test):
        return sum(map(test, image.crop((start, 200, end, 760)).getdata()))

    # The middle step rises, in the warm colour, and the last one falls, in the cool one.
    assert count(800, 1100, lambda p: p[0] - p[2] > 100) > 500
    assert count(1300, 1600, lambda p: p[0] - p[2] > 100) == 0
    assert count(1300, 1600, lambda p: p[2] - p[0] > 100) > 500


@pytest.mark.parametrize(
    "option, message",
    [
        ("--event=Dr", "no profile has the event Dr; they have Ir"),
        ("--focus=nowhere", "nowhere"),
        ("--baseline=v7", "v7 is not the path or the label"),
        ("--label=one", "labels: 1, profiles: 4"),
        ("missing.callgrind", "missing.callgrind"),
        ("--mod-funcname=s/(", "s/("),
    ],
)
def test_bad_input_is_one_line(releases, option, message):
    done = run(option, *releases, status=2)
    assert message in done.stderr and done.stderr.count("\n") == 1 and done.stdout == ""


def test_nothing_to_follow(releases, tmp_path):
    assert "needs profiles" in run(status=2).stderr
    (tmp_path / "empty").mkdir()
    assert "no complete profile" in run(tmp_path / "empty", status=2).stderr
    releases[1].write_text(profile_text({"parse": 1}, event="Dr"))
    assert "v2.callgrind: the profile lacks the event Ir" in run(*releases, status=2).stderr


def test_an_input_is_never_overwritten(releases):
    before = releases[2].read_text()
    run("--format=json", "-o", releases[2], releases[0].parent, status=2)
    assert releases[2].read_text() == before


@pytest.mark.parametrize("costs", [(-10, -10, -10), (-10, 50, -700), (2**62, -(2**62), 2**62)])
def test_odd_numbers(tmp_path, costs):
    for index, cost in enumerate(costs):
        (tmp_path / f"run{index}x").write_text(f"events: Ir\nfn=f\n1 {cost}\nfn=g\n1 10\n")
    assert not re.search("nan|inf", run(tmp_path).stdout, re.I)
    assert not re.search(r"\b(nan|inf)\b", run("--format=svg", tmp_path).stdout, re.I)
    assert [p["total"] for p in report(tmp_path)["profiles"]] == [cost + 10 for cost in costs]


PROGRAM = """
#include <stdlib.h>
#include <valgrind/callgrind.h>
static volatile int sink;
void prepare (void) { for (int i = 0; i < 3000; i++) sink += i; }
void grow (int n) { for (int i = 0; i < n; i++) sink ^= i; }
int main (int argc, char **argv) { prepare (); CALLGRIND_DUMP_STATS; grow (atoi (argv[1])); }
"""


def test_real_runs_agree_with_their_comparison(tmp_path):
    program, folder = tmp_path / "program", tmp_path / "runs"
    folder.mkdir()
    subprocess.run(["cc", "-g", "-xc", "-", "-o", program], input=PROGRAM, text=True, check=True)
    paths = [folder / f"run-{name}" for name in "abc"]
    for path, size in zip(paths, ("1000", "1100", "9000")):
        callgrind = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={path}"]
        subprocess.run([*callgrind, program, size], check=True)

    history = report(folder)
    assert [p["label"] for p in history["profiles"]] == ["run-a", "run-b", "run-c"]
    assert history["functions"][0]["name"] == "grow"
    assert history["functions"][0]["largest_step"]["self"]["to"] == 2

    diff = report(*paths[1:], command="diff")
    assert history["largest_step"]["delta"] == diff["total"]["delta"]
    for name in ("main", "prepare", "grow"):
        row = by_name(diff)[name]
        for metric in ("self", "inclusive"):
            assert by_name(history)[name][metric][1:] == [row["before"][metric], row["after"][metric]]

    assert "prepare" not in by_name(report("--parts=2", folder))


def test_a_point_of_several_files(releases):
    v1, v2, v3, v10 = releases
    points = [v1, v2, "--vs", v3, "--vs", v3, v10]
    assert [point["total"] for point in report(*points)["profiles"]] == [615, 920, 870]
    assert [point["total"] for point in report("--sum", *points)["profiles"]] == [1230, 920, 1740]
    assert "+255" in run(f"--baseline={v2}", *points).stdout
    for wrong in ([v1, "--vs"], ["--vs", v1], [v1, "--vs", "--vs", v2], ["--sum", v1, v2]):
        assert "--vs" in run(*wrong, status=2).stderr


def test_output_spares_a_run_that_was_passed_over(releases):
    folder = releases[0].parent
    cut = releases[0].read_text()[:-12]
    (folder / "cut").write_text(cut)
    (folder / "going").write_text("")
    (folder / "going.1").write_text(profile_text({"parse": 1}, trigger="Client Request"))
    for name in ("cut", "going.1", "v1.callgrind"):
        assert "not overwritten" in run(folder, "--format=text", "-o", folder / name, status=2).stderr
    assert (folder / "cut").read_text() == cut
    for name in ["report.txt", "report.json", "chart.png", "chart.svg"] * 2:
        run(folder, "-o", folder / name)
