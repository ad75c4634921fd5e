"""Call trees and other events, against runs whose every stack is known."""

import collections
import csv
import io
import random

import pytest

SEEDS = range(6)
START = ("_start", "__libc_start_main")


def simulate(seed, recursive):
    """The self cost of each stack of a run. Without recursion, calls go to later functions only."""
    generator = random.Random(seed)
    stacks = collections.Counter({START: 7, (*START, "main"): 5})
    for _ in range(25):
        steps = [generator.randrange(7) for _ in range(generator.randint(1, 5))]
        names = [f"f{step}" for step in (steps if recursive else sorted(set(steps)))]
        stacks[(*START, "main", *names)] += generator.randint(1, 1000)
    return stacks


def as_folded(stacks):
    return "".join(f"{';'.join(stack)} {cost}\n" for stack, cost in stacks.items())


def as_callgrind(stacks):
    lines = ["creator: callgrind-3.19.0", "events: Ir"]
    for stack, cost in stacks.items():
        names = [name + "'2" * (name in stack[:depth]) for depth, name in enumerate(stack)]
        for caller, callee in zip(names, names[1:]):
            lines += [f"fn={caller}", f"cfn={callee}", "calls=1 1", f"1 {cost}"]
        lines += [f"fn={names[-1]}", f"1 {cost}"]
    return "\n".join(lines) + f"\ntotals: {sum(stacks.values())}\n"


def read_tree(cli, kind, *args, focus=None):
    """The node at the end of each path of names."""
    report = cli.json("show" if len(args) == 1 else "diff", f"--tree={kind}", "--rows=all", *args,
                      *([f"--function={focus}"] if focus else []))
    nodes, path = {}, ()
    for node in report["tree"]:
        name = None if node["function"] is None else report["functions"][node["function"]]["name"]
        path = (*path[: node["depth"]], name)
        assert path not in nodes
        nodes[path] = node
    return nodes


def true_tree(stacks, kind, focus):
    costs = collections.Counter()
    for stack, cost in stacks.items():
        if focus and focus not in stack:
            continue
        first = stack.index(focus) if focus else None
        if kind in ("callers", "callees"):
            last = len(stack) - stack[::-1].index(focus)
            paths = {(name,) for name in (stack[len(START):last] if kind == "callers" else stack[first:]) if name != focus}
        else:
            own = stack[len(START):]
            if kind == "top-down":
                way = stack[first:] if focus else own or (None, *stack)
            else:
                way = (stack[len(START): first + 1] if focus else own or stack)[::-1]
            paths = {way[:length] for length in range(1, len(way) + 1)}
        costs.update(dict.fromkeys(paths, cost))
    return costs


QUESTIONS = [("top-down", None), ("bottom-up", None), *((kind, "f3") for kind in ("top-down", "bottom-up", "callers", "callees"))]


@pytest.mark.parametrize("kind, focus", QUESTIONS)
def test_trees_of_stacks_are_exact(cli, kind, focus):
    for seed in SEEDS:
        stacks = simulate(seed, recursive=True)
        nodes = read_tree(cli, kind, cli.write("run", as_folded(stacks)), focus=focus)
        assert {path: node["cost"] for path, node in nodes.items()} == true_tree(stacks, kind, focus)
        assert not any(node["estimate"] for node in nodes.values())


@pytest.mark.parametrize("kind, focus", QUESTIONS)
def test_what_is_not_marked_as_an_estimate_is_exact(cli, kind, focus):
    exact = 0
    for seed in SEEDS:
        stacks = simulate(seed, recursive=False)
        truth = true_tree(stacks, kind, focus)
        nodes = read_tree(cli, kind, cli.write("run", as_callgrind(stacks)), focus=focus)
        assert all(path in nodes for path, cost in truth.items() if cost > 100)
        for path, node in nodes.items():
            assert node["estimate"] or node["cost"] == truth[path], (seed, path)
            exact += not node["estimate"]
    assert exact >= len(SEEDS)


