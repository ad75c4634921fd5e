"""The content of a comparison tab: totals, findings, tables, calls and matching."""

import contextlib
import os
import re

import pytest

from desktop import wait_until
from tables import Table, write_profile

BEFORE = {
    "main.c:main": (100, {"parse": 2, "hash": 10, "log": 3}),
    "main.c:log": (900, {}),
    "text.c:parse": (1000, {}),
    "text.c:hash": (5000, {}),
}
AFTER = {
    "main.c:main": (100, {"parse": 2, "hash": 10}),
    "text.c:parse": (8960, {"cache": 77}),
    "text.c:hash": (2000, {}),
    "text.c:cache": (40, {}),
}
LOG, CACHE = "log (removed)", "cache (added)"
BY_CHANGE = ("parse", "hash", LOG, CACHE, "main")


@pytest.fixture
def pair(tmp_path):
    return write_profile(tmp_path / "old", BEFORE), write_profile(tmp_path / "new", AFTER)


def choose(app, menu, item):
    """A click is sometimes lost just after a dialog has closed."""
    for _ in range(3):
        app.wait(menu, "button").click()
        with contextlib.suppress(AssertionError):
            wait_until(lambda: app.find_all(role="menu item"), timeout=10)
            break
    app.choose_menu_item(item)


def test_sorting_searching_filtering_and_grouping(launch, pair):
    app = launch(*pair)
    table = Table(app)
    table.expect(*BY_CHANGE)
    table.row("hash", "Self Before: 5,000", "Self After: 2,000", "Self Change: −3,000")

    table.sort("Inclusive Change")
    table.expect("parse", "main", "hash", LOG, CACHE)
    table.sort("Inclusive Change")
    table.expect("parse", "main", CACHE, LOG, "hash")
    table.sort("Function After")
    table.expect(CACHE, "hash", "main", "parse", LOG)
    table.sort("Calls Before")
    table.expect("hash", LOG, "parse", "main", CACHE)

    app.key("ctrl+f")
    app.type("file:text -sh")
    table.expect("parse", CACHE)
    app.type(" nothing")
    table.node.wait("No function matches the search")
    app.key("Escape")
    app.wait("Faster", "button").click()
    table.expect("hash", LOG)
    app.wait("Added", "button").click()
    table.expect(CACHE)
    app.wait("All", "button").click()

    app.wait("Group Functions").click()
    app.key("Down", "Down", "Return")
    table.expect("text.c (3 functions)", "main.c (2 functions)")
    table.row("main.c (2 functions)", "Self Change: −900").click()
    table.expect("text.c (3 functions)", "main.c (2 functions)", LOG, "main")
    app.key("Left")
    table.expect("text.c (3 functions)", "main.c (2 functions)")


def test_findings_walking_and_copying(launch, pair):
    app = launch(*pair)
    table = Table(app)
    table.expect_selected("parse")
    app.wait("Findings").wait(re.compile("^hash: −3,000")).click()
    app.wait("hash itself: −3,000")
    app.wait("Call graph", "button").click()
    app.wait(re.compile("^Call graph.*hash"))
    app.wait("Functions", "button").click()
    table.expect_selected("hash")

    table.row("main").click()
    callees = Table(app, "Callees")
    callees.expect("parse", "hash", "log (gone)")
    callees.row("parse", "Cost Change: +8,000").click(count=2)
    table.expect_selected("parse")
    callees.row("cache (new)", "Calls Change: +77")
    Table(app, "Callers").expect("main")
    app.key("alt+Left")
    table.expect_selected("main")
    app.key("alt+Right")
    table.expect_selected("parse")

    table.row("hash").click()
    app.key("shift+Down", "ctrl+c")
    lines = wait_until(app.clipboard, "rows on the clipboard").decode().splitlines()
    assert [line.split("\t") for line in lines[1:]] == [
        "hash 5000 5000 10 hash 2000 -3000 2000 -3000 10 0".split(),
        ["log", "900", "900", "3", "", "", "-900", "", "-900", "", "-3"],
    ]


