"""diff, show and parts, as text and JSON."""

import fcntl
import os
import pty
import re
import struct
import termios

import pytest


def rows(report):
    return {row["name"]: row for row in report["functions"]}


def listed(text, heading):
    """The lines of the table under a heading, split into cells."""
    table = text.split(heading + "\n")[1].split("\n\n")[0]
    return [re.split(r" {2,}", line.strip()) for line in table.splitlines()]


def test_json_has_every_row_and_call(cli, pair):
    report = cli.json("diff", *pair)
    assert (report["format_version"], report["event"]) == (1, "Ir")
    assert report["total"] == {"before": 1000, "after": 1100, "delta": 100}
    assert report["events"] == [{"name": "Ir", "derived": False, "before": 1000, "after": 1100}]
    found = rows(report)
    statuses = {name: row["status"] for name, row in found.items()}
    assert statuses == dict(main="changed", parse="changed", sort="changed", steady="unchanged", old="removed", fresh="added")
    symbol = {"name": "sort", "file": "app.c", "object": "app", "self": 500}
    assert found["sort"]["after"] == {"self": 500, "inclusive": 500, "calls": 3, "symbols": [symbol]}
    assert found["old"]["after"] is None
    call = {"caller": found["main"]["id"], "callee": found["fresh"]["id"], "before": None}
    assert call | {"after": {"count": 90, "cost": 30}} in report["calls"] and len(report["calls"]) == 5
    assert report["findings"][0]["function"] == found["parse"]["id"]


def test_text_leads_with_totals_and_findings(cli, pair):
    text = cli.text("diff", *pair)
    assert re.search(r"Before +1,?000 +before\n +After +1,?100 +after\n +Change +\+100 +\+10", text)
    assert text.index("Findings") < text.index("▲ parse") < text.index("Largest changes")
    table = listed(text, "Largest changes in self cost")
    assert table[1] == ["+210", "+70%", "300", "510", "+210", "0", "parse"]
    assert [line[6:] for line in table[2:]] == [["sort"], ["old", "(removed)"], ["fresh", "(added)"]]
    assert "\x1b" not in text and " \n" not in text


def test_rows_can_be_ordered_cut_and_searched(cli, pair):
    table = listed(cli.text("diff", "--sort=calls", "-n", 1, *pair), "Largest changes in calls")
    assert table[1][0] == "+90" and table[2] == ["2 more are not shown."]
    table = listed(cli.text("diff", "--search=ste", *pair), "Functions that match “ste”")
    assert [line[-1] for line in table[1:]] == ["steady"]


def test_one_function_with_its_calls(cli, pair):
    text = cli.text("diff", "--function=sort", *pair)
    assert listed(text, "Callers of sort")[1] == ["−100", "−17%", "600", "500", "−2", "3", "main"]
    assert listed(text, "Callees of sort") == [["None."]]


def test_show(cli, pair):
    report = cli.json("show", "before")
    assert report["total"] == rows(report)["main"]["inclusive"] == 1000
    assert listed(cli.text("show", "before"), "Functions by self cost")[1] == ["600", "60%", "600", "60%", "5", "sort"]


