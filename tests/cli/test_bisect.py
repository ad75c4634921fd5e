"""bisect and history --revisions on real repositories."""

from repository import PARSE_LINE

BROKEN = {"broken": True}


def test_finds_the_commit_in_few_tries(repo):
    commits = repo.grow(32, {5: {"render": 101000}, 21: {"parse": 150000}})
    report = repo.json("bisect", repo.first)
    found = report["bisect"]
    assert (found["outcome"], found["commit"], found["candidates"]) == ("found", commits[21], [commits[21]])
    assert repo.count_builds() == len(found["steps"]) == 5 + 2
    for step in found["steps"]:
        assert step["verdict"] == ("good" if commits.index(step["commit"]) < 21 else "bad")
    totals = {step["commit"]: step["total"] for step in found["steps"]}
    assert (report["total"]["before"], report["total"]["after"]) == (totals[commits[20]], totals[commits[21]])
    assert report["findings"][0]["location"]["line"] == PARSE_LINE
    assert "Commit 21" in repo.run("bisect", f"{repo.first}..main").stdout.splitlines()[0]
    assert repo.count_builds() == 7


def test_an_improvement_in_one_function(repo):
    commits = repo.grow(4, {1: {"render": 900000}, 3: {"parse": 50000}})
    assert repo.json("bisect", "--follow=parse", repo.first)["bisect"]["commit"] == commits[3]
    assert "nowhere" in repo.error("bisect", "--follow=nowhere", repo.first)


def test_skips_what_does_not_build(repo):
    commits = repo.grow(6, {2: BROKEN, 3: BROKEN | {"parse": 150000}, 5: {"parse": 900000}})
    found = repo.json("bisect", repo.first)["bisect"]
    assert found["commit"] == commits[5]
    assert any(step["verdict"] == "skipped" and ".log" in step["problem"] for step in found["steps"])

    hidden = repo.json("bisect", repo.first, commits[4], status=1)["bisect"]
    assert (hidden["outcome"], hidden["commit"], hidden["candidates"]) == ("hidden", None, commits[2:5])
    assert "the build failed" in repo.error("bisect", commits[2])


def test_ends_that_do_not_differ_or_are_swapped(repo):
    repo.grow(4, {})
    assert repo.run("bisect", repo.first, status=1).stdout.startswith("The two ends do not differ.")
    assert repo.count_builds() == 2
    assert "older revision first" in repo.error("bisect", "main", repo.first)


def test_lists_the_steps_when_none_holds_most(repo):
    commits = repo.grow(6, {1: {"parse": 130000}, 4: {"parse": 170000}, 6: {"parse": 199000}})
    found = repo.json("bisect", repo.first)["bisect"]
    assert (found["outcome"], found["commit"]) == ("spread", commits[4])
    assert [(step["to"], step["commits"]) for step in found["changes"]] == [(commits[n], 1) for n in (4, 1, 6)]


def test_goes_into_a_merged_branch(repo):
    repo.git("checkout", "-b", "topic")
    commits = repo.grow(3, {2: {"parse": 150000}})
    repo.git("checkout", "main")
    repo.write("other", "")
    repo.commit_all("Meanwhile")
    repo.git("merge", "topic")
    assert repo.json("bisect", repo.first)["bisect"]["commit"] == commits[2]
    # A good commit inside the branch is no first parent of the merge.
    assert repo.json("bisect", commits[1])["bisect"]["commit"] == commits[2]


def test_history_of_a_short_range(repo):
    commits = repo.grow(3, {1: BROKEN, 2: {"parse": 150000}})
    report = repo.json("history", f"--revisions={repo.first}..")
    assert [profile["commit"] for profile in report["profiles"]] == [commits[n] for n in (0, 2, 3)]
    assert report["profiles"][1]["subject"] == "Commit 2" and report["profiles"][1]["date"].endswith("Z")
    assert report["largest_step"]["to"] == 1 and commits[1][:8] in report["warnings"][0]
    assert "Commit 3" in repo.run("history", f"--revisions={repo.first}").stdout
    assert "the build failed" in repo.error("history", "--build=false", f"--revisions={repo.first}")


def test_history_of_a_long_range_is_finer_at_the_step(repo):
    commits = repo.grow(40, {27: {"parse": 150000}})
    report = repo.json("history", "--points=10", f"--revisions={repo.first}..main")
    step = report["largest_step"]
    assert [report["profiles"][step[end]]["commit"] for end in ("from", "to")] == commits[26:28]
    assert repo.count_builds() == len(report["profiles"]) <= 10


def test_a_history_has_margins(cli):
    """parse wavers by 100 between the runs of a point, and sort repeats itself."""
    def point(name, parse, sort):
        return [cli.profile(f"{name}{i}", {"parse": (1, parse + off), "sort": (1, sort)}) for i, off in enumerate((-100, 0, 100))]

    calm = [*point("a", 10000, 500), "--vs", *point("b", 10060, 510)]
    report = cli.json("history", *calm)
    steps = {row["name"]: row["largest_step"]["self"] for row in report["functions"]}
    assert report["largest_step"] is None and steps["parse"] is None and steps["sort"]["delta"] == 10
    assert report["profiles"][0]["margin"] == cli.json("diff", *calm)["total"]["noise"]["margin"]
    assert "No step is larger than noise" in cli.text("history", *calm)
    assert cli.json("history", *calm, "--vs", *point("c", 20000, 510))["largest_step"]["to"] == 2


def test_a_history_of_samples_has_margins(cli):
    files = [cli.write(f"{n}.folded", f"main;parse {n}\nmain;sort 1000\n") for n in (1000, 1020, 2000)]
    assert cli.json("history", *files[:2])["largest_step"] is None
    assert cli.json("history", *files)["largest_step"]["to"] == 2