def test_split_join_undo_and_rules(launch, pair):
    app = launch(*pair)
    table = Table(app)
    table.row("hash").click(button=3)
    app.choose_menu_item("Split Pair")
    table.row("hash (removed)", "Self Change: −5,000")
    table.row("hash (added)", "Self Change: +2,000")
    app.key("ctrl+z")
    table.expect(*BY_CHANGE)

    table.select(CACHE)
    choose(app, "Comparison Options", "Join With…")
    dialog = app.dialog("Join Two Functions")
    Table(dialog, "Candidates").row(LOG)
    app.key("Return")
    wait_until(lambda: Table(dialog, "Candidates").row(LOG).has_state("selected"))
    app.key("Return")
    table.row("log → cache (joined)", "Self Change: −860")
    app.wait_closed(dialog)
    choose(app, "Comparison Options", "Undo Split or Join")
    table.expect(*BY_CHANGE)

    choose(app, "Comparison Options", "Rewrite Rules…")
    dialog = app.dialog("Rewrite Rules")
    apply = dialog.wait("Apply", "button")
    app.type("s/(/x/")
    wait_until(lambda: not apply.has_state("sensitive"), "the broken rule to be refused")
    app.key("ctrl+a")
    app.type("s/^log$/cache/")
    apply.press()
    table.row("cache", "Self Change: −860")

    app.wait_closed(dialog)
    choose(app, "Comparison Options", "Match Across Builds")
    app.wait("Turn Matching On", "button").click()
    app.wait_gone("Turn Matching On")


def test_events_percentages_and_normalising(launch, pair):
    app = launch(*pair)
    table = Table(app)
    app.wait("Show Percentages", "button").click()
    table.row("hash", "Self Before: 71%", "Self Change: −60%")
    app.wait("Show Percentages", "button").click()
    choose(app, "Columns", "Ratio")
    table.row("hash", "Self Ratio: ×0.400")

    choose(app, "Comparison Options", "By a Factor…")
    dialog = app.dialog("Normalise by a Factor")
    app.type("2.5")
    app.key("Return")
    table.row("hash", "Self After: 5,000", "Self Change: 0")
    app.wait_closed(dialog)
    app.wait("Stop Normalising", "button").click()
    table.row("hash", "Self Change: −3,000")

    app.wait("Swap Before and After", "button").click()
    table.row("hash", "Self Change: +3,000")
    app.wait("Event to Compare").click()
    app.key("Down", "Return")
    table.row("hash", "Self Before: 4", "Self Change: 0")


def test_noise_is_marked(launch, tmp_path):
    (tmp_path / "old").write_text("main;steady 100\nmain;grown 100\n")
    (tmp_path / "new").write_text("main;steady 104\nmain;grown 400\n")
    app = launch(tmp_path / "old", tmp_path / "new")
    table = Table(app)
    assert "Self Noise: ±" in table.row("steady", "Self Change: (+4) within the noise").name
    assert "Calls" not in table.row("grown", "Self Change: +300").name
    app.wait(re.compile("lower bound on the noise"))


def test_another_event_keeps_the_place_in_the_table(launch, tmp_path):
    """By Ir the functions are in the order of their numbers, and by Dr in the reverse."""
    for name, scale in ("old", 1), ("new", 2):
        bodies = "".join(f"fn=f{n}\n1 {scale * (300 - n)} {scale * (100 + n)}\n" for n in range(200))
        (tmp_path / name).write_text("events: Ir Dr\n" + bodies)
    app = launch(tmp_path / "old", tmp_path / "new")
    table = Table(app)
    table.row("f2").click()
    app.key("Page_Down", "Page_Down", "Page_Down")
    table.node.wait_gone(re.compile("^f2,"))
    table.rows()[4].click()
    wait_until(lambda: table.rows()[4].has_state("selected"), "the selection")
    names = table.names()
    number = int(names[4][1:])

    app.wait("Event to Compare").click()
    app.key("Down", "Return")
    table.expect(*[f"f{2 * number - int(name[1:])}" for name in names])
    table.expect_selected(f"f{number}")


