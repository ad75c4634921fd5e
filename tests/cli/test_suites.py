"""Suites from folders, from gungraun's layout and from a project, and what CI gets of them."""

import gzip
import json
import random
import re
import shutil
import subprocess
import textwrap

import pytest
from repository import APP, COMPILE, PARSE_LINE

MODES = APP.replace("main (void)", "main (int argc, char **argv)").replace("  parse ();", "  if (argc > 1) parse ();")
PROJECT = f"""[Project]
Build={COMPILE}
[Benchmark small]
Run=./app parse
[Benchmark large]
Run=./app parse twice
[Benchmark idle]
Run=./app
"""


def put(cli, path, pid=None, **costs):
    (cli.folder / path).parent.mkdir(parents=True, exist_ok=True)
    text = cli.read(cli.profile(path, {name: (1, cost) for name, cost in costs.items()}))
    text = text.replace("cmd:", f"pid: {pid}\ncmd:") if pid else text
    cli.write(path, gzip.compress(text.encode()) if path.endswith(".gz") else text)


def outcomes(report):
    return [(row["name"], row["status"], row["total"]["delta"]) for row in report["benchmarks"]]


@pytest.fixture
def suite(cli):
    for side, cost in (("old", 1000), ("new", 1500)):
        put(cli, f"{side}/parse/csv.callgrind", hash=cost, csv=8990)
        put(cli, f"{side}/parse/xml.callgrind", hash=2 * cost, xml=2990)
        put(cli, f"{side}/sort.callgrind", sort=3000 - cost)
        put(cli, f"{side}/steady.callgrind", work=700)
        cli.write(f"{side}/build.log", "warnings 3\n")
        cli.write(f"{side}/README", "How to run them.\n")
    put(cli, "old/gone.callgrind", work=1)
    put(cli, "new/fresh.callgrind", work=2)
    return "old", "new"


def test_lists_the_worst_first_and_tells_a_cause_once(cli, suite):
    report = cli.json("diff", *suite)
    assert outcomes(report) == [
        ("parse/xml", "changed", 1000), ("parse/csv", "changed", 500), ("sort", "changed", -500),
        ("gone", "removed", None), ("fresh", "added", None), ("steady", "unchanged", 0)]
    assert [row["total"]["after"] for row in report["benchmarks"][3:5]] == [None, 12]
    assert [(cause["name"], cause["delta"], cause["benchmarks"]) for cause in report["causes"]] == [
        ("hash", 1500, ["parse/xml", "parse/csv"]), ("sort", -500, ["sort"])]
    text = cli.text("diff", *suite)
    assert text.startswith("6 benchmarks: 2 slower (up to +20%), 1 faster (−25%), 1 removed, 1 added, 1 unchanged\n")
    assert re.search(r"\+20% +parse/xml +hash \+1", text) and "1 unchanged: steady" in text


def test_a_cause_shows_both_directions_and_its_part_of_each_change(cli):
    for side, up, down, other in (("old", 1000, 3000, 5000), ("new", 3000, 1000, 8000)):
        put(cli, f"{side}/up.callgrind", hash=up, other=other)
        put(cli, f"{side}/down.callgrind", hash=down)
    assert [(cause["name"], cause["delta"], cause["increase"], cause["decrease"])
            for cause in cli.json("diff", "old", "new")["causes"]] == [("hash", 0, 2000, -2000), ("other", 3000, 3000, 0)]
    assert ("↕ hash  +2,000 in 1 benchmark, −2,000 in 1 benchmark: up (40% of its +83%), down (100% of its −66%)"
            in cli.text("diff", "old", "new"))
    put(cli, "new/up.callgrind", hash=3000, other=3000)
    assert "up (+2,000; in all 0%)" in cli.text("diff", "old", "new")


def test_memory_is_larger_or_smaller(cli):
    def summary():
        return cli.json("diff", "old", "new")["summary"]

    for side, sizes in (("old", (100, 400)), ("new", (200, 100))):
        put(cli, f"{side}/time.callgrind", work=90)
        for name, size in zip("ab", sizes):
            cli.write(f"{side}/{name}.massif", f"desc: (none)\ncmd: app\ntime_unit: i\nsnapshot=0\ntime=0\nmem_heap_B={size}\n"
                      f"mem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=peak\nn1: {size} (heap allocation functions)\n"
                      f" n0: {size} 0x1: main (app.c:1)\n")
    assert summary() == "3 benchmarks: 1 larger (+100%), 1 smaller (−75%), 1 unchanged"
    put(cli, "new/time.callgrind", work=40)
    assert summary() == "3 benchmarks: 1 worse (+100%), 2 better (up to −75%)"


