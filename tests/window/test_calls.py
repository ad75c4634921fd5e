"""Call trees, and the events beside the one that is compared."""

import re

from desktop import wait_until
from tables import Table, write_profile


def write_run(path, scan):
    return write_profile(path, {
        "main.c:main": (100, {"parse": 2, "log": 3}),
        "main.c:log": (900, {"flush": 1}),
        "main.c:flush": (50, {}),
        "text.c:parse": (1000, {"scan": 7}),
        "text.c:scan": (scan, {}),
    })


def write_cache_run(path, instructions, misses):
    path.write_text(f"events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw\nfl=src/walk.c\nfn=walk\n"
                    f"1 {instructions} 20000 0 0 {misses}\nfn=idle\n1 10\n")
    return path


def test_trees_by_keyboard(launch, tmp_path):
    app = launch(write_run(tmp_path / "old", 2000), write_run(tmp_path / "new", 7000))
    Table(app)
    app.key("ctrl+7")
    tree = Table(app, "Call tree")
    tree.expect("main", "parse", "scan", "log")
    tree.row("parse", "Inclusive Change: +5,000", "Self Change: 0", "Calls After: 2")
    tree.expect_selected("scan")

    app.key("Down", "Right")
    tree.expect("main", "parse", "scan", "log", "flush")
    app.key("Home", "Down", "Left")
    tree.expect("main", "parse", "log", "flush")
    app.key("Left", "Left")
    tree.expect("main")
    app.key("asterisk")
    tree.expect("main", "parse", "scan", "log", "flush")
    tree.expect_selected("scan")
    Table(app, "Callers").expect("parse")

    app.wait("All Callers", "button").press()
    tree.expect("parse", "main")
    tree.row("main", "Cost Change: +5,000")
    app.wait("Bottom Up", "button").press()
    wait_until(lambda: tree.names()[:3] == ["scan", "parse", "main"], tree.names)

    app.wait("Top Down", "button").press()
    tree.expect("main", "parse", "scan", "log")
    tree.row("log").click(count=2)
    tree.expect("log", "flush")


def test_other_events(launch, tmp_path):
    app = launch(write_cache_run(tmp_path / "old", 99990, 1000), write_cache_run(tmp_path / "new", 89990, 5000))
    events = Table(app, "All events")
    events.row("L1 read misses", "Self Change: +400%", "Total Change: +400%")

    app.wait("Columns", "button").click()
    app.choose_menu_item("File")
    Table(app).row("walk", "File: walk.c")
    app.wait_gone("Cost per Call")
    # GTK sends a click to the closed menu until the pointer has moved.
    events.node.hover()
    app.wait("Columns", "button").click()
    app.choose_menu_item("Other Events")
    app.choose_menu_item("L1 read misses (D1mr)")
    Table(app).row("walk", "Self Change: −10.0 k", "Self Change D1mr: +4,000")

    app.wait(re.compile("Instructions −10%, but L1 misses \\+400%"), "label")
    app.wait("Compare That Event", "button").press()
    Table(app).row("walk", "Self Change: +4,000")
