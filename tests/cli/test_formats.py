"""pprof, V8, speedscope, cProfile, Massif and DHAT files, and the formats that are refused by name."""

import gzip
import json
import marshal
import pstats
import random
import re
import struct
import sys

import pytest
import stack_formats as formats
from stack_formats import WRITERS, dump, field, v8_node

STACKS = [((("main", 1), ("work", 7)), 300), ((("main", 2), ("rest", 9)), 100)]


def costs(report, side="before"):
    return {row["name"]: (row[side]["self"], row[side]["inclusive"]) for row in report["functions"] if row[side]}


def read(cli, data, *options):
    name = cli.write("profile", data)
    return cli.json("diff", "--match=exact", *options, name, name)


def compare(cli, before, after, *options):
    return cli.json("diff", *options, cli.write("before", before), cli.write("after", after))


def blamed(report):
    return [report["functions"][[row["id"] for row in report["functions"]].index(finding["function"])]["name"]
            for finding in report["findings"]]


def seed(cli, name):
    return (cli.root / "tests/fixtures/fuzz" / name).read_bytes()


@pytest.mark.parametrize("kind", WRITERS)
def test_random_stacks_keep_their_costs(cli, kind):
    chance = random.Random(kind)
    for turn in range(6):
        pick = chance.sample if kind == "pstats" else chance.choices
        stacks = []
        for _ in range(40):
            names = pick("abcdefg", k=chance.randint(1, 6))
            names = sorted(names) if kind == "pstats" else names
            stacks.append((tuple((name, chance.randint(1, 3)) for name in names), chance.randint(1, 10**6)))
        stacks += chance.choices(stacks, k=40)
        expected = {
            name: (sum(cost for stack, cost in stacks if stack[-1][0] == name),
                   sum(cost for stack, cost in stacks if name in dict(stack)))
            for name in "abcdefg"
        }
        data = WRITERS[kind](stacks)
        assert costs(read(cli, gzip.compress(data) if turn % 2 else data)) == expected


@pytest.mark.parametrize("kind", WRITERS)
def test_an_exported_diff_and_a_history_show_the_same(cli, kind):
    report = compare(cli, WRITERS[kind](STACKS), WRITERS[kind](STACKS + STACKS[:1]))
    cli.run("diff", "before", "after", "-o", "diff.callgrind")
    again = cli.json("diff", "diff.callgrind")
    assert (again["total"], costs(again, "after"), blamed(again)) == (report["total"], costs(report, "after"), blamed(report))
    assert "work" in cli.text("history", "before", "after", "after") + cli.text("show", "after")