@pytest.mark.parametrize("kind, focus", QUESTIONS)
def test_recursion_inflates_nothing(cli, kind, focus):
    for seed in SEEDS:
        stacks = simulate(seed, recursive=True)
        nodes = read_tree(cli, kind, cli.write("run", as_callgrind(stacks)), focus=focus)
        whole = sum(cost for stack, cost in stacks.items() if not focus or focus in stack)
        below = collections.Counter()
        for path, node in nodes.items():
            cost = node["cost"] or 0
            assert len(set(path)) == len(path) and cost <= whole
            assert path[-1] is None or cost <= sum(own for stack, own in stacks.items() if path[-1] in stack)
            below[path[:-1]] += cost
        if kind in ("callers", "callees"):
            truth = true_tree(stacks, kind, focus)
            assert set(nodes) >= set(truth)
            assert all(node["estimate"] or node["cost"] == truth[path] for path, node in nodes.items())
        else:
            assert below.pop(()) == pytest.approx(whole, abs=2)
            assert all(cost <= nodes[path]["cost"] for path, cost in below.items())


def test_the_start_up_code_of_rust_is_folded(cli):
    start = "_start;__libc_start_main;main;std::rt::lang_start_internal;core::ops::function::FnOnce::call_once"
    run = cli.write("run", f"{start} 3\n{start};std::sys::backtrace::__rust_begin_short_backtrace;app::main;app::work 900\n")
    tops = {path[0]: node["cost"] for path, node in read_tree(cli, "top-down", run).items() if len(path) == 1}
    assert tops == {"app::main": 900, None: 3}


def test_a_program_that_starts_a_thread_is_no_start_up_code(cli):
    run = cli.write("run", as_callgrind({(*START, "main", "spawn", "clone3"): 40, (*START, "main", "work"): 900}))
    assert read_tree(cli, "top-down", run)["main", "spawn", "clone3"]["cost"] == 40


@pytest.fixture
def shared(cli):
    """Under b, shared comes to call leaf. Under which caller leaf ran, calls do not tell."""
    def run(name, more):
        return cli.write(name, as_callgrind({
            ("main", "a", "shared", "leaf"): 3000, ("main", "b", "shared"): 1000, ("main", "idle"): 5} | more))
    return run("before", {}), run("after", {("main", "b", "shared", "leaf"): 1000})


def test_every_format_marks_estimates(cli, shared):
    nodes = read_tree(cli, "top-down", *shared)
    assert nodes["main", "b", "shared"] | {"function": 0} == {
        "depth": 2, "function": 0, "cost": {"before": 1000, "after": 2000}, "self": {"before": 250, "after": 400},
        "calls": {"before": 1, "after": 2}, "estimate": False}
    assert nodes["main", "b", "shared", "leaf"]["estimate"]

    rows = list(csv.DictReader(io.StringIO(cli.text("diff", "--tree=top-down", "--format=csv", *shared))))
    assert [(row["depth"], row["function"], row["inclusive_delta"], row["approximate"]) for row in rows] == [
        ("0", "main", "1000", "0"), ("1", "b", "1000", "0"), ("2", "shared", "1000", "0"), ("3", "leaf", "850", "1")]
    for form in ("text", "markdown"):
        text = cli.text("diff", "--tree=top-down", f"--format={form}", *shared)
        assert "≈ +850" in text and "≈ marks an estimate" in text and "idle" not in text


def test_changes_that_cancel_in_their_caller_are_found(cli):
    def run(name, old, new, tidy):
        stacks = {("main", "bill", "old"): old, ("main", "bill", "new"): new, ("main", "tidy"): tidy}
        return cli.write(name, as_callgrind(stacks))
    report = cli.json("diff", "--tree=top-down", run("before", 9000, 1000, 50), run("after", 1000, 9000, 950))
    assert {report["functions"][node["function"]]["name"] for node in report["tree"]} == {"main", "bill", "old", "new", "tidy"}