def test_one_event_per_side(launch, pair, tmp_path):
    app = launch(pair[0], write_profile(tmp_path / "ticks", AFTER, "Ticks Waits"))
    app.wait("Compare Shares", "button").click()
    app.wait("Shares only")
    Table(app).row("hash", "Self Before: 71%", "Self After: 18%")


def test_one_damaged_profile_alone(launch, pair):
    pair[0].write_text(pair[0].read_text() + "totals: 1 1\n")
    app = launch(pair[0])
    table = Table(app)
    table.expect("hash", "parse", "log", "main")
    assert "Change" not in table.row("hash", "Self: 5,000", "Calls: 10").name
    app.wait("Open a Profile to Compare…")
    app.wait(re.compile("old is damaged"))
    app.wait("1 Warning", "button").click()
    app.wait(re.compile("totals:"))
    app.key("Escape")
    app.wait_gone(re.compile("totals:"))


def test_cancelling_a_load_keeps_what_was_open(launch, pair):
    app = launch(*pair)
    table = Table(app)
    table.expect(*BY_CHANGE)
    # A pipe that nobody finishes keeps the load going for as long as the test needs.
    pair[1].unlink()
    os.mkfifo(pair[1])
    with open(pair[1], "r+b", buffering=0) as pipe:
        pipe.write(b"events: Ir Dr\nfn=main\n1 1 1\n")
        app.key("F5")
        app.wait("Progress")
        app.wait("Cancel", "button").click()
        app.wait_gone("Progress")
    table.expect(*BY_CHANGE)


def test_the_keyboard_reaches_every_row_of_a_long_table(launch, tmp_path):
    names = [f"f{index}" for index in range(5000)]
    old = write_profile(tmp_path / "old", {f"a.c:{name}": (1, {}) for name in names})
    new = write_profile(tmp_path / "new", {f"a.c:{n}": (2 + i, {}) for i, n in enumerate(names)})
    app = launch(old, new)
    table = Table(app)
    table.row("f4999").click()
    app.key("End", "Up")
    table.expect_selected("f1")
    assert len(table.rows()) < 40
    app.key("shift+Tab", "Left", "Return")
    table.node.wait(re.compile("descending"))
    table.row("f4999")


def test_repeated_runs_show_their_mean_and_spread(launch, tmp_path):
    def write_runs(name, costs):
        return [
            write_profile(tmp_path / f"{name}{i}", {"a.c:jitter": (jitter, {}), "a.c:work": (work, {})})
            for i, (jitter, work) in enumerate(costs)
        ]

    before = write_runs("old", [(100, 200), (130, 200), (70, 200)])
    after = write_runs("new", [(75, 900), (135, 900), (105, 900)])
    app = launch(*before, "--vs", *after)
    table = Table(app)
    table.row("jitter", "Self Before: 100", "Self Change: (+5) within the noise")
    table.row("work", "Self Change: +700")
    app.wait("runs from 270 to 330")


def test_contexts_normalising_per_call_and_the_enlarged_view(launch, tmp_path):
    def write(name, n_steps):
        calls = {"step'main": n_steps, "init'main": 1}
        steps = {"a.c:step'main": (10 * n_steps, {}), "a.c:init'main": (8, {})}
        return write_profile(tmp_path / name, {"a.c:main": (2, calls), **steps})

    app = launch(write("old", 10), write("new", 20))
    table = Table(app)
    table.row("step", "Self Change: +100").click(button=3)
    app.choose_menu_item("Normalise per Call of This Function")
    table.row("step", "Self Change: 0", "Calls Change: +10")
    table.row("init", "Self After: 4")

    choose(app, "Comparison Options", "Off")
    choose(app, "Comparison Options", "Keep Caller Contexts Apart")
    table.node.wait(re.compile(r"^step\W+main.*Self Change: \+100"))
    app.wait("Enlarge the View", "button").click()
    app.wait_gone("Findings")
    app.key("ctrl+1")
    app.wait_gone("Search functions")
    app.key("ctrl+f")
    app.type("init")
    wait_until(lambda: len(table.rows()) == 1, "the search to bring the table back")