@pytest.mark.parametrize("before, after, name", [
    ("callgrind.out.12", "callgrind.out.34", "callgrind"),
    ("a/callgrind.out.12", "a/callgrind.out.34.gz", "a"),
    ("callgrind.out.parse", "parse.callgrind", "parse"),
    ("parse.out.12-01", "parse.out", "parse"),
    ("callgrind.parse.big.12.t1.p1.out", "callgrind.parse.big.out", "parse.big"),
    ("sort.1000.callgrind", "sort.1000.callgrind", "sort.1000"),
    ("f.p50/callgrind.f.p50.out", "f.p50/callgrind.f.p50.out", "f.p50"),
])
def test_names(cli, before, after, name):
    put(cli, f"old/{before}", work=100)
    put(cli, f"new/{after}", work=200)
    assert outcomes(cli.json("diff", "old", "new")) == [(name, "changed", 100)]


def test_processes_add_up_even_where_their_ids_repeat(cli):
    for side, pids in (("old", (7, 8)), ("new", (7, 9, 10))):
        for pid in pids:
            put(cli, f"{side}/callgrind.make.{pid}.out", pid=pid, work=90)
    (row,) = cli.json("diff", "old", "new")["benchmarks"]
    assert (row["name"], row["total"]["delta"]) == ("make", 100) and "2 and of 3 files" in row["warnings"][0]
    put(cli, "new/callgrind.make.9.out.gz", pid=9, work=90)
    assert "same run" in cli.json("diff", "old", "new", status=2)["benchmarks"][0]["error"]


def test_the_folder_of_gungraun(cli):
    stem = "gungraun/app/bench/group/sort.big/{}.sort.big.{}".format
    for ending, cost in (("out", 400), ("out.base@main", 200)):
        put(cli, stem("callgrind", ending), sort=cost)
    put(cli, stem("memcheck", "xtree"), sort=1)
    for name in (("callgrind", "log"), ("callgrind", "total.Ir.flamegraph.svg"), ("massif", "out"), ("exp-bbv", "bb.out")):
        cli.write(stem(*name), "desc: (none)\ncmd: app\ntime_unit: i\n")

    def delta(*options):
        ((name, _, change),) = outcomes(cli.json("diff", "gungraun", *options))
        assert name == "app/bench/group/sort.big"
        return change

    assert delta() == 200
    put(cli, stem("callgrind", "out.base@v1"), sort=100)
    assert "--baseline: main, v1" in cli.error("diff", "gungraun")
    put(cli, stem("callgrind", "out.old"), sort=350)
    assert (delta(), delta("--baseline=v1"), delta("--baseline=v1,main")) == (50, 300, 100)
    assert "main, v1" in cli.error("diff", "gungraun", "--baseline=v2")


def test_real_dumps_under_either_tools_names(cli, recorded):
    program = recorded("callgrind")[0].parent / "words"
    for folder in ("old", "new", "renamed"):
        (cli.folder / folder).mkdir()
    for side, dumps in (("old", []), ("new", ["--dump-every-bb=20000", "--separate-threads=yes"])):
        cli.tool("valgrind", "-q", "--tool=callgrind", *dumps, f"--callgrind-out-file={side}/words.out.%p", program)
    files = [path for path in (cli.folder / "new").iterdir() if path.stat().st_size]
    for path in files:
        part = int(re.search(r"part: (\d+)", path.read_text())[1])
        shutil.copy(path, cli.folder / f"renamed/callgrind.words.t1.p{part:02}.out")
    rows = [cli.json("diff", "old", side, "--fail-above=1%")["benchmarks"][0] for side in ("new", "renamed")]
    assert len(files) > 1 and rows[0]["total"] == rows[1]["total"] and rows[0]["status"] == "unchanged"
    assert not any("dump" in warning for row in rows for warning in row["warnings"])
    min((cli.folder / "renamed").iterdir()).unlink()
    assert cli.json("diff", "old", "renamed", "--fail-above=1%", status=2)["benchmarks"][0]["status"] == "failed"