@pytest.mark.parametrize("kind", WRITERS)
def test_a_cut_file_is_refused_with_its_place(cli, kind):
    data = WRITERS[kind](STACKS)
    for length in (len(data) - 2, len(data) * 9 // 10):
        cut = data[: data.rindex(b"\n", 0, length) + 1] if kind == "massif" else data[:length]
        assert re.search(r"cut(:\d+)?: (at byte \d+: )?.*cut short", cli.error("show", cli.write("cut", cut)))


@pytest.mark.parametrize("kind", ["v8", "speedscope", "dhat"])
def test_json_may_be_indented_sorted_and_marked(cli, kind):
    data = WRITERS[kind](STACKS)
    pretty = json.dumps(json.loads(data) | {"extra": [{"": [None, True]}]}, indent=2, sort_keys=True)
    assert costs(read(cli, pretty.replace("\n", "\r\n").encode("utf-16"))) == costs(read(cli, data))


@pytest.mark.parametrize("kind", WRITERS)
def test_suites_histories_and_gates(cli, kind):
    def write(name, n):
        (cli.folder / name).parent.mkdir(exist_ok=True)
        return cli.write(name, WRITERS[kind](STACKS[:1] * n + STACKS[1:] * 500))

    for name, n in {"old/same": 500, "new/same": 500, "old/worse": 500, "new/worse": 1000}.items():
        write(name, n)
    suite = cli.json("diff", "old", "new")
    assert [(row["name"], row["status"]) for row in suite["benchmarks"]] == [("worse", "changed"), ("same", "unchanged")]
    # Only cProfile counts calls, which show that the caller changed.
    assert [cause["name"] for cause in suite["causes"]] == ["main" if kind == "pstats" else "work"]
    for files in (["old", "new"], ["old/worse", "new/worse"]):
        cli.run("diff", "--fail-above=50%", *files, status=1)
        cli.run("diff", "--fail-above=100%", *files)
    history = cli.json("history", "old/same", "old/worse", "new/worse")
    totals = [point["total"] for point in history["profiles"]]
    assert totals == [200_000, 200_000, 350_000]


def test_lists_of_numbers_in_any_spelling_and_across_blocks(cli):
    chance = random.Random(1)
    spellings = ["0", "7", "1234567", "12345678", "123456789", "2.0", "1e2", "10E-1"]
    deltas = chance.choices(spellings, k=300_000)
    samples = chance.choices([1, 20, 300], k=len(deltas))
    lists = [
        "".join(f"{number}{chance.choice([',', ',', ',', ', ', ' ,', ',  ', ',' + chr(10)])}" for number in numbers) + last
        for numbers, last in [(samples, "1"), (deltas, "0")]
    ]
    nodes = dump([v8_node(n, f"f[{n},{n},{n}]") for n in (1, 20, 300)]).decode()
    data = f'{{"nodes":{nodes},"other":[1,2,3],"samples":[{lists[0]}],"timeDeltas":[{lists[1]}]}}'
    sums = {n: sum(float(delta) for sample, delta in zip(samples, deltas) if sample == n) for n in (1, 20, 300)}
    assert costs(read(cli, data.encode())) == {f"f[{n},{n},{n}]": (cost, cost) for n, cost in sums.items()}


@pytest.mark.parametrize("numbers", ["1,1,]", "1,,1]", ",1,1]", "1,01,1]", "1,1 1,1]", "1,-1,1]", "1,[1,1]]", "1,null,1]", '1,"1,1",1]'])
def test_a_list_of_numbers_is_still_checked(cli, numbers):
    data = v8_file(v8_node(1, "a")).replace(b'"samples":[]', b'"samples":[' + numbers.encode())
    assert re.search("not valid JSON|“samples” has a value", cli.error("show", cli.write("bad", data)))


def test_pprof_lists_may_be_split_and_fields_unknown(cli):
    stack = field(1, 1) + b"\x4d1234" + field(1, [2]) + b"\x51" + bytes(8) + field(3, field(1, 0) + field(3, 5))
    data = formats.pprof(STACKS) + field(2, field(2, 50) + stack) * 2
    assert costs(read(cli, data)) == {"main": (0, 500), "work": (400, 400), "rest": (100, 100)}


@pytest.mark.parametrize("kind", ["pprof", "v8", "speedscope", "evented", "dhat"])
def test_deep_stacks_and_names_with_newlines(cli, kind):
    deep = tuple((name, 1) for name in ["a\nb", "c"] * 25000)
    assert costs(read(cli, WRITERS[kind]([(deep, 5)]))) == {"a b": (0, 5), "c": (5, 5)}


def test_a_nul_does_not_cut_a_frame_whose_line_is_taken_out(cli):
    data = b"main 1\n" + b"main;rest 1\n" * 6000 + b"main;a\0b (app.py:3) 5\n"
    assert costs(read(cli, data))["a\ufffdb"] == (5, 5)


def v8_file(*nodes, samples=(), deltas=()):
    return dump({"nodes": nodes, "startTime": 100, "endTime": 1100, "samples": samples, "timeDeltas": deltas})


def events(*steps):
    steps = [{"type": kind, "at": at, "frame": frame} for kind, at, frame in steps]
    return formats.speedscope_file([("a", 1), ("b", 2)], {"type": "evented", "endValue": 50, "events": steps})


MALFORMED = {
    "nodes[0] refers to 9": v8_file(v8_node(1, "a", children=[9])),
    "samples[1] refers to 9": v8_file(v8_node(1, "a"), samples=[1, 9], deltas=[1, 1]),
    "form a cycle": v8_file(v8_node(1, "a", children=[2]), v8_node(2, "b", children=[1])),
    "two parents": v8_file(v8_node(1, "a", children=[3]), v8_node(2, "b", children=[3]), v8_node(3, "c")),
    "two nodes have the id 1": v8_file(v8_node(1, "a"), v8_node(1, "b")),
    "“timeDeltas” differ in length": v8_file(v8_node(1, "a"), samples=[1]),
    "“samples” has a value": v8_file(v8_node(1, "a"), samples=["1"], deltas=[1]),
    "“timeDeltas” has a value": v8_file(v8_node(1, "a"), samples=[1], deltas=[1e300]),
    "profiles[0] refers to 2": events(("O", 0, 2)),
    "out of order at number 1": events(("O", 0, 0), ("C", 1, 1)),
    "out of order at number 2": events(("O", 0, 0), ("O", 5, 1), ("C", 4, 1)),
    "“weights” differ in length": formats.speedscope(STACKS).replace(b"300,", b""),
    "“unit” has a value": formats.speedscope(STACKS).replace(b"nanoseconds", b"furlongs"),
    "“frames” is missing": dump({"events": [], "profiles": [{"name": "a"}]}),
    "“mode” has a value": formats.dhat(STACKS) + formats.dhat(STACKS).replace(b"heap", b"copy"),
    "“mode” has a value that": formats.dhat(STACKS).replace(b"heap", b"stack"),
    "pps[0] refers to 7": formats.dhat(STACKS).replace(b"[1,2]", b"[1,7]"),
    "only version 2": formats.dhat(STACKS).replace(b'Version":2', b'Version":3'),
    "bad:3: at byte 27: this is not valid JSON": b'{"dhatFileVersion":2,\n\n"a"x',
    "nests deeper": b'{"dhatFileVersion":2,"x":' + b"[" * 100000,
    "overflows 64 bits": formats.dhat([(STACKS[0][0], 2**62)] * 2),
    "“location 9” is missing": formats.pprof(STACKS) + field(2, field(1, [9]) + field(2, [1])),
    "“function 9” is missing": formats.pprof(STACKS) + field(4, field(1, 8) + field(4, field(1, 9))),
    "“sample_type” differ in length": formats.pprof(STACKS) + field(2, field(2, [1, 2])),
    "“locations” has a value": formats.pprof(STACKS) + field(4, b"\x22\x7f"),
    "“samples” has a value that": formats.pprof(STACKS) + field(2, field(1, b"\x01\x81") + field(2, [1])),
    "same name": formats.pprof([], types=[("a", "count")] * 2),
    "do not add up": formats.massif(STACKS).replace(b"n0: 300", b"n0: 301"),
    "belongs to no heap tree": formats.massif(STACKS).replace(b"n2: 400", b"n1: 400"),
    "no snapshot is detailed": formats.MASSIF_HEADER + formats.snapshot(0, STACKS, "empty"),
    "deeper than the limit": formats.massif([((("a", 1),) * 4100, 1)]),
    "not what cProfile writes": marshal.dumps({("a", 1, "f"): (1, 1, float("nan"), 0.0, {})}),
    "Firefox Profiler": dump({"meta": {"stackwalk": 1, "startTime": 0}, "shared": {}, "threads": [{"samples": {}}]}),
    "Chrome trace": dump({"traceEvents": [{"args": {"nodes": [v8_node(1, "a")]}}]}),
    "V8 heap profile": dump({"head": {"callFrame": {}, "selfSize": 0}, "samples": []}),
    "heaptrack_print": gzip.compress(b"v 10400 3\nX ./app\nI 1000 3d0\n"),
    "jfrconv": b"FLR\0\0\2\0\1" + bytes(60),
    "pprof -proto": struct.pack("<8Q", 0, 3, 0, 10000, 0, 0, 1, 0),
}


@pytest.mark.parametrize("message", MALFORMED)
def test_refusals(cli, message):
    assert message in cli.error("show", cli.write("bad", MALFORMED[message]))


def test_v8_samples_out_of_order_hits_and_lines(cli):
    ticks = [{"line": 4, "ticks": 1}, {"line": 6, "ticks": 3}]
    nodes = v8_node(1, "a", hitCount=1), v8_node(2, "", hitCount=4, parent=1, positionTicks=ticks)
    timed = read(cli, v8_file(*nodes, samples=[1, 2, 2], deltas=[100, -30, 430]))
    assert costs(timed) == {"a": (100, 500), "(anonymous):1": (400, 400)}
    assert costs(read(cli, v8_file(*nodes))) == {"a": (200, 1000), "(anonymous):1": (800, 800)}
    cli.run("diff", "profile", "profile", "-o", "diff.callgrind")
    assert "/app.c" in cli.read("diff.callgrind") and "file:" not in cli.read("diff.callgrind")


def test_node_recording(cli):
    data = seed(cli, "v8/seed-node")
    assert read(cli, data)["total"]["before"] == sum(json.loads(data)["timeDeltas"])


def test_go_recordings(cli):
    """The figures are those of `go tool pprof -top`."""
    cpu = costs(read(cli, seed(cli, "pprof/seed-go-cpu")))
    assert (cpu["main.mix"], cpu["main.spin"]) == ((240_000_000, 280_000_000), (10_000_000, 300_000_000))
    heap = read(cli, seed(cli, "pprof/seed-go-heap"))
    assert (heap["total"]["before"], costs(heap)["main.keep"]) == (23573455, (20383773, 20383773))


def parse(message):
    """The (number, value) of each field."""
    rest = iter(message)

    def number(first):
        return first if first < 128 else first - 128 + (number(next(rest)) << 7)

    for first in rest:
        tag, value = number(first), number(next(rest))
        yield tag >> 3, bytes(next(rest) for _ in range(value)) if tag & 7 == 2 else value


def test_pprof_export(cli):
    compare(cli, formats.v8(STACKS), formats.v8(STACKS + STACKS[:1]))
    cli.run("show", "after", "-o", "one.pprof")
    assert costs(cli.json("diff", "one.pprof", "one.pprof")) == {"main": (0, 700_000), "work": (600_000, 600_000), "rest": (100_000, 100_000)}

    cli.run("diff", "before", "after", "-o", "diff.pprof")
    fields = list(parse((cli.folder / "diff.pprof").read_bytes()))
    strings = [value.decode() for number, value in fields if number == 6]
    samples = [dict(parse(value)) for number, value in fields if number == 2]
    found = {(sample[2], tuple(strings[text] for _, text in parse(sample.get(3, b"")))) for sample in samples}
    base = ("pprof::base", "true")
    assert found == {(formats.varint(value), label) for value, label in [(-300_000, base), (-100_000, base), (600_000, ()), (100_000, ())]}
    assert "is a pprof diff" in cli.error("show", "diff.pprof")


def test_speedscope_profiles_are_parts(cli):
    threads = [{"unit": "seconds", "samples": [[n]], "weights": [0.25 * (n + 1)]} for n in (0, 1)]
    data = formats.speedscope_file([("a", 1), ("b", 2)], *threads)
    assert read(cli, data)["total"]["before"] == 750_000_000
    assert costs(read(cli, data, "--parts=2")) == {"b": (500_000_000, 500_000_000)}
    assert costs(read(cli, events(("O", 0, 0), ("C", 10, 0), ("O", 20, 1)))) == {"a": (10, 10), "b": (30, 30)}


def test_margins_follow_the_real_samples(cli):
    work = STACKS[0][0]

    def describe(write, before, after):
        return cli.text("diff", cli.write("before", write(before)), cli.write("after", write(after)))

    def counted(n):
        return formats.pprof([(work, [n, n * 10**7])], [("samples", "count"), ("cpu", "nanoseconds")])

    def by_period(n):
        return formats.pprof([(work, n * 10**7)], period=("cpu", "nanoseconds", 10**7))

    def heap(n, period=2**19):
        types = [("alloc_objects", "count"), ("alloc_space", "bytes")]
        return formats.pprof([(work, [n * 2**13, n * 2**19])], types, ("space", "bytes", period))

    for write in (counted, by_period, heap, lambda n: formats.v8([(work, 9)] * n),
                  lambda n: formats.speedscope([(work, 9), (work, 9 * (n - 1))])):
        few = describe(write, 10, 13)
        assert "of 10 and 13 samples" in few and "▲" not in few
        assert "▲ work" in describe(write, 1000, 1300)
    assert "exact counts" in describe(lambda n: heap(n, 1), 10, 13)
    for write in (formats.evented, formats.pstats):
        assert "timed only once" in describe(write, [(work, 10**6)], [(work, 3 * 10**6)])


def test_a_time_measured_once_needs_more_than_a_busy_machine_explains(cli):
    def write(parse, sort):
        return formats.pstats([((("main", 1), ("parse", 5)), parse * 10**6), ((("main", 1), ("sort", 9)), sort * 10**6)])

    assert blamed(compare(cli, write(50, 10), write(100, 18))) == []
    assert "busy machine" in cli.text("diff", "before", "after")
    assert blamed(compare(cli, write(50, 10), write(100, 11))) == ["parse"]
    assert blamed(compare(cli, write(50, 10), write(70, 10))) == []
    assert blamed(compare(cli, write(50, 10), write(100, 40))) == ["sort"]


def test_an_edit_vouches_for_a_time_measured_once(cli):
    for side, turns, times in (("old", 10, (0.05, 0.01)), ("new", 20, (0.1, 0.018))):
        (cli.folder / side).mkdir()
        cli.write(f"{side}/app.py", f"import os\ndef parse():\n    return 7 ** {turns}\ndef sort():\n    pass\n")
        path = str(cli.folder / side / "app.py")
        cli.write(f"{side}/dump", marshal.dumps({(path, line, name): (1, 1, time, time, {})
                                                 for line, name, time in zip((2, 4), ("parse", "sort"), times)}))
    report = cli.json("diff", "old/dump", "new/dump")
    assert blamed(report) == ["parse"] and report["findings"][0]["delta"] == 5 * 10**7


def test_one_slow_run_hides_no_large_change(cli):
    def record(side, times):
        return [cli.write(f"{side}{i}", formats.pstats([(STACKS[0][0], time * 10**6)])) for i, time in enumerate(times)]

    before = record("a", (10, 5, 6, 7, 12))
    cli.run("diff", "--fail-above=work:50%", *before, "--vs", *record("b", (171, 176, 177, 188, 710)), status=1)
    cli.run("diff", "--fail-above=work:50%", *before, "--vs", *record("c", (10, 5, 6, 7, 710)))


def test_a_function_that_is_also_a_root_hides_no_cause(cli):
    """An event loop resumes it without a caller. By chance only one side has a sample of its first call."""
    before = cli.write("before", "module;work 100\nidle 100\n")
    after = cli.write("after", "module;work 1000\nidle 100\nload;module 1\n")
    assert blamed(cli.json("diff", before, after)) == ["work"]


@pytest.mark.parametrize("kind, passes, fails, wrong", [("pstats", "2ms", "1.999ms", "2MB"), ("dhat", "2MB", "1999kB", "2ms")])
def test_limits_with_units(cli, kind, passes, fails, wrong):
    files = [cli.write(str(n), WRITERS[kind]([(STACKS[0][0], n * 10**6)])) for n in (1, 3)]
    cli.run("diff", f"--fail-above={passes}", *files)
    said = cli.run("diff", f"--fail-above={fails}", *files, status=1).stderr
    assert f"changed by +2.00 {passes[1:]} (+200%)" in said
    assert "not in the unit" in cli.error("diff", f"--fail-above={wrong}", *files)


def test_a_history_follows_what_a_function_allocates(cli):
    files = [cli.write(str(n), formats.dhat([((("main", 1), ("load", 5), ("malloc", 9)), n)])) for n in (2000, 9000)]
    assert "+7.00 kB" in cli.text("history", "--focus=load", *files)


def test_pages_are_no_heap(cli):
    heap = formats.MASSIF_HEADER + formats.snapshot(0, STACKS, "peak")
    assert compare(cli, heap, heap)["warnings"] == []
    assert "whole pages" in compare(cli, heap, heap.replace(b"desc:", b"desc: --pages-as-heap=yes"))["warnings"][0]


def test_python_methods_are_no_contexts(cli):
    script = "def append(): pass\ndef get(): pass\nappend(); get(); [].append(1); {}.get(1); {}.get(2)\n"
    cli.tool(sys.executable, "-m", "cProfile", "-o", "dump", cli.write("app.py", script))
    calls = {row["name"]: row["before"]["calls"] for row in cli.json("diff", "dump", "dump")["functions"]}
    assert (calls["list.append"], calls["dict.get"]) == (1, 2)


@pytest.mark.parametrize("kind", ["dhat", "massif"])
def test_memory_is_blamed_on_the_caller_that_changed(cli, kind):
    def write(first, second):
        return WRITERS[kind]([((("main", 1), ("load", 5), ("grab", 9)), first), ((("main", 2), ("save", 7), ("grab", 9)), second)])

    assert blamed(compare(cli, write(4000, 4000), write(4000, 9000))) == ["save"]
    assert "app.c:7" in cli.text("diff", "before", "after") and "+5.00 kB" in cli.text("diff", "before", "after")
    assert blamed(compare(cli, write(4000, 3000), write(8000, 6000))) == ["grab"]


@pytest.mark.parametrize("kind", ["dhat", "massif"])
@pytest.mark.parametrize("allocator", ["malloc", "operator new(unsigned long)"])
def test_each_function_that_allocates_more_is_named(cli, kind, allocator):
    def write(**sizes):
        return WRITERS[kind]([((("main", 1), (name, 5), (allocator, 9)), size) for name, size in sizes.items()])

    report = compare(cli, write(load=30000, save=20000, tidy=30000, rest=90000), write(load=90000, save=60000, tidy=10000, rest=90000))
    assert dict(zip(blamed(report), (finding["delta"] for finding in report["findings"]))) == {"load": 60000, "save": 40000, "tidy": -20000}


INLINING_PROGRAMS = {
    "app.cc": (["g++", "-g", "-O2", "-o", "app"], """#include <map>
#include <vector>
__attribute__((noinline)) auto list(int n) { std::vector<long> v; for (int i = 0; i < n; i++) v.push_back(i); return v; }
static inline auto table(int n) { std::map<int, int> m; for (int i = 0; i < n; i++) m[i] = i; return m; }
__attribute__((noinline)) auto steady(int n) { return std::vector<char>(n); }
int main(int n, char **) { auto a = list(20000 * n); auto b = table(9000 * n); return steady(900000).size() + a.size() + b.size() == 0; }
"""),
    "app.rs": (["rustc", "-g", "-O"], """#[inline(never)] fn list(n: usize) -> Vec<u64> { let mut v = Vec::new(); for i in 0..n { v.push(i as u64) } v }
#[inline(always)] fn table(n: usize) -> Vec<Box<[u8; 40]>> { (0..n).map(|_| Box::new([1; 40])).collect() }
#[inline(never)] fn steady(n: usize) -> Vec<u8> { vec![1; n] }
fn main() { let n = std::env::args().count(); let all = (list(20000 * n), table(9000 * n), steady(900000)); println!("{:p}", &all); }
"""),
}


@pytest.mark.parametrize("source", INLINING_PROGRAMS)
@pytest.mark.parametrize("options", [["--tool=dhat"], ["--tool=massif", "--fullpath-after="]])
def test_inlined_library_code_takes_no_blame(cli, source, options):
    build, text = INLINING_PROGRAMS[source]
    cli.tool(*build, cli.write(source, text))
    for name, more in {"before": [], "after": ["twice"]}.items():
        cli.tool("valgrind", "-q", *options, f"--{options[0].partition('=')[2]}-out-file={name}", "./app", *more)
    first = 3 if source == "app.cc" else 1
    places = {(finding["location"]["file"].rpartition("/")[2], finding["location"]["line"]) for finding in cli.json("diff", "before", "after")["findings"]}
    assert places == {(source, first), (source, first + 1)}


@pytest.mark.parametrize("mode, event", [("rust-heap", "alloc_space"), ("copy", "copied_space"), ("ad-hoc", "units"), ("rust-ad-hoc", "units")])
def test_dhat_modes(cli, mode, event):
    assert read(cli, formats.dhat(STACKS).replace(b"heap", mode.encode()))["event"] == event


def test_massif_snapshots_are_chosen_and_never_added(cli):
    small, large = STACKS[:1], STACKS + STACKS
    data = formats.MASSIF_HEADER + formats.snapshot(0, small) + formats.snapshot(3, STACKS, "peak") + formats.snapshot(4, large)
    assert read(cli, data)["total"]["before"] == 400
    assert costs(read(cli, data, "--parts=1")) == {"main": (0, 300), "work": (300, 300)}
    assert "do not add up" in cli.error("show", "--parts=1,2", "profile")
    assert "peak" in cli.text("parts", "profile")
    unmarked = read(cli, data.replace(b"=peak", b"=detailed"))
    assert unmarked["total"]["before"] == 800 and "marked as the peak" in unmarked["warnings"][0]


PROGRAM = """#include <stdlib.h>
void *grab (int size) { return malloc (size); }
void load (void) { for (int i = 0; i < 50; i++) grab (1000); }
void save (int n) { while (n-- > 0) grab (1000); }
int main (int argc, char **argv) { load (); save (atoi (argv[1])); free (grab (8)); return 0; }
"""


@pytest.mark.parametrize("tool", ["massif", "dhat"])
def test_valgrind_recordings(cli, tool):
    cli.tool("cc", "-gdwarf-4", "-o", "app", cli.write("app.c", PROGRAM))
    exact = ["--peak-inaccuracy=0"] if tool == "massif" else []
    for n in ("20", "90"):
        cli.tool("valgrind", f"--log-file=log{n}", f"--tool={tool}", f"--{tool}-out-file={n}", *exact, "./app", n)
    report = cli.json("diff", "20", "90")
    assert (report["total"]["before"], report["total"]["after"]) == (70008, 140008)
    assert "140,008" in (cli.read("log90") if tool == "dhat" else cli.tool("ms_print", "90"))
    assert blamed(report) == ["save"] and "app.c:4" in cli.text("diff", "20", "90")


SCRIPT = """
class A:
    def run(self): return sum(range(3000))
class B:
    def run(self): return A().run() + depth(20)
def depth(n): return n and depth(n - 1) + len("a")
for _ in range(30): B().run()
"""


def test_python_recording(cli):
    cli.tool(sys.executable, "-m", "cProfile", "-o", "dump", cli.write("app.py", SCRIPT))
    stats = pstats.Stats(str(cli.folder / "dump"))
    report = cli.json("diff", "--match=exact", "dump", "dump")
    assert report["total"]["before"] == pytest.approx(stats.total_tt * 1e9, abs=100)
    rows = {row["name"]: row["before"] for row in report["functions"]}
    for name, key in {"run:3": (3, "run"), "run:5": (5, "run"), "depth": (6, "depth")}.items():
        _, calls, own, inclusive, _ = stats.stats[("app.py", *key)]
        assert (rows[name]["calls"], rows[name]["self"]) == (calls, pytest.approx(own * 1e9, abs=1))
        assert rows[name]["inclusive"] == pytest.approx(inclusive * 1e9, rel=1e-3)


def test_recording_memory_counts_each_program_once(cli):
    forks = PROGRAM.replace("free (grab (8));", "if (argc > 2 && fork ()) wait (0);")
    cli.tool("cc", "-gdwarf-4", "-include", "unistd.h", "-include", "sys/wait.h", "-o", "app", cli.write("app.c", forks))
    cli.write("twice", "./app 10\n./app 20\n")
    report = cli.json("record", "--recorder=dhat", "--quiet", "--keep-in=kept", "./app 10 fork", "sh twice")
    assert report["total"]["before"] == 60000
    assert costs(report, "after")["grab"] == (0, 130000)
    assert "Only Callgrind" in cli.error("record", "--recorder=dhat", "--cache", "true", "true")


def test_bisect_finds_the_commit_that_allocates_more(repo):
    def commit(subject, n):
        repo.write("app.c", PROGRAM.replace("atoi (argv[1])", "20").replace("i < 50", f"i < {n}"))
        return repo.commit(subject)

    commits = [commit(f"Commit {i}", n) for i, n in enumerate([50, 50, 80, 80])]
    report = repo.json("bisect", "--recorder=dhat", commits[0])
    assert (report["bisect"]["commit"], report["total"]["delta"], blamed(report)) == (commits[2], 30000, ["load"])
    location = report["findings"][0]["location"]
    assert (location["line"], location["edited"]) == (3, True)


@pytest.mark.parametrize("kind", ["pprof", "speedscope", "dhat", "massif"])
def test_a_recursive_function_has_each_cost_on_one_line(cli, kind):
    stacks = [((("f", 1), ("g", 5), ("f", 2), ("f", 3), ("h", 7)), 30), ((("f", 1), ("g", 6), ("h", 7)), 4)]
    cli.write(formats.FILE, "code\n" * 8)
    name = cli.write("profile", WRITERS[kind](stacks))
    cli.run("diff", name, name, "-o", "diff.callgrind")
    for files in ([name, name], ["diff.callgrind"], [name, cli.write("again", WRITERS[kind](stacks)), "--vs", name]):
        lines = [line["before"] for line in cli.json("annotate", "f", *files)["lines"]]
        assert [(line["line"], line["inclusive"]) for line in lines][:3] == [(1, 4), (2, 0), (3, 30)]


@pytest.mark.parametrize("kind", ["pprof", "speedscope", "evented", "dhat", "massif"])
def test_lines_keep_their_costs_where_stacks_share_and_repeat(cli, kind):
    """More than 128 lines, so that pprof's ids differ in length and can share a last byte."""
    chance = random.Random(kind)
    stacks = [((("f", 1),), 1)]
    for _ in range(1500):
        other = chance.choice(stacks[-5:])[0]
        more = [(chance.choice("fg"), chance.randint(1, 150)) for _ in range(chance.randint(0, 3))]
        stacks.append((other[: max(len(other) - chance.randint(0, 3), 1)] + tuple(more), chance.randint(1, 99)))
    stacks += chance.choices(stacks[:50], k=500)
    expected = dict.fromkeys(range(1, 151), 0)
    for stack, cost in stacks:
        expected[dict(stack)["f"]] += cost
    cli.write(formats.FILE, "code\n" * 150)
    name = cli.write("profile", WRITERS[kind](stacks))
    lines = {line["before"]["line"]: line["before"]["inclusive"] for line in cli.json("annotate", "f", name, name)["lines"]}
    assert {line: cost for line, cost in lines.items() if cost} == {line: cost for line, cost in expected.items() if cost}


def test_inlined_frames_cannot_multiply_a_small_file(cli):
    tables = formats.pprof(STACKS) + field(4, field(1, 9) + field(4, field(1, 1)) * 10000)
    samples = b"".join(field(2, field(1, [9] * 20 + [1 + i % 4] + [1] * i) + field(2, 1)) for i in range(100))
    assert "more inlined frames than the limit" in cli.error("show", cli.write("bad", tables + samples))


def test_a_python_dump_of_many_blocks(cli):
    stacks = [((("main", 1), (f"task_{i}_" + "x" * (200_000 if i == 7 else i % 50), 1)), 1000 * i) for i in range(1, 6000)]
    expected = {stack[-1][0]: (cost, cost) for stack, cost in stacks} | {"main": (0, sum(dict(stacks).values()))}
    data = formats.pstats(stacks)
    found = {row["before"]["symbols"][0]["name"]: (row["before"]["self"], row["before"]["inclusive"]) for row in read(cli, data)["functions"]}
    assert found == expected
    assert f"at byte {len(data) - 3}: the file is cut short" in cli.error("show", cli.write("cut", data[:-3]))


def test_a_packed_python_dump_is_read_to_its_checksum(cli):
    packed = bytearray(gzip.compress(formats.pstats(STACKS) + bytes(1 << 20), 0))
    packed[-100] ^= 1
    assert "checksum" in cli.error("show", cli.write("bad", bytes(packed)))
