"""Callgrind and cachegrind files, against Valgrind's own tools, and reopening them."""

import collections
import gzip
import re
import shutil

import pytest


def read_annotation(text):
    """{"file:function": [costs]} from callgrind_annotate or cg_annotate, and the totals."""
    rows = {}
    for line in text.splitlines():
        match = re.fullmatch(r"((?: *(?:-?[\d,]+|\.) )+) *(PROGRAM TOTALS|\S*:.*?)(?: \[(?!row).*\])?", line)
        if match:
            rows[match[2]] = [0 if word == "." else int(word.replace(",", "")) for word in match[1].split()]
    return rows


def annotate(cli, path, *options):
    return cli.tool("callgrind_annotate", "--auto=no", "--threshold=100", "--show-percs=no", *options, path)


def read_cachegrind(text):
    costs = collections.defaultdict(collections.Counter)
    for line in text.splitlines():
        key, _, value = line.partition("=")
        if line.startswith("events:"):
            events = line.split()[1:]
        elif key == "fl":
            file = value
        elif key == "fn":
            function = value
        elif line.startswith(("0 ", "summary:")):
            costs["summary" if line[0] == "s" else (file, function)].update(dict(zip(events, map(int, line.split()[1:]))))
    return {key: dict(value) for key, value in costs.items()}


def event_names(text):
    return re.search(r"^events: (.*)", text, re.MULTILINE)[1].split()


def test_functions_and_calls_in_callgrind_annotate(cli, pair):
    cli.run("diff", "-o", "diff.callgrind", *pair)
    text = cli.read("diff.callgrind")
    assert event_names(text) == "IrChange IrInc IrDec IrBefore IrAfter CallsInc CallsDec CallsBefore CallsAfter".split()
    rows = read_annotation(annotate(cli, "diff.callgrind"))
    assert rows["PROGRAM TOTALS"] == [380, 240, 140, 1000, 1100, 90, 9, 15, 96]
    assert rows["app.c:sort"] == [100, 0, 100, 600, 500, 0, 2, 5, 3]
    callers = annotate(cli, "diff.callgrind", "--tree=caller")
    assert re.search(r"40 +0 +40 +40 +0 +0 +7 +7 +0 +< app.c:main \(7x\).*\n.*app.c:old", callers)


def test_real_profiles_in_callgrind_annotate(cli, recorded):
    files = recorded("callgrind")
    cli.run("diff", "-o", "diff.callgrind", *files)
    cli.tool("callgrind_annotate", "--inclusive=yes", "--tree=both", "diff.callgrind")
    assert "calls=0" not in cli.read("diff.callgrind")
    names = event_names(cli.read("diff.callgrind"))
    rows = read_annotation(annotate(cli, "diff.callgrind"))
    totals = dict(zip(names, rows["PROGRAM TOTALS"]))
    for event in cli.json("diff", *files)["events"]:
        before, after, increase, decrease = (totals[event["name"] + facet] for facet in ("Before", "After", "Inc", "Dec"))
        assert (before, after, increase - decrease) == (event["before"], event["after"], after - before)
    for path, column in zip(files, (3, 4)):
        original = read_annotation(annotate(cli, path))
        assert [row[column] for name, row in rows.items() if name.endswith("words.c:compare")] == [
            row[0] for name, row in original.items() if name.endswith("words.c:compare")
        ] != []


@pytest.mark.parametrize(
    "rules", [[], ["--mod-filename=s/v[0-9]/vN/"], [r"--mod-filename=s/V[12]\/(\w+)/$1/gi", r"--mod-funcname=s/(\w+)_v\d/$1/"]]
)
def test_cachegrind_equals_cg_diff(cli, recorded, rules):
    files = recorded("cachegrind")
    theirs = cli.tool("cg_diff", *rules, *files)
    ours = cli.text("diff", "--match=exact", "--format=cachegrind", *rules, *files)
    assert event_names(ours) == event_names(theirs)
    assert read_cachegrind(ours) == read_cachegrind(theirs) and len(read_cachegrind(ours)) > 50


@pytest.mark.parametrize("tool", ["callgrind", "cachegrind"])
def test_cg_annotate_reads_signed_deltas(cli, recorded, tool):
    cli.run("diff", "-o", "diff.cachegrind", *recorded(tool))
    rows = read_annotation(cli.tool("cg_annotate", "--auto=no", "--show-percs=no", "--threshold=0", "diff.cachegrind"))
    cli.tool("cg_annotate", "diff.cachegrind")
    report = cli.json("diff", *recorded(tool))
    assert rows.pop("PROGRAM TOTALS") == [event["after"] - event["before"] for event in report["events"] if not event["derived"]]
    assert min(row[0] for row in rows.values()) < 0 < max(row[0] for row in rows.values())


