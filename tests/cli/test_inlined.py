"""--inlined and --debug-file, on what real compilers build and Valgrind records."""

import os
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

SOURCES = Path(__file__).resolve().parents[1] / "fixtures/inlined"
# Valgrind 3.19 cannot read the DWARF 5 of Clang.
BUILDS = {
    "gcc": "gcc -O2 -g tally.c",
    "slow": "gcc -O2 -g -DSLOW tally.c",
    "lto": "gcc -O2 -g -flto -gz tally.c",
    "split": "gcc -O2 -gdwarf-4 -gsplit-dwarf tally.c",
    "clang": "clang -O2 -gdwarf-4 tally.c",
    "gcc-apart": "gcc -O2 -g -DAPART tally.c",
    "g++": "g++ -O2 -g tally.cpp",
    "g++-apart": "g++ -O1 -g -DAPART tally.cpp",
    "clang++": "clang++ -O2 -gdwarf-4 tally.cpp",
    "rust": "rustc -O -g tally.rs",
    "rust-apart": "rustc -O -g --cfg apart tally.rs",
}
BY_LINE = "known by their lines only"
PLAIN = "Inlined functions are not shown"


def record(folder, name="out", *options, program="./app"):
    command = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={name}", *options, *program.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / name


def compile_in(folder, build):
    folder.mkdir(exist_ok=True)
    command = BUILDS[build].split()
    shutil.copy2(SOURCES / command[-1], folder)
    subprocess.run([*command, "-o", "app"], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """built(build) is a profile with instructions, beside its program and its source."""
    top = tmp_path_factory.mktemp("built")

    def get(build):
        if not (top / build).exists():
            record(compile_in(top / build, build), "out", "--dump-instr=yes", "--compress-pos=no",
                   "--compress-strings=no")
        return top / build / "out"

    return get


def word(name):
    """The function's own name, however it is spelled."""
    for _ in range(9):
        name = re.sub(r"<[^<>]*>|\([^()]*\)", "", name)
    return re.sub(r"::h[0-9a-f]{16}$| const$", "", name).split("::")[-1].strip().split(" ")[-1]


def rows(report):
    return {row["name"]: row for row in report["functions"]}


def ask_addr2line(profile):
    """Self costs, and the costs of inlined calls, by the words of their functions."""
    program = profile.parent / "app"
    pieces, is_ours, is_call = [], False, False
    for line in profile.read_text().splitlines():
        if line.startswith("ob="):
            is_ours = line == f"ob={program}"
        elif line.startswith("0x") and is_ours:
            pieces.append((line.split()[0], is_call, int(line.split()[2])))
        is_call = line.startswith("calls=")
    # Its first answer about a function without a linker's name has the name of the real one.
    output = subprocess.run(["addr2line", "-aifC", "-e", program], input="\n".join(piece[0] for piece in 2 * pieces),
                            text=True, capture_output=True, check=True).stdout
    own, calls = Counter(), Counter()
    for (_, is_call, cost), answer in zip(pieces, re.split(r"(?m)^0x[0-9a-f]+\n", output)[-len(pieces):]):
        chain = [word(name) for name in answer.splitlines()[::2]]
        own[chain[0]] += 0 if is_call else cost
        for callee, caller in zip(chain, chain[1:]):
            calls[caller, callee] += cost
    return own, calls


@pytest.mark.parametrize("build", ["gcc", "lto", "clang", "g++", "clang++", "rust"])
def test_chains_are_those_of_addr2line(cli, built, build):
    report = cli.json("show", "--inlined", built(build))
    plain = cli.json("show", built(build))
    own, calls = Counter(), Counter()
    words = [word(re.sub(r"('2)? \[.*", "", row["symbols"][0]["name"])) for row in report["functions"]]
    for name, row in zip(words, report["functions"]):
        own[name] += row["self"]
    for call in report["calls"]:
        calls[words[call["caller"]], words[call["callee"]]] += call["cost"]

    true_own, true_calls = ask_addr2line(built(build))
    names = {"scramble", "digest", "weigh", "note", "descend", "run"} & set(true_own)
    assert {name: own[name] for name in names} == {name: true_own[name] for name in names}
    checked = [ends for ends in true_calls if ends[1] in ("scramble", "weigh", "note")]
    assert checked and [calls[ends] for ends in checked] == [true_calls[ends] for ends in checked]
    assert report["warnings"] == []
    assert sum(row["self"] for row in report["functions"]) == report["total"] == plain["total"]
    assert rows(report)["main"]["inclusive"] == rows(plain)["main"]["inclusive"]
    assert all((row["calls"] is None) == row.get("inlined", False) for row in report["functions"])


@pytest.mark.parametrize("before, after, n_rows", [
    ("gcc", "gcc-apart", 3), ("clang", "gcc-apart", 3), ("g++", "g++-apart", 7), ("clang++", "g++-apart", 7),
    ("rust", "rust-apart", 2),
])
def test_inlined_and_called_is_one_row(cli, built, before, after, n_rows):
    report = cli.json("diff", "--inlined", built(before), built(after))
    ours = [row for row in report["functions"]
            if re.search(r"scramble|digest|descend|weigh|^note|main::{lambda|main::\$", row["name"])]
    assert len(ours) == n_rows
    for row in ours:
        assert row["before"]["inlined"] and row["before"]["calls"] is None
        assert "inlined" not in row["after"] and row["after"]["calls"] > 0


def test_names_are_spelled_as_the_demangler_does(cli, built):
    def names(build):
        report = cli.json("show", "--inlined", built(build))
        return {re.sub(r" \[.*", "", symbol["name"]) for row in report["functions"] for symbol in row["symbols"]
                if symbol["file"].endswith("tally.cpp")}

    assert names("g++") == names("g++-apart") and len(names("g++")) == 8


def test_the_finding_is_in_the_inlined_function(cli, built):
    plain, report = (cli.json("diff", *option, built("gcc"), built("slow")) for option in ([], ["--inlined"]))
    assert plain["functions"][plain["findings"][0]["function"]]["name"] == "run"
    finding = report["findings"][0]
    assert report["functions"][finding["function"]]["name"] == "scramble" and "It is inlined." in finding["text"]
    assert finding["location"]["line"] in (17, 18) and finding["share"] > 0.95
    assert re.search(r" –  scramble  \(inlined\)", cli.text("diff", "--inlined", built("gcc"), built("slow")))


def test_more_turns_are_the_callers_doing(cli, built):
    few, many = (record(built("slow").parent, cli.folder / name, "--dump-instr=yes", program=f"./app {n}")
                 for name, n in (("few", 2), ("many", 3)))
    report = cli.json("diff", "--inlined", few, many)
    assert report["functions"][report["findings"][0]["function"]]["name"] == "run"


def record_sources(cli, name, before, after):
    """Each side is a command that builds, and a source."""
    for folder, (command, source) in (("v1", before), ("v2", after)):
        (cli.folder / folder).mkdir()
        cli.write(f"{folder}/{name}", source)
        subprocess.run([*command.split(), name, "-o", "app"], cwd=cli.folder / folder, check=True, capture_output=True)
        yield record(cli.folder / folder, "out", "--dump-instr=yes")


@pytest.mark.parametrize("build, options", [("g++ -O2 -g", ["--inlined"]), ("g++ -O0 -g", [])])
def test_a_line_counts_its_lambda_once(cli, build, options):
    source = """volatile int sink;
template <class F> void each (F f) {
  for (int i = 0; i < 9000; i++) f (i);
}
__attribute__ ((noinline)) void run () {
  each ([] (int i) { %s });
}
int main () { run (); }
"""
    sides = [(build, source % body) for body in ("sink = i;", "sink = i; sink += 3; sink ^= i;")]
    report = cli.json("diff", *options, *record_sources(cli, "m.cpp", *sides))
    hunk = report["findings"][0]["location"]["hunk"]
    change = sum(line["delta"] for line in hunk if 6 in (line["before"], line["after"]))
    run = rows(report)["run"]
    assert change == pytest.approx(run["after"]["inclusive"] - run["before"]["inclusive"], abs=10)


def test_inlined_code_of_a_library_is_no_cause(cli):
    source = """fn is_odd(x: u64) -> bool {
    %s
}
fn main() {
    let v: Vec<u64> = std::hint::black_box((0..90000).collect());
    println!("{}", v.iter().filter(|x| is_odd(**x)).map(|x| x * 3).sum::<u64>());
}
"""
    sides = [("rustc -O -g", source % test) for test in ("x % 2 == 1", "x % 2 == 1 && x % 7 != 0")]
    location = cli.json("diff", "--inlined", *record_sources(cli, "m.rs", *sides))["findings"][0]["location"]
    assert (Path(location["file"]).name, location["line"]) == ("m.rs", 2)


def test_a_template_pairs_whatever_its_return_type_is_called(cli):
    def side(name, result):
        return cli.profile(name, {f"{result} swap<{item}>({item}&)": (calls, cost)
                                  for item, calls, cost in (("A", len(name), 50), ("B", 9, 40 * len(name)))})

    report = cli.json("diff", side("one", "if<std::and_<int> >::type"), side("other", "if<and_<int> >::type"))
    assert sorted((row["before"]["self"], row["after"]["self"]) for row in report["functions"]
                  if row["name"] == "swap") == [(50, 50), (120, 200)]


def test_a_change_in_code_without_a_line_is_at_its_function(cli):
    sides = [cli.write(str(cost), f"events: Ir\nfl=m.c\nfn=mix\n0 {cost}\n16 200\n17 200\n") for cost in (1, 150)]
    assert cli.json("diff", *sides)["findings"][0]["location"]["line"] == 16


def test_annotate_finds_an_inlined_function(cli, built):
    sides = built("gcc"), built("slow")
    costs = rows(cli.json("diff", "--inlined", *sides))["scramble"]
    assert f"Self: {costs['before']['self']:,} → {costs['after']['self']:,}" in cli.text(
        "annotate", "--inlined", "scramble", *sides)


def test_debug_files_for_both_sides(cli, built):
    sides, options = [], []
    for build in ("gcc", "slow"):
        (cli.folder / build).mkdir()
        cli.tool("strip", built(build).parent / "app", "-o", f"{build}/app")
        sides.append(record(cli.folder / build, "out", "--dump-instr=yes"))
        options.append(f"--debug-file={built(build).parent / 'app'}")
    report = cli.json("diff", *options, *sides)
    assert report["warnings"] == [] and "scramble" not in rows(report)
    assert report["findings"][0]["location"]["line"] in (17, 18)
    assert "was run" not in cli.text("diff", options[0], *sides)


def test_recursion_through_an_inlined_function_counts_once(cli, built):
    report = cli.json("show", "--inlined", built("gcc"))
    run, descend, digest = (rows(report)[name] for name in ("run", "descend", "digest"))
    assert not descend.get("approximate") and not digest.get("approximate")
    # The levels below the first make 494 of the 994 turns.
    assert 0.47 < descend["inclusive"] / run["inclusive"] < 0.52
    assert run["inclusive"] == run["self"] + descend["self"] + digest["inclusive"]


def test_split_dwarf(cli, built):
    assert rows(cli.json("show", "--inlined", built("split")))["scramble"]["inlined"]
    next(built("split").parent.glob("*.dwo")).unlink()
    assert ".dwo file is missing" in cli.json("show", "--inlined", built("split"))["warnings"][0]


def test_lines_alone(cli, built):
    folder = built("gcc").parent
    exact = rows(cli.json("show", "--inlined", built("gcc")))
    profile = record(folder, cli.folder / "lines")
    report = cli.json("diff", "--inlined", profile, built("gcc-apart"))
    assert [BY_LINE in warning for warning in report["warnings"]] == [True]
    assert rows(report)["scramble"]["before"]["self"] == exact["scramble"]["self"]
    assert rows(report)["digest"]["after"]["calls"] == 994
    subprocess.run(["valgrind", "--tool=cachegrind", "--cachegrind-out-file=flat", folder / "app"],
                   cwd=cli.folder, check=True, capture_output=True)
    flat = cli.json("show", "--inlined", "flat")
    assert rows(flat)["scramble"]["self"] == exact["scramble"]["self"] and flat["calls"] == []


def test_runs_and_exports_keep_inlined_functions(cli, built):
    again = shutil.copy(built("gcc"), cli.folder / "again")
    once = cli.json("diff", "--inlined", built("gcc"), built("slow"))
    runs = ["--inlined", built("gcc"), again, "--vs", built("slow")]
    mean, summed = cli.json("diff", *runs), cli.json("diff", "--sum", *runs)
    assert rows(mean)["descend"]["before"] == rows(once)["descend"]["before"]
    assert rows(summed)["scramble"]["before"]["self"] == 2 * rows(once)["scramble"]["before"]["self"]
    cli.run("diff", *runs, "-o", "diff.callgrind")
    reopened = cli.json("diff", "diff.callgrind")
    assert (reopened["functions"], reopened["calls"]) == (mean["functions"], mean["calls"])


def relocate(cli, profile):
    """A copy of the profile, whose program and source are where a test can spoil them."""
    for name in ("app", "tally.c"):
        shutil.copy2(profile.parent / name, cli.folder)
    return cli.write("out", profile.read_text().replace(f"{profile.parent}/", f"{cli.folder}/"))


def garble(cli):
    cli.write("noise", bytes(range(256)) * 8)
    cli.tool("objcopy", "--update-section", ".debug_abbrev=noise", "app")


def compress_in_an_unknown_way(cli):
    cli.tool("objcopy", "--compress-debug-sections=zlib", "app")
    start = int(re.search(r"\.debug_info +\w+ +\w+ (\w+)", cli.tool("readelf", "-SW", "app"))[1], 16)
    with open(cli.folder / "app", "r+b") as program:
        program.seek(start)
        program.write(b"\x77")


@pytest.mark.parametrize("spoil, notice", [
    (lambda cli: os.remove(cli.folder / "app"), "app was not found"),
    (lambda cli: cli.write("app", "#!/bin/sh\n"), "app was not found"),
    (lambda cli: os.truncate(cli.folder / "app", 9000), "app has no debug information"),
    (lambda cli: cli.tool("strip", "-g", "app"), "app has no debug information"),
    (garble, "is damaged"),
    (compress_in_an_unknown_way, "compressed in an unknown way"),
    (lambda cli: cli.tool(*BUILDS["slow"].split(), "-o", "app"), "app is not the build that was profiled"),
])
def test_a_binary_that_cannot_be_used(cli, built, spoil, notice):
    profile = relocate(cli, built("gcc"))
    spoil(cli)
    report = cli.json("diff", "--inlined", profile, built("slow"))
    assert notice in report["warnings"][0] and BY_LINE in report["warnings"][1]
    # The other side's binary is sound, but using it would make false changes.
    callers = {report["functions"][call["caller"]]["name"] for call in report["calls"]
               if call["callee"] == rows(report)["scramble"]["id"]}
    assert callers == {"run"}

    os.remove(cli.folder / "tally.c")
    report = cli.json("diff", "--inlined", profile, built("slow"))
    assert PLAIN in report["warnings"][1]
    assert report["functions"] == cli.json("diff", profile, built("slow"))["functions"]


def test_debug_information_of_a_library_alone(cli):
    cli.write("main.c", "int f (void); int main (void) { for (volatile int i = 0; i < 9999; i++); return f (); }")
    cli.write("f.c", "int f (void) { return 0; }")
    cli.tool("sh", "-c", "gcc -g -c f.c && gcc main.c f.o -o app")
    report = cli.json("show", "--inlined", record(cli.folder, "out", "--dump-instr=yes"))
    assert "no debug information for most of the code" in report["warnings"][0]


def test_an_edited_source_is_not_used(cli, built):
    profile = relocate(cli, built("gcc"))
    os.remove(cli.folder / "app")
    cli.write("tally.c", "\n\n\n" + cli.read("tally.c"))
    assert PLAIN in cli.json("show", "--inlined", profile)["warnings"][1]


def test_other_profiles_stay_as_they_are(cli):
    report = cli.json("show", "--inlined", cli.write("folded", "main;work 50\nmain 7\n"))
    assert "for profiles from Callgrind" in report["warnings"][0] and set(rows(report)) == {"main", "work"}


def test_stripped_code_gets_names(cli, built):
    whole = built("gcc").parent / "app"
    cli.tool("strip", whole, "-o", "app")
    cli.tool("objcopy", "--only-keep-debug", whole, "app.debug")
    profile = record(cli.folder, "out", "--dump-instr=yes")
    truth = rows(cli.json("show", built("gcc")))["run"]
    assert "run" not in rows(cli.json("show", profile))
    for named in (whole, "app.debug"):
        row = rows(cli.json("show", f"--debug-file={named}", profile))["run"]
        assert (row["self"], row["calls"]) == (truth["self"], truth["calls"])
    assert "snprintf@plt" in cli.text("annotate", "--machine-code", "--debug-file=app.debug", "run", profile)

    other = f"--debug-file={built('slow').parent / 'app'}"
    report = cli.json("show", other, profile)
    assert "run" not in rows(report) and "it was not used" in report["warnings"][0]
    assert "no such debug file" in cli.error("show", "--debug-file=gone", profile)
    assert "ELF" in cli.error("show", "--debug-file=out", profile)

    # A debug file that the program links to needs no naming, and has the inlined functions too.
    cli.tool("objcopy", "--preserve-dates", "--add-gnu-debuglink=app.debug", "app")
    scramble = rows(cli.json("show", "--inlined", profile))["scramble"]
    assert scramble["self"] == rows(cli.json("show", "--inlined", built("gcc")))["scramble"]["self"]

    # Without the program and its build id, only the places of the functions tell.
    os.remove(cli.folder / "app")
    assert "run" in rows(cli.json("diff", "--debug-file-before=app.debug", profile, profile))
    assert "run" not in rows(cli.json("show", f"--debug-file={built('gcc-apart').parent / 'app'}", profile))


def test_a_recording_keeps_its_binaries(cli):
    compile_in(cli.folder, "gcc")
    cli.run("record", "--inlined", "--keep-in=kept", "./app 20", "./app 30")
    os.remove(cli.folder / "app")
    report = cli.json("diff", "--inlined", "kept/before.callgrind", "kept/after.callgrind")
    assert report["warnings"] == [] and rows(report)["scramble"]["after"]["inlined"]


def test_compare_records_what_it_needs(repo):
    repo.write("tally.c", (SOURCES / "tally.c").read_text())
    repo.commit("Add the tally")
    repo.write("tally.c", (SOURCES / "tally.c").read_text().replace("#ifdef SLOW", "#if 1"))
    split = "objcopy --only-keep-debug app app.debug && objcopy -g --add-gnu-debuglink=app.debug app"
    repo.commands = [f"--build={BUILDS['gcc']} -o app && {split}", "--run=./app", "--runs=1"]
    report = repo.json("compare", "--inlined")
    assert report["warnings"] == [] and report["functions"][report["findings"][0]["function"]]["name"] == "scramble"
    assert BY_LINE in repo.json("compare", "--inlined", "--no-dump-instr")["warnings"][0]
