"""annotate: costs by line across edited source, the search for that source, and machine code."""

import html
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures/source"
SIDES = ("before", "after")
OLD = "int f (void)\n{\n  setup ();\n  return slow (1);\n}\n"
NEW = "// one\n// two\nint f (void)\n{\n  setup ();\n  return slow (2);\n}\n"


def copy_pair(cli, name):
    shutil.copytree(FIXTURES / name, cli.folder / name)
    for source in (cli.folder / name).glob("*-source/src/*"):
        os.utime(source, (1000, 1000))
    return [f"{name}/{side}.callgrind.xz" for side in SIDES]


def write(cli, name, text, time):
    path = cli.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    os.utime(path, (time, time))


def write_runs(cli, path):
    """Runs of OLD at the time 2000 and of NEW at 4000."""
    write(cli, "old.out", f"events: Ir\nfl={path}\nfn=f\n2 3\n3 7\n4 10\n", 2000)
    write(cli, "new.out", f"events: Ir\nfl={path}\nfn=f\n4 3\n5 7\n6 50\n", 4000)
    return "old.out", "new.out"


def delta(line, metric="self"):
    before, after = ((line[side] or {}).get(metric, 0) for side in SIDES)
    return after - before


def rows(report):
    """(line before, line after, self delta) of each line with a cost."""
    costly = [line for line in report["lines"] if any((line[s] or {}).get("self") for s in SIDES)]
    return [(*((line[s] or {}).get("line") for s in SIDES), delta(line)) for line in costly]


def texts(report, side):
    return [line[side]["text"] for line in report["lines"] if line[side] and line[side]["self"]]


def test_builds_whose_debug_information_differs(cli):
    """The code is the same in each, so no line may show a change."""
    write(cli, "mix.h", "static inline long mix (long x)\n{\n  return (x ^ x << 13) * 31;\n}\n", 1000)
    loop = "  for (long i = 0; i < 9000; i++)\n    sum += mix (i) + abs (rand ());\n"
    write(cli, "a.c", f'#include <stdlib.h>\n#include "mix.h"\nint main (void)\n{{\n  long sum = 0;\n{loop}  return !sum;\n}}\n', 1000)
    for level in "-gdwarf-4", "-g0":
        cli.tool("cc", "-O1", level, "a.c", "-o", "app")
        cli.tool("valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file=run{level}", "./app")
    for files, side in (("run-gdwarf-4", "run-g0"), "After"), (("run-g0", "run-gdwarf-4"), "Before"):
        text = cli.text("annotate", "main", *files)
        assert f"{side} has no line numbers" in text and "\na.c\n" in text and "sum += mix" in text
        assert not re.search(r"[+−]\d|\(new\)|not found", text.split("cannot be compared")[1])


def test_the_source_diff_as_markdown_and_as_a_picture(cli):
    write(cli, "v1/f.c", OLD.replace("setup ();", "```"), 1000)
    write(cli, "v2/f.c", NEW.replace("setup ();", "```").replace("// one", "<b>*x*</b>"), 1000)
    arguments = ["annotate", "--source-before=v1", "--source-after=v2", "f", *write_runs(cli, "f.c")]
    table = cli.text(*arguments).split("\n\n")[-1].splitlines()
    cli.run(*arguments, "-o", "f.md")
    blocks = re.findall(r'(?s)<code class="language-diff">(.*?)</code>', cli.tool("cmark-gfm", "--unsafe", "f.md"))
    lines = html.unescape("".join(blocks)).splitlines()
    assert len(blocks) == 1 and [line[1:] for line in lines] == table
    assert [line[0] for line in lines if "slow" in line] == ["-", "+"]

    for name in "f.png", "f.svg", "f.pdf":
        cli.run(*arguments, "-o", name)
    image = Image.open(cli.folder / "f.png").convert("RGB")
    assert image.height > 2 * 19 * len(table)
    assert any(red > blue + 100 for _, (red, _, blue) in image.getcolors(1 << 20))
    assert (cli.folder / "f.pdf").read_bytes().startswith(b"%PDF") and "<svg" in cli.read("f.svg")
    assert "one of the sources" in cli.error(*arguments, "--format=markdown", "-o", "v2/f.c")

    long = cli.write("long", "events: Ir\nfn=f\n" + "".join(f"fi={n}.h\n1 {n}\n" for n in range(300)))
    cli.run("annotate", "--inlined", "f", long, "-o", "long.png")
    assert 16000 < Image.open(cli.folder / "long.png").height <= 16384