@pytest.mark.parametrize("options", [[], ["--match=exact"], ["--event=D1mr"], ["--normalise=0.3"], ["--split=compare"]])
def test_reopens_as_the_same_comparison(cli, recorded, options):
    cli.run("diff", *options, "-o", "diff.callgrind", *recorded("callgrind"))
    assert cli.json("diff", "diff.callgrind") == cli.json("diff", *options, *recorded("callgrind"))


def test_reopens_with_the_reasons_for_its_pairs(cli):
    callees = [{f"__memcmp_{cpu}": (5, cost), name: (50, 5000)} for cpu, cost, name in (("avx2", 900, "old"), ("sse2", 4000, "new"))]
    files = cli.profile("line\nbreak", callees[0]), cli.profile("after", callees[1])
    cli.run("diff", "-o", "diff.callgrind", *files)
    assert cli.json("diff", "diff.callgrind") == cli.json("diff", *files)
    for function, reason in ("__memcmp_sse2", "for different processors"), ("new", "called equally often"):
        text = cli.text("diff", f"--function={function}", "diff.callgrind")
        assert reason in text and text == cli.text("diff", f"--function={function}", *files)


def test_a_normalised_export_keeps_the_absolute_costs(cli, pair):
    cli.run("diff", "--normalise=0.3", "-o", "diff.callgrind", *pair)
    assert cli.json("diff", "--normalise=none", "diff.callgrind")["total"]["after"] == 1100


def test_reopens_repeated_runs_and_stacks(cli):
    runs = [cli.write(f"run{n}", f"main;a;b;a {n * 7}\nmain;b {n % 3 + 20}\nmain;only{n} 1\n") for n in (10, 11, 30, 32)]
    for files in (runs[1:3], [*runs[:2], "--vs", *runs[2:]]):
        cli.run("diff", "-o", "diff.callgrind", *files)
        annotate(cli, "diff.callgrind")
        for name in ("json", "folded"):
            assert cli.text("diff", f"--format={name}", "diff.callgrind") == cli.text("diff", f"--format={name}", *files)


def test_reopens_with_other_options_and_from_anywhere(cli, pair):
    text = cli.text("diff", "--format=callgrind", *pair)
    cli.write("packed", gzip.compress(text.replace("\n", "\r\n").encode()))
    assert cli.json("diff", "-", input=text) == cli.json("diff", "packed") == cli.json("diff", *pair)
    assert cli.json("diff", "--join=old=>fresh", "packed") == cli.json("diff", "--join=old=>fresh", *pair)
    assert cli.text("diff", "--format=callgrind", "packed") == text
    assert "packed" in cli.error("diff", "-o", "packed", "packed")
    assert "open it alone" in cli.error("diff", "before", "packed")


def test_version_1_still_opens(cli):
    folder = cli.root / "tests/fixtures/export"
    report = cli.json("diff", folder / "version-1.callgrind")
    assert [(event["name"], event["after"]) for event in report["events"]] == [("Ir", 310), ("Dr", 5), ("Both", 320)]
    assert report["total"] == {"before": 160, "after": 620, "delta": 460}
    rows = {row["name"]: row for row in report["functions"]}
    assert [rows["walk"]["before"][key] for key in ("self", "inclusive", "calls")] == [120, 120, 3]
    assert (rows["tea"]["match"], rows["tea"]["before"]["symbols"][0]["name"]) == ("user", "café%")

    # Its rows refer to the symbols of a mean, so the way that runs join is part of the format.
    runs = cli.json("diff", folder / "version-1-runs.callgrind")
    assert [(row["before"]["self"], row["after"]["self"]) for row in runs["functions"]] == [(200, 900)]
    assert "only one dump" in runs["warnings"][0]

    stacks = cli.text("diff", "--format=folded", folder / "version-1-stacks.callgrind")
    assert sorted(stacks.splitlines()) == ["main;a;b 11 30", "main;b 4 0", "main;c 0 2"]
    assert cli.json("diff", folder / "version-1-stacks.callgrind")["profiles"]["before"]["runs"] == 2


