"""Each pair has one planted change, and some noise that matching has to see through."""

from pathlib import Path

import pytest

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures/matching"
RENAMES = {"road_charge": "toll"}

# command, the function that was changed, and the sign of the change
PLANTED = {
    "lost cache": ("gcc -O2 routes.c", "distance", 1),
    "quadratic loop": ("clang -O2 visitors.c", "count_distinct", 1),
    "accidental copy, GCC": ("g++ -O2 grades.cpp", "school::report", 1),
    "accidental copy, Clang": ("clang++ -O2 grades.cpp", "school::report", 1),
    "speed-up, LTO": ("gcc -O2 -flto frames.c frames-crc.c", "frame_crc", -1),
}


@pytest.fixture(params=PLANTED)
def planted(request, build):
    command, cause, sign = PLANTED[request.param]
    return build(command), build(f"{command} -DCHANGED"), cause, sign


def test_the_first_finding_is_the_planted_change(planted, compare):
    before, after, cause, sign = planted
    report = compare(before.profile(), after.profile())
    assert report.cause()["name"] == cause
    assert report.net * sign > 0 and 0.85 < report.share() < 1.15
    path = [report.rows[row]["name"] for row in report.findings[0]["path"]]
    assert path[-2:] == ["main", cause]


def test_stripping_changes_neither_the_pairs_nor_the_finding(planted, compare):
    before, after, cause, _ = planted
    report = compare(before.profile(stripped=True), after.profile(stripped=True))
    tables = {"before": before.functions(), "after": after.functions()}

    def identify(row, side):
        symbols = row[side]["symbols"] if row[side] else []
        name = next((tables[side].get(s["name"]) for s in symbols if s["object"].endswith(".stripped")), None)
        return RENAMES.get(name, name)

    assert identify(report.cause(), "after").startswith(cause)
    # Closures are renumbered, so their names are no key.
    rows = [[identify(row, side) for side in tables] for row in report.rows]
    rows = [row for row in rows if not any(name and ("lambda" in name or "$_" in name) for name in row)]
    paired = [(a.split("(")[0], b.split("(")[0]) for a, b in rows if a and b]
    assert len(paired) >= 5 and [pair for pair in paired if pair[0] != pair[1]] == []
    assert {a for a, b in rows if a and not b} & {b for a, b in rows if b and not a} == set()


def test_a_rename_an_inlined_function_and_a_new_one(build, compare):
    report = compare(build("gcc -O2 routes.c").profile(), build("gcc -O2 routes.c -DCHANGED").profile())
    assert report.pairs("^toll") == {("toll", "road_charge")}
    assert report.row("road_charge")["match"] == "structure"
    assert report.row("round_price")["status"] == "inlined"
    assert report.row("greet")["status"] == "added"
    assert "Still called 1,500 times. It makes 1,500 calls to search instead of 144." in report.findings[0]["text"]


def test_a_stripped_build_borrows_the_names_of_the_other(build, compare):
    report = compare(build("gcc -O2 routes.c").profile(), build("gcc -O2 routes.c -DCHANGED").profile(stripped=True))
    assert report.cause()["name"] == "distance" and report.cause()["after"]["symbols"][0]["name"].startswith("0x")


@pytest.mark.parametrize("compiler, number", [("g++", "#{}}}"), ("clang++", "$_{}")])
def test_lambdas_follow_their_renumbering(build, compare, compiler, number):
    command = f"{compiler} -O2 grades.cpp"
    report = compare(build(command).profile(), build(f"{command} -DCHANGED").profile())
    first = int(compiler == "g++")
    pairs = report.pairs("_M_invoke|_M_manager")
    assert len(pairs) == 4
    for before, after in pairs:
        n = first if number.format(first) in before else first + 1
        assert after == before.replace(number.format(n), number.format(n + 1))
    assert report.pairs("^school::bonus") == {("school::bonus(int)", "school::bonus(long)")}


def test_gcc_against_clang(build, compare):
    report = compare(build("g++ -O2 grades.cpp").profile(), build("clang++ -O2 grades.cpp").profile())
    for name in ("enrol", "average", "report", "count_if"):
        assert report.row(f"school::{name}")["match"] in ("name", "normalised-name")
    invokers = report.pairs("_M_invoke")
    assert len(invokers) == 2 and all(("#1}" in before) == ("$_0" in after) for before, after in invokers)


def test_namesakes_survive_lto_and_a_move_into_a_library(build, compare):
    library = build("gcc -O2 -shared -fPIC frames-crc.c")
    before = build("gcc -O2 -flto frames.c frames-crc.c").profile()
    report = compare(before, build(f"gcc -O2 frames.c {library.binary}").profile())
    rows = [row for row in report.rows if row["name"] == "prepare"]
    assert sorted((row["before"]["calls"], row["after"]["calls"]) for row in rows) == [(1, 1), (600, 600)]
    moved = report.row("frame_crc")
    assert moved["before"] and moved["after"]["symbols"][0]["object"] == str(library.binary)