def test_errors_show_the_names(cli, suite):
    put(cli, "other/walk.callgrind", work=1)
    (cli.folder / "logs").mkdir()
    cli.write("logs/run.log", "")
    assert re.search("Before has: gone, parse/csv, .*After has: walk", cli.error("diff", "old", "other"))
    assert "logs: this folder holds no profile; its files are: run.log" in cli.error("diff", "old", "logs")
    assert "second one is needed" in cli.error("diff", "old")
    assert "no such folder" in cli.error("diff", *suite, "--source=nowhere")
    assert "markdown" in cli.error("diff", *suite, "-o", "x.png")
    assert "--search" in cli.error("diff", *suite, "--search=hash")
    assert "no function is called “hsah”" in cli.error("diff", *suite, "--fail-above=hsah:1%")
    cli.error("diff", *suite, "--format=json", "-o", "new/sort.callgrind")
    assert "fn=main" in cli.read("new/sort.callgrind")


@pytest.mark.parametrize("spoil", [lambda text: "", lambda text: "\0garbage", lambda text: text[:-22]])
def test_a_bad_file_fails_its_own_row_and_every_gate(cli, suite, spoil):
    cli.write("new/steady.callgrind", spoil(cli.read("new/steady.callgrind")))
    report = cli.json("diff", *suite)
    assert outcomes(report)[:2] == [("steady", "failed", None), ("parse/xml", "changed", 1000)]
    assert "new/steady.callgrind" in report["benchmarks"][0]["error"]
    assert cli.text("diff", *suite, "--fail-above=900%", "--format=markdown", status=2).startswith("### ❌ Gate not passed")


def test_gates_and_limits(cli, suite):
    assert cli.text("diff", *suite, "--fail-above=20%").startswith("Gate passed")
    assert cli.run("diff", *suite, "--fail-above=hash:49%", status=1).stderr.count("Gate exceeded") == 2
    cli.write("deltagrind.ini", (cli.root / "tests/fixtures/project/limits-1.ini").read_text())
    done = cli.run("diff", *suite, "--fail-above=10%", "--format=json", status=1)
    report = json.loads(done.stdout)
    assert [[(gate["limit"], gate["outcome"]) for gate in row["gates"]] for row in report["benchmarks"][:3]] == [
        [("25%", "passed"), ("0%", "passed")], [("1%", "exceeded")], [("10%", "passed")]]
    assert report["warnings"] == ["The limit srot=1% applies to no benchmark"]
    cli.write("deltagrind.ini", "[Limits]\nsort=fast\n")
    assert "deltagrind.ini: “fast” is no limit" in cli.error("diff", *suite)


def test_any_suite_fits_a_comment_and_names_stay_text(cli):
    noise = random.Random(1)
    for number in range(300):
        name = f"{number}" + "".join(noise.choices(["@me", "#1", "|", "`", "<b>", "<details>", "\n::error::", "%0A", ","], k=20))
        for side, cost in (("old", 100), ("new", 200 if number % 5 else 100)):
            put(cli, f"{side}/{name}.callgrind", **{f"f{number}_{k}" + "<b>@me" * 40: cost + k for k in range(3)})
        if number % 7 == 0:
            cli.write(f"new/{name}.callgrind", "</details>")
    commands = cli.text("diff", "old", "new", "--fail-above=1%", "-o", "report.md", "--github-annotations", status=2)
    report = cli.read("report.md")
    assert 20000 < len(report.encode()) < 65536 and report.startswith("### ❌ Gate exceeded") and "more" in report
    assert not re.search(r"(?<!\\)<b>|@me", re.sub(r"(?<!\\)`[^`\n]*`", "", report))
    assert report.count("\n<details>") == report.count("\n</details>") == 2
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in report.splitlines() if line.startswith("|")} == {7}
    assert len(commands.splitlines()) == 20
    assert all(re.fullmatch(r"::error (file=app.c,line=\d+,)?title=[^:,]*::.*", line) for line in commands.splitlines())
    assert "%250A" in commands


@pytest.fixture
def request_branch(repo):
    """A project whose branch slows two of three benchmarks, while main has moved on."""
    repo.write("app.c", MODES)
    repo.write("deltagrind.ini", PROJECT)
    repo.base = repo.commit_all("Add benchmarks")
    repo.git("update-ref", "refs/remotes/origin/main", repo.commit("Render less", render=10))
    repo.git("checkout", "--detach", repo.base)
    repo.guilty = repo.commit("Parse more", parse=150000, render=100000)
    return repo


