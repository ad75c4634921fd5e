"""Sides made of several files: the dumps of one run, its processes, and repeated runs."""

import gzip

import pytest

END = "Program termination"


def dump(cli, name, cost, part=1, trigger=END, thread=""):
    header = f"creator: callgrind-3.19.0\npid: 7\ncmd: app\npart: {part}\n{thread}desc: Trigger: {trigger}\n"
    return cli.write(name, f"{header}events: Ir\nfn=main\n1 {cost}\ntotals: {cost}\n")


def gate_error(cli, *files):
    return cli.run("diff", "--fail-above=5%", *files, status=2).stderr


@pytest.mark.parametrize("options", [[], ["--sum"]])
def test_a_glob_counts_each_dump_once(cli, options):
    files = dump(cli, "run", 5, part=2), dump(cli, "run.1", 100, trigger="Client Request")
    report = cli.json("diff", *options, *files, "--vs", *files[::-1])
    assert report["total"] == {"before": 105, "after": 105, "delta": 0}


@pytest.mark.parametrize("suffix, pack", [("", bytes), (".gz", gzip.compress)])
def test_a_history_of_a_folder_counts_each_dump_once(cli, suffix, pack):
    (cli.folder / "runs").mkdir()
    for name in dump(cli, "a", 5, part=2), dump(cli, "a.1", 100, trigger="Client Request"), dump(cli, "b", 7):
        cli.write(f"runs/{name}{suffix}", pack(cli.read(name).encode()))
    assert [profile["total"] for profile in cli.json("history", "runs")["profiles"]] == [105, 7]


@pytest.mark.parametrize("lone", [{"trigger": "Client Request"}, {"part": 2}])
def test_one_dump_passes_a_gate_only_against_another(cli, lone):
    whole, one = dump(cli, "whole", 1000), dump(cli, "one", 10, **lone)
    assert "only one dump" in cli.json("diff", whole, one)["warnings"][-1]
    cli.run("diff", "-o", "diff.callgrind", whole, one)
    for files in [whole, one], ["diff.callgrind"], [whole, "--vs", whole, one]:
        assert "one dump against a whole run" in gate_error(cli, *files)
    cli.run("diff", "--fail-above=5%", dump(cli, "other", 10, **lone), one)


def test_a_run_that_lacks_a_file_is_damaged(cli):
    whole = dump(cli, "whole", 1000)
    dump(cli, "gap.1", 10, trigger="Client Request")
    assert "damaged" in gate_error(cli, whole, dump(cli, "gap", 10, part=3))

    dump(cli, "threads-01", 10, thread="thread: 1\n")
    cli.write("threads-02", "")
    assert "damaged" in gate_error(cli, whole, cli.write("threads", ""))
    assert "threads-02: this file of the run is empty" in cli.json("show", "threads")["warnings"][0]


def test_an_empty_run_is_no_noise(cli, pair):
    assert "empty: a gate cannot pass" in gate_error(cli, pair[0], "--vs", pair[1], cli.write("empty", "events: Ir\n"))


@pytest.mark.parametrize("options, costs", [([], [20, 200]), (["--sum"], [40, 400])])
def test_runs_from_different_build_folders(cli, options, costs):
    def run(job, cost):
        bodies = f"fl=/{job}/a/mod.c\nfn=init\n1 {cost}\nfl=/{job}/b/mod.c\nfn=init\n1 {cost * 10}\n"
        return cli.write(job, f"events: Ir\nob=/{job}/app\n{bodies}")

    files = run("job1", 10), run("job2", 30)
    rows = cli.json("diff", "--match=exact", *options, *files, "--vs", *files)["functions"]
    assert sorted(row["before"]["self"] for row in rows) == costs


def test_the_processes_of_different_programs_stay_apart(cli):
    files = [cli.write(name, f"events: Ir\nob=/bin/{name}\nfl=/{name}/main.c\nfn=main\n1 5\n") for name in "ab"]
    rows = cli.json("diff", "--sum", *files, "--vs", *files)["functions"]
    assert sorted(row["before"]["symbols"][0]["file"] for row in rows) == ["/a/main.c", "/b/main.c"]


def test_other_units_are_not_averaged(cli):
    text = "event: sysTime : sysTime (elapsed {0})\nevents: Ir sysTime\nfn=main\n1 5 7\n"
    files = [cli.write(unit, text.format(unit)) for unit in ("ms", "ns")]
    report = cli.json("diff", *files, "--vs", "ms")
    assert [event["before"] for event in report["events"]] == [5, None]
    assert "another unit" in report["warnings"][0]


def test_per_call_uses_unrounded_counts(cli):
    once, twice = (cli.profile(f"run{n}", {"work": (n, 300 * n)}, own=0) for n in (1, 2))
    report = cli.json("diff", "--normalise=per-call:work", once, once, twice, "--vs", once, twice, twice)
    assert (report["total"]["before"], report["total"]["after"]) == (400, 400)


def test_the_spread_of_a_derived_event_leaves_out_what_its_mean_does(cli):
    caches = "events: Ir I1mr D1mr D1mw ILmr DLmr DLmw"
    branches = [cli.write(f"b{n}", f"{caches} Bim Bcm\nfn=main\n1 {n} 0 0 0 0 0 0 50 50\n") for n in (100, 300)]
    plain = cli.write("plain", f"{caches}\nfn=main\n1 200\n")
    assert "runs from 100 to 300" in cli.text("diff", "--event=CEst", *branches, "--vs", plain)
