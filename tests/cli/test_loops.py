"""annotate --machine-code: loops, as real compilers make them and as random programs run them."""

import random
import subprocess
from collections import Counter

import pytest

SIDES = ("before", "after")
PROGRAM = """#include <stdlib.h>
#define APART __attribute__ ((noinline))
int cells[64][64], extra;
volatile int sizes[] = { 1003, 60, 50 };
APART int sum (const int *v, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) // sum
    total += v[i] * 3;
  return total;
}
APART int grid (int n) {
  int best = 0;
  if (n > 64)
    for (;;) abort ();
  for (int y = 0; y < n; y++) { // rows
    int row = 0;
    for (int x = 0; x < n; x++) // columns
      row += cells[y][x] & 1 ? cells[y][x] / (x + 1) : x;
    best = row > best ? row : best;
  }
  return best;
}
APART int draw (int n) {
  int total = 0;
#ifdef EDITED
  for (int i = 0; i < n; i++) // new
    extra += cells[1][i] / (i + 2);
#endif
  for (int i = 0; i < n; i++) // draws
    total += rand () & 1;
  return total;
}
APART int find (int n) {
  int i = 0;
  while (sizes[0] != i && i < n) // both
    i++;
  return i;
}
int main (void) {
  int result = 0;
  for (int i = 0; i < 4096; i++)
    cells[i / 64][i % 64] = i * i / 3;
  for (int i = 0; i < 10; i++)
    result += sum (cells[0], sizes[0]) + grid (sizes[1]) + draw (sizes[2]) + find (sizes[2]);
  return result == 1;
}
"""
LINES = {text.split("// ")[1]: number for number, text in enumerate(PROGRAM.splitlines(), 1) if "// " in text}
PLAIN = "-fno-tree-vectorize -fno-unroll-loops"
BUILDS = {
    "gcc": f"gcc -O2 {PLAIN}",
    "clang": f"clang -O2 {PLAIN}",
    "unoptimised": "gcc -O0",
    "naive": "clang -O0",
    "unrolled": "gcc -O2 -fno-tree-vectorize -funroll-loops",
    "vectorised": "clang -O2",
    "edited": f"gcc -O2 {PLAIN} -DEDITED",
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Per build its profile, and under "BUILD-bare" one without recorded jumps."""
    folder = tmp_path_factory.mktemp("loops")
    (folder / "loops.c").write_text(PROGRAM)
    paths = {}
    for name, compiler in BUILDS.items():
        subprocess.run([*compiler.split(), "-gdwarf-4", "loops.c", "-o", name], cwd=folder, check=True)
        paths[name] = folder / f"{name}.out"
        valgrind = ["valgrind", "-q", "--tool=callgrind", "--dump-instr=yes", "--collect-jumps=yes"]
        subprocess.run([*valgrind, f"--callgrind-out-file={paths[name]}", folder / name], check=True)
        paths[f"{name}-bare"] = folder / f"{name}-bare.out"
        lines = paths[name].read_text().splitlines(keepends=True)
        jumps = {i + rest for i, line in enumerate(lines) if line.startswith(("jump=", "jcnd=")) for rest in (0, 1)}
        paths[f"{name}-bare"].write_text("".join(line for i, line in enumerate(lines) if i not in jumps))
    return paths


def annotate(cli, function, *profiles):
    """Also checks what holds for every listing."""
    report = cli.json("annotate", "--machine-code", function, *profiles)
    for side in SIDES:
        own = [line[side] for line in report["lines"] if line[side]]
        addresses = [int(line["address"], 16) for line in own]
        assert addresses == sorted(set(addresses))
        assert sum(line["self"] for line in own) == report["function"][side]["self"]
        for loop in report["loops"]:
            inside = sum(line["self"] for line in own if line["loop"] == loop["id"])
            assert inside == (loop[side]["self"] if loop[side] else 0)
            if loop[side]:
                assert loop[side]["iterations"] * loop[side]["instructions_per_iteration"] == pytest.approx(inside)
    for line in report["lines"]:
        if line["before"] and line["after"] and line["change"] != "same":
            assert line["before"]["loop"] == line["after"]["loop"] and line["before"]["self"] and line["after"]["self"]
    return report


def describe(loop):
    return loop and (loop["source"]["line"], loop["entries"], loop["iterations"])


def pairs(report):
    return {tuple(describe(loop[side]) for side in SIDES) for loop in report["loops"]}


@pytest.mark.parametrize("other", ["clang", "unoptimised", "naive"])
def test_nested_loops_have_the_counts_of_the_source(cli, runs, other):
    report = annotate(cli, "grid", runs["gcc"], runs[other])
    rows, columns = (LINES["rows"], 10, 600), (LINES["columns"], 600, 36000)
    assert pairs(report) == {(rows, rows), (columns, columns)}
    inner, outer = sorted(report["loops"], key=lambda loop: -loop["after"]["iterations"])
    assert [(inner[side]["parent"], outer[side]["parent"]) for side in SIDES] == [(outer["id"], None)] * 2


def test_a_second_condition_is_no_body(cli, runs):
    loop = (LINES["both"], 10, 500)
    assert pairs(annotate(cli, "find", runs["gcc"], runs["unoptimised"])) == {(loop, loop)}


@pytest.mark.parametrize("other", ["unrolled", "vectorised"])
def test_a_widened_loop_is_paired_and_not_its_remainder(cli, runs, other):
    first, *rest = annotate(cli, "sum", runs["gcc"], runs[other])["loops"]
    assert describe(first["before"]) == (LINES["sum"], 10, 10030)
    assert first["after"]["iterations"] in [10 * (1003 // width) for width in (4, 8, 16, 32)]
    assert first["after"]["instructions_per_iteration"] > first["before"]["instructions_per_iteration"]
    assert [(loop["before"], loop["after"]["iterations"]) for loop in rest] == [(None, 30)] * (other == "vectorised")


def test_a_new_loop_of_the_same_length_is_not_taken_for_the_old(cli, runs):
    draws = (LINES["draws"], 10, 500)
    profiles = runs["gcc"], runs["edited"]
    assert pairs(annotate(cli, "draw", *profiles)) == {(draws, draws), (None, (LINES["new"], 10, 500))}
    text = cli.text("annotate", "--machine-code", "draw", *profiles)
    assert f"Loop at line {LINES['new']}, with no match in Before: 500 iterations" in text


@pytest.mark.parametrize("function", ["sum", "grid", "draw"])
@pytest.mark.parametrize("builds", [("gcc", "naive"), ("unoptimised", "vectorised")])
def test_the_counts_alone_give_the_same_loops(cli, runs, function, builds):
    recorded = annotate(cli, function, *[runs[build] for build in builds])["loops"]
    assert recorded and annotate(cli, function, *[runs[f"{build}-bare"] for build in builds])["loops"] == recorded


def test_the_listing(cli, runs):
    profiles = runs["gcc"], runs["unoptimised"]
    (loop,) = annotate(cli, "sum", *profiles)["loops"]
    length = round(loop["before"]["instructions_per_iteration"])
    text = cli.text("annotate", "--machine-code", "sum", *profiles)
    assert f"Loop at line {LINES['sum']}: 10.0 k iterations, " in text and f" instead of {length} instructions each (+" in text
    assert text.count(f"{LINES['sum'] + 1}  total += v[i] * 3;") >= 2
    assert text.count("┌") == text.count("└") == 3 and text.count("(99.9% taken)") == 2

    folded = cli.text("annotate", "--machine-code", "grid", runs["unoptimised"])
    assert "⋯ 1 instruction never ran" in folded and "<abort" not in folded
    assert "<abort" in cli.text("annotate", "--machine-code", "--whole-file", "grid", runs["unoptimised"])


def test_repeated_runs_count_as_one(cli, runs):
    once = annotate(cli, "grid", runs["gcc"], runs["clang"])["loops"]
    again = [cli.write(build, runs[build].read_text()) for build in ("gcc", "clang")]
    assert annotate(cli, "grid", runs["gcc"], again[0], "--vs", runs["clang"], again[1])["loops"] == once


def test_without_jumps_or_a_binary_no_loop_is_claimed(cli):
    run = cli.write("run", "positions: instr\nevents: Ir\nfn=f\n0x10 1\n0x14 90\n0x18 90\n0x1c 1\n")
    report = annotate(cli, "f", run, run)
    assert report["loops"] == [] and any("--collect-jumps=yes" in warning for warning in report["warnings"])
    straight = cli.write("straight", "positions: instr\nevents: Ir\nfn=f\n0x10 9\n0x14 9\n")
    assert "--collect-jumps" not in cli.text("annotate", "--machine-code", "f", straight)


def walk(seed):
    """The profile of a random tangle of branches, and the instructions in the order that they ran."""
    chance = random.Random(seed)
    size = chance.randint(3, 40)
    targets = {i: chance.choice([t for t in range(1, size) if t != i + 1]) for i in range(size) if chance.random() < 0.3}
    trace, jumps = [], Counter()
    for _ in range(5):
        at = 0
        while at < size:
            trace.append(at)
            taken = at in targets and len(trace) < 3000 and chance.random() < 0.5
            jumps[at] += taken
            at = targets[at] if taken else at + 1
    text = "positions: instr\nevents: Ir\nfn=f\n"
    for at, times in Counter(trace).items():
        text += f"{16 + 4 * at} {times}\n"
        text += f"jcnd={jumps[at]}/{times} {16 + 4 * targets[at]}\n{16 + 4 * at}\n" if jumps[at] else ""
    return text, trace


@pytest.mark.parametrize("seed", range(20))
def test_loops_agree_with_a_trace(cli, seed):
    text, trace = walk(seed)
    report = annotate(cli, "f", cli.write("run", text))
    parents = {loop["id"]: loop["after"]["parent"] for loop in report["loops"]}
    around = {}
    for line in report["lines"]:
        loops = around[(int(line["after"]["address"], 16) - 16) // 4] = [line["after"]["loop"]]
        while loops[-1] is not None:
            loops.append(parents[loops[-1]])
    assert all(around[at] != [None] for at, times in Counter(trace).items() if times > 5)
    steps = [(None if at == 0 else came, at) for came, at in zip([None, *trace], trace)]
    for loop in report["loops"]:
        entries = sum(loop["id"] in around[at] and loop["id"] not in around.get(came, []) for came, at in steps)
        starts = trace.count((int(loop["after"]["address"], 16) - 16) // 4)
        assert loop["after"]["entries"] == entries and loop["after"]["iterations"] in (starts, starts - entries)
        assert loop["before"] == loop["after"]


def test_hundreds_of_loops_are_all_paired(cli):
    def run(rounds):
        loop = "{at} {line} {n}\njcnd={back}/{n} {at} {line}\n{at} {line}\n"
        loops = [loop.format(at=16 + 4 * i, line=1 + i, n=rounds(i), back=rounds(i) - 1) for i in range(700)]
        return "positions: instr line\nevents: Ir\nfl=f.c\nfn=f\n" + "".join(loops)

    profiles = cli.write("a", run(lambda i: 1000 + i)), cli.write("b", run(lambda i: 9000 - i))
    lines = [[loop[side]["source"]["line"] for side in SIDES] for loop in annotate(cli, "f", *profiles)["loops"]]
    assert sorted(lines) == [[line, line] for line in range(1, 701)]