def test_a_benchmark_that_only_after_fails(request_branch):
    repo = request_branch
    repo.write("deltagrind.ini", PROJECT + "[Benchmark picky]\nRun=./app && test ! -e broken\n")
    repo.write("broken", "")
    broken = repo.commit_all("Break a benchmark")
    report = repo.cli.json("compare", "HEAD^", "HEAD", **repo.options())
    assert report["benchmarks"][0]["error"].startswith(f"only in After, {broken[:8]}: ")


def test_benchmarks_share_what_git_says(repo):
    guilty = repo.commit("Parse more", parse=150000)
    for side, revision in (("old", repo.first), ("new", guilty)):
        repo.git("checkout", revision)
        (repo.path / side).mkdir()
        subprocess.run(f"{COMPILE} && valgrind -q --tool=callgrind --callgrind-out-file={side}/b0.out ./app",
                       shell=True, check=True, cwd=repo.path)
        for number in range(1, 30):
            shutil.copy(repo.path / side / "b0.out", repo.path / side / f"b{number}.out")
    trace = repo.cli.folder / "trace"
    report = repo.cli.json("diff", "old", "new", "--revision-before=HEAD^", "--revision-after=HEAD",
                           **repo.options(env=repo.environment | {"GIT_TRACE": str(trace)}))
    assert {row["findings"][0]["location"]["commit"] for row in report["benchmarks"]} == {guilty}
    assert len(report["causes"][0]["benchmarks"]) == 30 and 0 < trace.read_text().count("git blame") <= 16


def run_recipe(repo, heading, **variables):
    """Runs the command of the recipe under that heading of docs/ci.md."""
    section = (repo.cli.root / "docs/ci.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    script = textwrap.dedent(re.search(r"(?m)^( +)deltagrind-cli compare.*\n(\1.*\n)*", section)[0])
    path = f"{repo.cli.program.rpartition('/')[0]}:{repo.environment['PATH']}"
    options = repo.options(env=repo.environment | variables | {"PATH": path})
    done = subprocess.run(["bash", "-ec", script], capture_output=True, text=True, **options)
    assert done.returncode == 1, done.stderr
    return done.stdout, (repo.path / "report.md").read_text()


def test_the_recipes(request_branch):
    repo = request_branch
    commands, report = run_recipe(repo, "GitHub Actions", GITHUB_BASE_REF="main", HEAD_SHA=repo.guilty,
                                  GITHUB_SERVER_URL="https://example.org", GITHUB_REPOSITORY="a/b")
    assert re.fullmatch(rf"::error file=work.c,line={PARSE_LINE},title=parse .* in 2 benchmarks::.*Parse more.*\n", commands)
    assert report.startswith("### ❌ Gate exceeded by 2 of 3: 2 slower") and "1 unchanged: idle" in report
    assert report.count("i < 150000") == 1
    assert f"(https://example.org/a/b/blob/{repo.guilty}/work.c#L{PARSE_LINE})" in report
    (repo.path / "report.md").unlink()
    _, report = run_recipe(repo, "GitLab CI", CI_MERGE_REQUEST_DIFF_BASE_SHA=repo.base,
                           CI_PROJECT_URL="https://example.org/c", CI_COMMIT_SHA=repo.guilty)
    assert f"(https://example.org/c/-/blob/{repo.guilty}/work.c#L{PARSE_LINE})" in report

    repo.write("deltagrind.ini", PROJECT + "[Benchmark crash]\nRun=./app && false\n[Limits]\nsmall=1%\n")
    report = repo.cli.json("compare", repo.base, "HEAD", status=2, **repo.options())
    assert [row["status"] for row in report["benchmarks"]] == ["failed", "changed", "changed", "unchanged"]
    assert report["causes"][0]["location"]["commit"] == report["revisions"]["after"]["commit"] == repo.guilty
    assert report["benchmarks"][0]["error"].startswith(f"in Before, {repo.base[:8]}: ")
    alone = repo.cli.text("compare", repo.base, "HEAD", "--benchmark=small", "--github-annotations", "-o", "/dev/null",
                          status=1, **repo.options())
    assert alone.startswith(f"::error file=work.c,line={PARSE_LINE},")
