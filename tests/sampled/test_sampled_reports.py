"""What the command line makes of sampled profiles."""

import json
import os
import subprocess

import pytest

CLI = os.environ["DELTAGRIND_CLI"]
FILES = {
    "before": "main;parse 400\nmain;draw 500\nmain;log 100\n",
    "again": "main;parse 420\nmain;draw 490\nmain;log 125\n",
    "after": "main;parse 420\nmain;draw 900\nmain;log 125\n",
    "counted": "events: Ir\nfn=main\ncfn=parse\ncalls=1 1\n1 39000\ncfn=draw\ncalls=1 1\n1 21000\n"
    "cfn=log\ncalls=1 1\n1 40000\nfn=parse\n1 39000\nfn=draw\n1 21000\nfn=log\n1 40000\n",
}


@pytest.fixture
def diff(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def run(*args, status=0):
        result = subprocess.run([CLI, "diff", *args], cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == status, result.stderr
        return result.stdout

    return run


def blamed(text):
    report = json.loads(text)
    return {report["functions"][finding["function"]]["name"] for finding in report["findings"]}


def test_findings_leave_out_the_noise(diff):
    assert blamed(diff("before", "again", "--format=json")) == set()
    assert blamed(diff("before", "after", "--format=json")) == {"draw"}
    assert "lower bound" in diff("before", "after")


def test_gates_leave_out_the_noise(diff):
    diff("before", "again", "--fail-above=1%", "--fail-above=log:10%")
    diff("before", "after", "--fail-above=1%", status=1)
    diff("before", "after", "--fail-above=draw:10%", status=1)


def test_folded_diff(diff):
    lines = diff("before", "after", "--format=folded").splitlines()
    assert sorted(lines) == ["main;draw 500 900", "main;log 100 125", "main;parse 400 420"]


def test_export_keeps_the_costs(diff):
    def costs(text):
        rows = json.loads(text)["functions"]
        return {r["name"]: (r["before"]["inclusive"], r["after"]["inclusive"]) for r in rows}

    diff("before", "after", "--format=callgrind", "--output=exported")
    direct = diff("before", "after", "--format=json")
    assert costs(diff("exported", "--format=json")) == costs(direct)


def test_shares_of_samples_against_exact_counts(diff):
    diff("before", "counted", status=2)
    report = diff("before", "counted", "--event=samples", "--event-after=Ir", "--format=json")
    assert blamed(report) == {"draw", "log"}


def test_costs_that_cancel_out_are_named(diff, tmp_path):
    (tmp_path / "compares").write_text("main;bill;__memcmp_avx2_movbe 300\nmain;bill 100\n")
    (tmp_path / "copies").write_text("main;bill;__memmove_avx_unaligned_erms 310\nmain;bill 100\n")
    report = json.loads(diff("compares", "copies", "--format=json"))
    assert report["findings"] == []
    assert "within the noise in bill (+10 ±" in report["summary"]