def test_a_line_that_only_moved_shows_no_change(cli):
    report = cli.json("annotate", "even", *copy_pair(cli, "cpp"))
    assert rows(report) == [(39, 48, 0)]
    (line,) = [line for line in report["lines"] if line["after"]["line"] == 48]
    assert (line["change"], delta(line, "inclusive")) == ("same", 0)
    assert line["after"]["inclusive"] == report["function"]["after"]["inclusive"]
    assert "long even(int n)" in line["text"]
    assert report["warnings"] == []


def test_an_edited_line_and_the_calls_that_it_inlines(cli):
    pair = copy_pair(cli, "cpp")
    report = cli.json("annotate", "bill", *pair)
    (edited,) = [line for line in report["lines"] if line["change"] == "edited"]
    assert (edited["before"]["line"], edited["after"]["line"]) == (34, 43)
    assert "auto &o" in edited["before"]["text"] and "auto o" in edited["text"]
    new = [call for line in report["lines"] for call in line["calls"] if call["before"] is None]
    assert [call["after"]["count"] for call in new] == [20000, 20000]
    assert [file["inlined"] for file in report["files"]] == [False, True, True, True]
    for side in SIDES:
        for parts in (report["lines"], report["files"]):
            total = sum(part[side]["self"] for part in parts if part[side])
            assert total == report["function"][side]["self"]

    text = cli.text("annotate", "bill", *pair)
    expected = ["−   for (const auto &o", "43  ~   for (const auto o", "Inlined from basic_string.h"]
    places = [text.index(part) for part in [*expected, "_M_construct (new)", "operator delete (new)"]]
    assert places == sorted(places)
    assert " 544 " not in text and " 544" in cli.text("annotate", "--inlined", "bill", *pair)


def test_the_edited_closure_leads(cli):
    report = cli.json("annotate", "camlMain__fun_1300", *copy_pair(cli, "ocaml"))
    leader = max(report["lines"], key=lambda line: delta(line, "inclusive"))
    assert (leader["before"]["line"], leader["after"]["line"], leader["change"]) == (10, 21, "edited")
    assert "max m i" in leader["text"] and leader["before"]["self"] > 0


def test_the_line_after_a_call_does_not_move_the_base(cli):
    profile = FIXTURES / "call-line-base.callgrind"
    report = cli.json("annotate", "main", profile, profile)
    costs = {line["after"]["line"]: line["after"]["self"] for line in report["lines"]}
    assert costs == {20: 3, 26: 0, 27: 4, 29: 5}


def test_a_missing_source_leaves_numbers_and_costs(cli):
    runs = write_runs(cli, "/gone/app.c")
    report = cli.json("annotate", "f", *runs)
    assert rows(report) == [(2, 4, 0), (3, 5, 0), (4, 6, 40)]
    assert {line["text"] for line in report["lines"]} == {None}
    text = cli.text("annotate", "f", *runs)
    assert "app.c was not found." in text and "as an estimate" in text and "+40" in text


def test_folders_are_searched_by_the_longest_suffix(cli):
    runs = write_runs(cli, "/ci/lib/src/app.c")
    write(cli, "v1/app.c", "wrong\n" * 9, 1000)
    write(cli, "v1/src/app.c", OLD, 1000)
    write(cli, "v2/deep/lib/src/app.c", NEW, 1000)
    write(cli, "v2/deep/tool/src/app.c", "wrong\n" * 9, 1000)
    report = cli.json("annotate", "--source-before=v1", "--source-after=v2", "f", *runs)
    assert [texts(report, side)[-1] for side in SIDES] == ["  return slow (1);", "  return slow (2);"]
    assert report["warnings"] == []
    whole = cli.json("annotate", "--whole-file", "--source-before=v1", "--source-after=v2", "f", *runs)
    assert [line["text"] for line in whole["lines"]] == NEW.splitlines()
    assert "no such folder" in cli.error("annotate", "--source-before=v3", "f", *runs)


