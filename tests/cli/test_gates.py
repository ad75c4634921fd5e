"""--fail-above."""

import pytest


@pytest.mark.parametrize(
    "gate, status",
    [("9.9%", 1), ("10%", 0), ("99", 1), ("100", 0), ("0.099k", 1), ("1M", 0), ("parse:69%", 1), ("parse:70%", 0),
     ("parse:209", 1), ("sort:0%", 0), ("steady:0", 0), ("fresh:1000%", 1), ("fresh:30", 0), ("old:0", 0), ("main:5%", 1)],
)
def test_limits(cli, pair, gate, status):
    said = cli.run("diff", f"--fail-above={gate}", *pair, status=status).stderr
    assert said.startswith("Gate exceeded" if status else "Gate passed")


def test_a_decimal_limit_is_exact(cli):
    files = cli.profile("a", {}, own=1000), cli.profile("b", {}, own=1003)
    cli.run("diff", "--fail-above=0.3%", *files)
    cli.run("diff", "--fail-above=0.299999%", *files, status=1)


def test_the_report_is_written_and_says_what_exceeded_what(cli, pair):
    gates = ["--fail-above=50%", "--fail-above=parse:5%"]
    said = cli.run("diff", *gates, "-o", "out.md", *pair, status=1).stderr.splitlines()
    assert said[1] == "Gate exceeded: parse changed by +210 Ir (+70%), above the limit of 5%"
    assert said[1] in cli.read("out.md")
    assert [gate["outcome"] for gate in cli.json("diff", *gates, *pair, status=1)["gates"]] == ["passed", "exceeded"]


def test_a_name_with_colons(cli):
    files = [cli.profile(side, {"Cart::total(int)": (1, cost)}) for side, cost in (("a", 5), ("b", 9))]
    cli.run("diff", "--fail-above=Cart::total:5%", *files, status=1)


@pytest.mark.parametrize("gate", ["", "%", "-5%", "5,5%", "1e3", "1.5", "1.2.3%", ":5%", "parse", "parse:", "9" * 20])
def test_a_limit_that_does_not_parse(cli, pair, gate):
    assert "is no limit" in cli.error("diff", f"--fail-above={gate}", *pair)


def test_a_gate_that_could_not_fail_is_an_error(cli, pair):
    assert "nobody" in cli.error("diff", "--fail-above=nobody:5%", *pair)
    assert "never fail" in cli.error("diff", "--fail-above=5%", "--normalise=totals", *pair)
    empty = cli.write("empty", "events: Ir\n")
    assert "without costs" in cli.run("diff", "--fail-above=5%", "before", empty, status=2).stderr


@pytest.mark.parametrize("damage", [lambda text: text[: text.index("fn=(2)\n")], lambda text: text.replace("20 500", "20 5")])
def test_a_damaged_profile_never_passes(cli, pair, damage):
    cli.write("after", damage(cli.read("after")))
    cli.run("diff", "-o", "diff.callgrind", *pair)
    for files in (pair, pair[::-1], ["diff.callgrind"], ["before", "--vs", "before", "after"]):
        assert "cannot pass on a damaged profile" in cli.run("diff", "--fail-above=900%", *files, status=2).stderr


def test_noise_is_kept_out(cli):
    def runs(side, costs):
        return [cli.profile(f"{side}{cost}", {"work": (1, cost)}) for cost in costs]

    before = runs("a", (900, 1000, 1100))
    for gate in ("--fail-above=1%", "--fail-above=work:1%"):
        assert "within the noise" in cli.run("diff", gate, *before, "--vs", *runs("b", (950, 1050, 1150))).stderr
        cli.run("diff", gate, *before, "--vs", *runs("c", (2950, 3050, 3150)), status=1)


def test_an_estimate_says_so(cli):
    text = "events: Ir\nfn=f\n1 {0}\ncfn=g\ncalls=2 1\n1 90\nfn=g\n1 {0}\ncfn=f\ncalls=1 1\n1 90\n"
    files = [cli.write(f"cycle{cost}", text.format(cost)) for cost in (50, 60)]
    assert "by ≈+20 Ir" in cli.run("diff", "--fail-above=f:1%", *files, status=1).stderr