def test_colour_and_width_follow_the_terminal(cli):
    files = [cli.profile(side, {"long_" * 40: (1, cost)}) for side, cost in (("a", 5), ("b", 9))]
    leader, follower = pty.openpty()
    fcntl.ioctl(follower, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
    cli.run("diff", *files, stdout=follower, env={"TERM": "xterm"})
    os.write(follower, b"END")
    output = b""
    while not output.endswith(b"END"):
        output += os.read(leader, 65536)
    os.close(leader), os.close(follower)
    assert b"\x1b[31m+4" in output
    last = re.sub(r"\x1b\[\d*m", "", output.decode()).splitlines()[-2]
    assert last.endswith("…") and len(last) <= 100


def test_standard_input_and_odd_file_names(cli, pair):
    cli.write("-é b", cli.read("after"))
    assert cli.json("diff", "--", "-", "-é b", input=cli.read("before"))["total"]["delta"] == 100


def test_repeated_runs_and_pieces(cli):
    runs = [cli.profile(f"run{cost}", {"work": (1, cost)}) for cost in (90, 110, 190, 210)]
    arguments = [*runs[:2], "--vs", *runs[2:]]
    total = cli.json("diff", *arguments)["total"]
    assert (total["before"], total["after"], total["noise"]["before"]) == (110, 210, {"least": 100, "most": 120})
    assert "(mean of 2 runs), runs from 100 to 120" in cli.text("diff", *arguments)
    assert cli.json("diff", "--sum", *arguments)["total"] == {"before": 220, "after": 420, "delta": 200}


def test_parts(cli):
    part = "part: {0}\ndesc: Trigger: step {0}\nevents: Ir\nfn=main\n1 {1}\ntotals: {1}\n"
    run = cli.write("run", "# callgrind format\n" + "".join(part.format(n, n * 100) for n in (1, 2, 3)))
    assert [(part["part"], part["total"]) for part in cli.json("parts", run)["parts"]] == [(1, 100), (2, 200), (3, 300)]
    assert re.search(r"200 +33% +run +step 2", cli.text("parts", run))
    total = cli.json("diff", "--parts-before=1", "--parts-after=2-3", run, run)["total"]
    assert (total["before"], total["after"]) == (100, 500)
    assert "no part 4" in cli.error("show", "--parts=4", run)


def test_split_and_join(cli, pair):
    assert rows(cli.json("diff", "--join=old=>fresh", *pair))["fresh"]["before"]["self"] == 40
    split = cli.json("diff", "--split=sort", *pair)["functions"]
    assert sorted(row["status"] for row in split if row["name"] == "sort") == ["added", "removed"]


def test_normalising_stays_visible(cli, pair):
    assert cli.json("diff", "--normalise=2", *pair)["total"]["after"] == 2200
    for name in ("text", "markdown", "csv", "callgrind", "cachegrind"):
        done = cli.run("diff", "--normalise=2", f"--format={name}", *pair)
        assert "Normalised" in done.stdout + done.stderr


def test_columns_of_perf_diff(cli, pair):
    options = ["--compute=delta", "--compute=ratio", "--compute=wdiff:2,1"]
    computed = rows(cli.json("diff", *options, *pair))["parse"]["computed"]["self"]
    assert computed == pytest.approx({"share_delta": 510 / 1100 - 0.3, "ratio": 1.7, "weighted": -90})
    assert listed(cli.text("diff", *options, *pair), "self cost")[1][4:7] == ["+16.36 pt", "×1.700", "−90"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("", "No command"),
        ("before after", "no command “before”"),
        ("diff", "No profile"),
        ("diff before", "not an exported diff"),
        ("diff before missing", "missing: "),
        ("diff before after after", "--vs"),
        ("diff before --vs", "each side"),
        ("diff - -", "only be read once"),
        ("show before after", "takes one profile"),
        ("show before --format=callgrind", "does not write callgrind"),
        ("diff before after --bogus", "--bogus"),
        ("diff before after --format=xml", "no format “xml”"),
        ("diff before after --event=Dr", "Dr"),
        ("diff before after --function=nobody", "nobody"),
        ("diff before after --search=a --format=json", "does not apply"),
        ("diff before after --view=flame", "for pictures"),
        ("diff before after --mod-funcname=x", "x"),
    ],
)
def test_bad_usage_is_one_line(cli, pair, arguments, message):
    assert message in cli.error(*arguments.split())


def test_a_delta_past_64_bits_is_refused(cli):
    files = [cli.write(f"cost{cost}", f"events: Ir\nfn=f\n1 {cost}\n") for cost in (-9 * 10**18, 9 * 10**18)]
    assert "overflows 64 bits" in cli.error("diff", *files)


def test_inner_calls_through_a_trampoline_keep_their_cost(cli):
    """apply runs add, which recurses and uses apply for a comparison that never comes back."""
    profile = cli.write(
        "profile",
        "creator: callgrind-3.19.0\nevents: Ir\nfn=apply\n1 1\ncfn=add\ncalls=1 1\n1 50\n"
        "fn=add\n1 5\ncfn=apply'2\ncalls=1 1\n2 10\ncfn=add'2\ncalls=1 1\n3 35\n"
        "fn=add'2\n1 5\ncfn=apply'2\ncalls=3 1\n2 30\nfn=apply'2\n1 40\ntotals: 51\n",
    )
    report = cli.json("diff", profile, profile)
    add, apply = (rows(report)[name]["id"] for name in ("add", "apply"))
    calls = {(call["caller"], call["callee"]): call["before"] for call in report["calls"]}
    assert calls[add, apply] == {"count": 4, "cost": 40}
    assert [line["before"]["inclusive"] for line in cli.json("annotate", "add", profile, profile)["lines"]] == [10, 40, 0]