def test_a_file_edited_between_the_runs_is_only_afters(cli):
    write(cli, "tree/app.c", NEW, 3000)
    report = cli.json("annotate", "f", *write_runs(cli, cli.folder / "tree/app.c"))
    assert texts(report, "before") == [None] * 3 and texts(report, "after")[1] == "  setup ();"
    assert rows(report) == [(2, 4, 0), (3, 5, 0), (4, 6, 40)]
    assert "has changed since Before was recorded" in report["warnings"][0]


def test_one_version_is_noticed_without_the_help_of_times(cli):
    write(cli, "app.c", OLD, 1000)
    report = cli.json("annotate", "f", *write_runs(cli, "/ci/app.c"))
    assert texts(report, "after") == [None] * 3 and texts(report, "before")[1] == "  setup ();"
    assert "taken to be Before’s" in report["warnings"][0]


@pytest.mark.parametrize(
    "text, time, notice", [(NEW, 5000, "newer than its profile"), ("\n" * 4, 1000, "does not fit")]
)
def test_a_doubtful_file_says_so(cli, text, time, notice):
    write(cli, "old-source/app.c", OLD, 1000)
    write(cli, "new-source/app.c", text, time)
    report = cli.json("annotate", "f", *write_runs(cli, "/ci/app.c"))
    assert [report["files"][0][side]["doubtful"] for side in SIDES] == [False, True]
    assert notice in report["warnings"][0]


