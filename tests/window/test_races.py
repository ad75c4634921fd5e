"""Closing, quitting and switching while work is under way. The launcher fails on any complaint."""

import json
import os
import re
import signal
import time
from pathlib import Path

from desktop import wait_until
from tiny_profiles import wait_comparison, write_pair

TITLE = "old.out → new.out"


def test_closing_and_quitting_while_dot_runs(launch, tmp_path):
    dot, started = tmp_path / "dot", tmp_path / "started"
    dot.write_text(f"#!/bin/sh\necho $$ > '{started}'\nexec sleep 60\n")
    dot.chmod(0o755)
    app = launch(*write_pair(tmp_path), env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})

    def start_dot():
        wait_comparison(app, TITLE, "+234")
        app.action("win.view", "graph")
        pid = int(wait_until(lambda: started.exists() and started.read_text(), "dot to start"))
        started.unlink()
        return pid

    pid = start_dot()
    app.action("win.close-tab")
    wait_until(lambda: not Path(f"/proc/{pid}").exists(), "dot to be stopped")

    app.action("win.reopen-tab")
    os.kill(start_dot(), signal.SIGKILL)
    app.wait(re.compile("failed to lay out"))

    app.action("win.close-tab")
    app.action("win.reopen-tab")
    start_dot()
    app.quit()


def test_an_export_outlives_its_tab_and_its_window(launch, tmp_path):
    """Nothing reads the pipe until the window has gone, so the export cannot have ended before."""
    pipe = tmp_path / "report.json"
    os.mkfifo(pipe)
    app = launch(*write_pair(tmp_path))
    wait_comparison(app, TITLE, "+234")
    app.action("win.export-json")
    app.choose(pipe)
    app.wait("Replace", "button").press()
    wait_until(lambda: len(app.windows()) == 1, "the chooser to close")
    app.action("win.close-tab")
    app.wait("Compare Two Profiles")
    app.action("app.quit")
    wait_until(lambda: not app.windows(), "the window to close")
    assert json.loads(pipe.read_text())["total"]["delta"] == 234


def test_a_signal_while_it_quits(launch, tmp_path):
    app = launch(*write_pair(tmp_path))
    wait_comparison(app, TITLE, "+234")
    while app.process.poll() is None:
        app.process.terminate()
        time.sleep(0.0002)
    assert app.process.returncode == 0


def test_the_last_event_chosen_is_the_one_shown(launch, tmp_path):
    """Ir takes longest, as all of its rows change. Each swap keeps one more job under way."""
    for name, step in ("old.out", 0), ("new.out", 1):
        rows = "".join(f"fn=f{i}\n1 {5 + step}\n" for i in range(20000))
        (tmp_path / name).write_text(f"events: Ir Dr Dw\n{rows}fn=main\n1 1 {1 + 345 * step} {1 + 678 * step}\n")
    app = launch(tmp_path / "old.out", tmp_path / "new.out")
    app.action("win.view", "treemap")
    app.wait(re.compile("^Treemap of the change in Instructions"))
    picker = app.wait("Event to Compare")
    for key in ["End", "Home"] * 3 + ["Home", "End"]:
        app.action("win.swap")
        picker.click()
        picker.wait(role="list item")
        app.key(key, "Return")
    app.wait(re.compile("^Treemap of the change in Data writes"))
    wait_comparison(app, TITLE, "+678")


def test_200_comparisons_do_not_grow_memory(launch, tmp_path):
    app = launch(*write_pair(tmp_path), env={"MALLOC_ARENA_MAX": "1", "G_SLICE": "always-malloc"})

    def reopen(times):
        for _ in range(times):
            wait_until(lambda: app.is_enabled("win.search"), "the comparison")
            app.action("win.close-tab")
            app.action("win.reopen-tab")
        wait_comparison(app, TITLE, "+234")
        return app.resident_megabytes()

    warm = reopen(20)
    growth = reopen(180) - warm
    print(f"{growth:.1f} MB")
    assert growth < 6