@pytest.mark.parametrize("stripped", [False, True])
def test_a_larger_input_is_one_finding(build, compare, stripped):
    program = build("clang -O2 visitors.c")
    report = compare(program.profile(stripped=stripped), program.profile(3000, stripped=stripped))
    assert len(report.findings) == 1 and report.share() > 0.95
    assert report.findings[0]["text"].startswith("The workload grew") and "3.0" in report.findings[0]["text"]
    assert all(row["before"] and row["after"] for row in report.rows if row["name"].startswith("0x"))


def test_what_grew_more_than_the_workload(build, compare):
    before = build("clang -O2 visitors.c").profile()
    report = compare(before, build("clang -O2 visitors.c -DCHANGED").profile(3000))
    assert report.cause()["name"] == "count_distinct"
    assert "beyond the change in workload" in report.findings[0]["text"]
    assert report.findings[1]["text"].startswith("The workload grew")
    assert report.share(0) + report.share(1) == pytest.approx(1, abs=0.02)


def test_a_larger_input_shows_up_a_quadratic_loop(build, compare):
    program = build("clang -O2 visitors.c -DCHANGED")
    report = compare(program.profile(), program.profile(3000))
    assert report.cause()["name"] == "count_distinct"
    assert "by a factor of 3.0" in report.findings[1]["text"]


def test_a_slower_allocator_is_one_finding(build, compare):
    program = build("g++ -O2 grades.cpp -DCHANGED")
    tunables = "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0"
    report = compare(program.profile(), program.profile(GLIBC_TUNABLES=tunables))
    assert report.findings[0]["text"].startswith("Memory allocation") and report.share() > 0.9


def test_eager_binding_is_the_loader(build, compare):
    program = build("g++ -O2 grades.cpp")
    report = compare(program.profile(), program.profile(LD_BIND_NOW="1"))
    assert report.findings[0]["text"].startswith("Dynamic loading") and report.share() > 0.9


def test_cachegrind_agrees_with_callgrind(build, compare):
    program = build("gcc -O2 routes.c")
    report = compare(program.profile(tool="cachegrind"), program.profile())
    assert report.findings == []
    assert report.row("search")["before"]["self"] == report.row("search")["after"]["self"]


def recorded(before, after=None):
    return FIXTURES / f"{before}.before.gz", FIXTURES / f"{after or before}.after.gz"


@pytest.mark.parametrize("schemes", [("legacy", "legacy"), ("v0", "v0"), ("legacy", "v0")])
def test_mangled_rust(compare, schemes):
    report = compare(*recorded(*(f"rust-{scheme}" for scheme in schemes)))
    assert report.cause()["name"] == "stock::value" and "String::clone" in report.findings[0]["text"]
    assert report.row("stock::weigh")["match"] == "normalised-name"
    assert not [row["name"] for row in report.rows if row["name"].startswith(("_ZN", "_R"))]


def test_ocaml_blames_the_code_that_feeds_the_collector(compare):
    report = compare(*recorded("ocaml"))
    assert report.cause()["name"] == "Jobs.collect" and report.share() > 0.95
    stamps = [[int(name.rsplit("_", 1)[1]) for name in pair] for pair in report.pairs("camlJobs__fun")]
    assert len(stamps) == 3 and len({after - before for before, after in stamps}) == 1


def test_php_closures_move_down_a_line(compare):
    report = compare(*recorded("php"))
    assert report.cause()["name"] == "Blog->add"
    assert report.pairs("closure") == {
        ("{closure:/build/before/tags.php:16-16}", "{closure:/build/after/tags.php:17-17}"),
        ("{closure:/build/before/tags.php:21-22}", "{closure:/build/after/tags.php:22-23}"),
    }


def test_python_namesakes_move_down_a_line(compare):
    report = compare(*recorded("python"))
    assert report.cause()["name"] == "knows"
    assert report.pairs("__init__") == {("__init__:5", "__init__:6"), ("__init__:10", "__init__:11")}


def test_one_stripped_binary_keeps_its_addresses(build, compare):
    program = build("g++ -O2 grades.cpp")
    report = compare(program.profile(stripped=True), program.profile(stripped=True, LD_BIND_NOW="1"))
    pairs = report.pairs("^0x")
    assert len(pairs) > 15 and all(after in (before, None) for before, after in pairs)
    assert not [row for row in report.rows if row["match"] == "structure"]