@pytest.mark.parametrize("options", ["--compute=wdiff:1,1", "--format=markdown", "--function=draw"])
def test_shares_of_different_events_have_no_unit(cli, options):
    """A quarter of 4 MB against three quarters of 8,000 instructions: After never had any bytes."""
    body = "events: {0}\nfn=main\n1 {1}\ncfn=draw\ncalls=1 1\n1 {2}\nfn=draw\n1 {2}\n"
    files = cli.write("a", body.format("Memory_(bytes)", 3000000, 1000000)), cli.write("b", body.format("Ir", 2000, 6000))
    done = cli.run("diff", "--event=Memory_(bytes)", "--event-after=Ir", "--fail-above=draw:900%", options, *files)
    text = done.stdout + done.stderr
    assert re.findall(r"[\d.]+ [kM]?B\b", text) == ["4.00 MB"] and "8,000" in text
    assert re.search(r"\+50.00 pt\W+\+200%\W+25%\W+75%", text) and "by +50.00 pt of the total" in text


@pytest.mark.parametrize("options", ["--format=text", "--format=markdown", "--function=work", "--normalise=2"])
def test_exact_numbers_reach_every_sentence(cli, options):
    runs = [cli.profile(f"run{n}", {"work": (n * 54321, n * 1234567)}) for n in (10, 11, 30, 32)]
    done = cli.run("diff", "--exact-numbers", "--fail-above=900%", options, *runs[:2], "--vs", *runs[2:])
    text = done.stdout + done.stderr
    assert "12,345,680 to 13,580,247" in text and not re.search(r"\d [kMG]\b", text)


def test_every_output_has_the_same_rows_in_the_same_order(cli):
    files = [cli.write(name, "".join(f"main;f{n} {cost}\n" for n, cost in enumerate(costs))) for name, costs in
             (("a", (90000, 10, 500, 20)), ("b", (90300, 200, 500, 23)))]
    text = listed(cli.text("diff", *files), "Largest changes in self cost")
    assert [(line[-1], line[0]) for line in text[1:4]] == [("f1", "+190"), ("f0", "(+300)"), ("f3", "(+3)")]
    markdown = re.findall(r"(?m)^\| `(.*)` \| (.*) \|$", cli.text("diff", "--format=markdown", *files))
    assert [[*cells.split(" | "), name] for name, cells in markdown] == text[1:4]
    assert re.findall(r'(?m)^"(f\d)', cli.text("diff", "--format=csv", *files)) == ["f1", "f0", "f3", "f2"]


def test_findings_of_shares_do_not_depend_on_the_unit(cli):
    """run calls sort, whose compare calls run again. The event B is four times A."""

    def write(n):
        lines = ["creator: callgrind-3.19.0", "events: A B"]
        inner = 100 * n
        for name, own, callee, count, below in [
            ("main", 10, "run", 1, 9100 + inner),
            ("run", 9000, "sort", 1, 100 + inner),
            ("sort", 100, "compare", n, inner),
            ("compare", 0, "run'2", n, inner),
        ]:
            lines += [f"fn={name}", f"1 {own} {4 * own}", f"cfn={callee}", f"calls={count} 1", f"1 {below} {4 * below}"]
        lines += ["fn=run'2", f"1 {inner} {4 * inner}", "fn=other", "1 20000 80000"]
        lines += [f"totals: {29110 + inner} {4 * (29110 + inner)}", ""]
        return cli.write(f"run{n}", "\n".join(lines))

    def findings(before, after):
        report = cli.json("diff", f"--event={before}", f"--event-after={after}", write(100), write(200))
        return [finding["text"] for finding in report["findings"]]

    assert findings("A", "B") == findings("B", "A") != []