@pytest.mark.parametrize("recorded_here", [True, False])
def test_before_from_a_git_revision(cli, recorded_here):
    name = "src/a b;$c.c"
    write(cli, f"tree/{name}", OLD, 1000)
    git = ["git", "-C", cli.folder / "tree", "-c", "user.name=test", "-c", "user.email=test"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "first"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    write(cli, f"tree/{name}", NEW, 3000)
    runs = write_runs(cli, cli.folder / "tree" / name if recorded_here else f"/ci/{name}")
    arguments = ["f", *runs] if recorded_here else ["--source=tree", "f", *runs]

    report = cli.json("annotate", "--revision-before=HEAD", *arguments)
    assert [texts(report, side)[-1] for side in SIDES] == ["  return slow (1);", "  return slow (2);"]
    assert report["files"][0]["before"]["source"].endswith(f":{name}") and report["warnings"] == []
    for revision in ("v9", "--all"):
        error = cli.error("annotate", f"--revision-before={revision}", *arguments)
        assert f"no revision “{revision}”" in error


def test_source_text_cannot_drive_the_terminal(cli):
    write(cli, "app.c", "x\n\x1b[2Jy\nz\nw\n", 1000)
    text = cli.text("annotate", "f", write_runs(cli, "app.c")[0])
    assert "\x1b" not in text and "\\x1b[2Jy" in text


def test_different_events_read_as_shares(cli):
    before = cli.write("before", "events: A\nfl=a.c\nfn=f\n1 100\nfn=g\n5 300\n")
    after = cli.write("after", "events: B\nfl=a.c\nfn=f\n1 7\nfn=g\n5 7\n")
    lines = cli.text("annotate", "--event=A", "--event-after=B", "f", before, after).splitlines()
    assert "Self: 25% → 50% (+25.00 pt, +100%)" in lines
    assert lines[-1].split() == ["25%", "50%", "+25.00", "pt", "1", "1"]


def test_bad_usage(cli, pair):
    assert "takes a function" in cli.error("annotate", "main")
    assert "nowhere" in cli.error("annotate", "nowhere", *pair)
    assert "--dump-instr=yes" in cli.error("annotate", "--machine-code", "main", *pair)


def record_loop(cli, folder, rounds, padding, *options):
    program = f"""
        volatile int sink;
        void pad (void) {{ {"sink++;" * padding} }}
        void step (void) {{ sink++; }}
        void loop (int n) {{ for (int i = 0; i < n; i++) step (); }}
        int main (void) {{ loop ({rounds}); return 0; }}
    """
    write(cli, f"{folder}/loop.c", program, 1000)
    options = ["--dump-instr=yes", "--collect-jumps=yes", "--callgrind-out-file=run.out", *options]
    for command in (
        ["cc", "-gdwarf-4", "-O0", "loop.c", "-o", "loop"],
        ["valgrind", "--tool=callgrind", *options, "./loop"],
    ):
        subprocess.run(command, cwd=cli.folder / folder, check=True, capture_output=True)
    return f"{folder}/run.out"


def test_machine_code(cli):
    runs = record_loop(cli, "v1", 100, 0), record_loop(cli, "v2", 300, 5)
    report = cli.json("annotate", "--machine-code", "loop", *runs)
    lines = report["lines"]
    assert report["warnings"] == [] and {line["change"] for line in lines} == {"same"}
    assert all(line["before"]["address"] != line["after"]["address"] for line in lines)
    for side, rounds in zip(SIDES, (100, 300)):
        for metric in ("self", "inclusive"):
            assert sum(line[side][metric] for line in lines) == report["function"][side][metric]
        (call,) = [line for line in lines if line["calls"]]
        assert "<step>" in call[side]["text"] and call[side]["self"] == rounds
        assert (call["calls"][0]["name"], call["calls"][0][side]["count"]) == ("step", rounds)
        jumps = [(j[side]["count"], j[side]["executed"]) for line in lines for j in line["jumps"]]
        assert (rounds, rounds + 1) in jumps
    assert "300 iterations instead of 100" in cli.text("annotate", "--machine-code", "loop", *runs)

    shutil.copy(cli.folder / "v2/loop", cli.folder / "v1/loop")
    os.utime(cli.folder / "v1/loop", (1000, 1000))
    (cli.folder / "v2/loop").unlink()
    report = cli.json("annotate", "--machine-code", "loop", *runs)
    assert {line["text"] for line in report["lines"]} == {None}
    assert "not the build that was profiled" in report["warnings"][0]
    assert "loop was not found" in report["warnings"][1]


def instructions_of_loop(cli, *operands):
    lines = cli.json("annotate", "--machine-code", "loop", *operands)["lines"]
    return [
        [(line[side]["self"], line[side]["inclusive"], [call[side] for call in line["calls"]]) for line in lines]
        for side in SIDES
    ]


def test_machine_code_counts_each_dump_of_a_glob_once(cli):
    run = record_loop(cli, "v1", 100, 0, "--dump-after=loop")
    before, after = instructions_of_loop(cli, run, f"{run}.1", "--vs", run)
    assert before == after and max(cost for cost, _, _ in after) == 101


@pytest.mark.parametrize("options, rounds", [([], 200), (["--sum"], 400)])
def test_machine_code_of_runs_from_two_build_folders(cli, options, rounds):
    runs = record_loop(cli, "one", 100, 0), record_loop(cli, "two", 300, 0)
    before, after = instructions_of_loop(cli, *options, *runs, "--vs", *runs[::-1])
    assert before == after
    (call,) = [calls[0] for _, _, calls in after if calls]
    assert call["count"] == rounds and max(cost for cost, _, _ in after) <= rounds + 2


def test_machine_code_that_does_not_add_up_is_refused(cli):
    run = cli.write("mixed", "positions: instr\nevents: Ir\nfn=f\n0x10 5\npositions: line\n3 900\n")
    assert "only a part of the cost" in cli.error("annotate", "--machine-code", "f", run)


def test_the_output_never_replaces_a_source(cli):
    cli.write("app.c", "int main;\n")
    profile = cli.profile("profile", {})
    assert "one of the sources" in cli.error("annotate", "main", profile, profile, "-o", "./app.c")
    assert cli.read("app.c") == "int main;\n"