def test_version_2_still_opens(cli):
    path = cli.root / "tests/fixtures/export/version-2.callgrind"
    (finding,) = cli.json("diff", path)["findings"]
    commit = "946cf8c5364e88c397c21555cfb7fea36968e783"
    location = dict(side="after", file="/project/f.c", line=6, name="f", edited=True, commit=commit)
    assert finding["delta"] == 4000 and location.items() <= finding["location"].items()
    assert re.search(r"(?s)Go twice.*slow \(1\).*slow \(2\)", cli.text("diff", path))
    assert "for different processors" in cli.text("diff", "--function=__memcmp_sse2", path)


def test_findings_keep_their_edits_when_the_sources_are_gone(cli):
    for side, rounds in ("old", 1), ("new", 5):
        (cli.folder / f"{side}-src").mkdir()
        cli.write(f"{side}-src/f.c", f"int f (void)\n{{\n  setup ();\n  return slow ({rounds});\n}}\n")
        cli.write(side, f"events: Ir Dr\nfl=f.c\nfn=f\n2 3 1\n3 7 1\n4 {rounds}000 {rounds}00\n")
    text, report = cli.text("diff", "old", "new"), cli.json("diff", "old", "new")
    assert report["findings"][0]["location"]["edited"] and "slow (5)" in text
    cli.run("diff", "-o", "diff.callgrind", "old", "new")
    shutil.rmtree(cli.folder / "old-src"), shutil.rmtree(cli.folder / "new-src")
    assert (cli.text("diff", "diff.callgrind"), cli.json("diff", "diff.callgrind")) == (text, report)
    assert cli.text("diff", "--format=callgrind", "diff.callgrind") == cli.read("diff.callgrind")
    # The hunk's costs are those of one event, and its row is that of one matching.
    for option in "--event=Dr", "--match=exact":
        location = cli.json("diff", option, "diff.callgrind")["findings"][0]["location"]
        assert (location["line"], location["edited"]) == (4, None)


def test_a_newer_or_damaged_export_is_refused(cli, pair):
    text = cli.text("diff", "--format=callgrind", *pair)
    assert "newer" in cli.error("diff", "-", input=text.replace("#% version 2", "#% version 3"))
    without_comments = re.sub(r"(?m)^#.*\n", "", text)
    for damaged in (text[: len(text) // 2], text[:-60], text.replace(" 20 600\n", " 20 601\n"), without_comments):
        assert "cut short or edited" in cli.error("diff", "-", input=damaged)


def test_namesakes_stay_apart(cli):
    text = "events: Ir\nob=app\nfl=a/util.c\nfn=helper\n1 {}\nfl=b/util.c\nfn=helper\n1 {}\nob=lib\nfn=helper\n1 {}\n"
    files = cli.write("a", text.format(1, 20, 300)), cli.write("b", text.format(2, 40, 600))
    cli.run("diff", "--match=exact", "-o", "diff.callgrind", *files)
    assert len(set(re.findall(r"(?m)^fn=\(\d+\) (.*)", cli.read("diff.callgrind")))) == 2
    assert sorted(row[0] for row in read_annotation(annotate(cli, "diff.callgrind")).values()) == [1, 20, 300, 321]


def test_event_names_and_negative_costs(cli):
    text = "events: Time_(10ns) Time10ns Calls 1st\nfn=f\n1 {} 2 3 4\ncfn=g\ncalls=1 1\n1 0\nfn=g\n1 0\n"
    done = cli.run("diff", "-o", "diff.callgrind", cli.write("a", text.format(-5)), cli.write("b", text.format(3)))
    assert "no negative costs" in done.stderr
    assert event_names(cli.read("diff.callgrind"))[::5] == "Time10nsChange Time10ns2Change Calls2Change Event1stChange CallsInc".split()
    assert read_annotation(annotate(cli, "diff.callgrind"))["PROGRAM TOTALS"][:5] == [8, 8, 0, 0, 3]
    assert cli.json("diff", "diff.callgrind")["total"]["before"] == -5


def test_more_events_than_kcachegrind_takes(cli):
    names = " ".join(f"E{n}" for n in range(60))
    files = [cli.write(side, f"events: {names}\nfn=f\n1{f' {cost}' * 60}\n") for side, cost in (("a", 1), ("b", 2))]
    done = cli.run("diff", "--event=E59", "--format=callgrind", *files)
    assert "39 of the 60 events" in done.stderr and "39 of the 60 events" in done.stdout
    assert event_names(done.stdout)[0] == "E59Change" and len(event_names(done.stdout)) <= 200
    assert len(cli.json("diff", "-", input=done.stdout)["events"]) == 60
    chosen = cli.text("diff", "--export-events=E50,E3", "--format=callgrind", *files)
    assert event_names(chosen)[:10:5] == ["E50Change", "E3Change"] and "E4Change" not in chosen