def test_options_that_cannot_work_are_refused(cli, shared):
    flat = cli.write("flat", "events: Ir\nfn=main\n1 5\n")
    assert "--function" in cli.error("diff", "--tree=callers", *shared)
    assert "top-down" in cli.error("diff", "--tree=sideways", *shared)
    assert "record calls" in cli.error("show", "--tree=top-down", flat)
    assert "no event “L9”" in cli.error("diff", "--columns=L9", *shared)


def cache_run(cli, name, instructions, misses):
    """walk has all the data reads, and main 1,000 instructions of its own."""
    return cli.write(name, f"events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw\nob=/bin/app\nfl=src/main.c\nfn=main\n1 1000\n"
                           f"cfl=src/walk.c\ncfn=walk\ncalls=1 1\n1 {instructions} 20000 0 0 {misses}\n"
                           f"fl=src/walk.c\nfn=walk\n1 {instructions} 20000 0 0 {misses}\n")


def test_other_events_and_rates(cli):
    pair = cache_run(cli, "before", 99000, 1000), cache_run(cli, "after", 89000, 5000)
    report = cli.json("diff", "--function=main", "--columns=L1m", *pair)
    assert {"name": "D1", "rate": {"before": 0.05, "after": 0.25}} in report["rates"]
    events = {row["name"]: {event.pop("name"): event for event in row["events"]} for row in report["functions"]}
    assert events["walk"] == {"L1m": {"self": {"before": 1000, "after": 5000}, "inclusive": {"before": 1000, "after": 5000}}}
    assert events["main"]["CEst"] == {"self": {"before": 1000, "after": 1000}, "inclusive": {"before": 110000, "after": 140000}}

    lines = [line.split() for line in cli.text("diff", "--columns=L1m,file,object", *pair).splitlines()]
    assert any(line[-4:] == ["+4,000", "walk.c", "app", "walk"] for line in lines)
    assert "+20.0 pt +400% 5.00% 25.0% L1 data miss rate".split() in lines
    rows = csv.DictReader(io.StringIO(cli.text("diff", "--columns=L1m", "--normalise=2", "--format=csv", *pair)))
    assert next(rows)["self_L1m_delta"] == "9000"


@pytest.mark.parametrize("before, after, event", [
    ((99000, 1000), (89000, 5000), "L1m"),
    ((99000, 1000), (99000, 5000), "L1m"),
    ((99000, 1000), (109000, 5000), None),
    # Three times the misses, but too few to matter.
    ((99000, 10), (89000, 30), None),
])
def test_another_event_tells_another_story(cli, before, after, event):
    pair = cache_run(cli, "before", *before), cache_run(cli, "after", *after)
    assert cli.json("diff", *pair)["dissenting_event"] == event
    for form in ("text", "markdown"):
        assert ("but L1 misses +400%" in cli.text("diff", f"--format={form}", *pair)) == bool(event)


def test_markdown_leaves_out_trivia(cli):
    pair = [cli.profile(name, {"parse": (1, big), "tidy": (1, small)}) for name, big, small in (("a", 1000, 50), ("b", 9000, 53))]
    assert "tidy" not in cli.text("diff", "--format=markdown", *pair)
    assert "tidy" in cli.text("diff", "--format=markdown", "--rows=all", *pair)
    assert "tidy" in cli.text("diff", *pair)


def test_the_self_cost_of_a_node_has_its_noise_too(cli):
    files = cli.write("a", "main;work 1000\nmain;rest 1000\n"), cli.write("b", "main;work 3000\nmain;rest 1011\n")
    tree = cli.text("diff", "--tree=top-down", "--rows=all", *files)
    assert (tree.count("(+11)"), tree.count("(+2,000)")) == (2, 0)
