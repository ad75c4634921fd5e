"""The suite tab: opening it, its list, its rows and its place in a workspace."""

import json
import os
import re

from desktop import wait_until
from tiny_profiles import wait_comparison, wait_title, write_profile

NAMES = ("<b>load", "parse", "sort", "steady")


def wait_order(app, *expected):
    table = app.wait("Benchmarks")
    wait_until(lambda: tuple(dict.fromkeys(text for text in table.texts() if text in NAMES)) == expected, table.texts)


def test_two_folders_are_a_suite_that_a_workspace_keeps(launch, tmp_path):
    for age, side, costs in ((1000, "old", (982, 82, 482, 5)), (2000, "new", (1182, 132, 382, 5))):
        for name, cost in zip(NAMES, costs):
            write_profile(tmp_path / side / f"{name}.callgrind", cost)
        os.utime(tmp_path / side, (age, age))
    app = launch(size=(1280, 720))
    app.drop([tmp_path / "new", tmp_path / "old"])
    app.wait("4 benchmarks: 2 slower (up to +50%), 1 faster (−20%), 1 unchanged")
    app.wait("+250 in 2 benchmarks")
    app.wait("−100 in 1 benchmark")
    wait_order(app, "parse", "<b>load", "sort")
    app.wait("Show Unchanged (1)").click()
    app.wait("Δ").click()
    wait_order(app, "sort", "steady", "parse", "<b>load")
    app.action("win.swap")
    app.wait("−250 in 2 benchmarks")
    app.action("win.save-workspace")
    app.choose(tmp_path / "mine.deltagrind")
    app.wait("Saved “mine.deltagrind”")
    app.wait("Benchmarks").wait("sort").click()
    wait_comparison(app, "new/sort.callgrind → old/sort.callgrind", "+100")
    app.quit()

    app = launch(tmp_path / "mine.deltagrind")
    wait_title(app, "new → old")
    app.wait("−250 in 2 benchmarks")
    (tmp_path / "<i>empty").mkdir()
    app.drop([tmp_path / "<i>empty"], x=0.8)
    app.wait(re.compile("<i>empty: this folder holds no profile"))
    app.wait("Open as History").click()
    wait_title(app, "History of 4 Profiles")


def test_the_folder_of_gungraun_and_the_menu(launch, tmp_path):
    for folder, ending, cost in (("gungraun", "out.old", 82), ("gungraun", "out", 132), ("other", "out", 282)):
        write_profile(tmp_path / folder / f"app/parse/callgrind.parse.{ending}", cost)
    app = launch(tmp_path / "gungraun")
    app.wait("1 benchmark: 1 slower (+50%)")
    app.action("win.open-suite")
    app.choose(tmp_path / "gungraun", "Choose the Before Folder")
    app.choose(tmp_path / "other", "Choose the After Folder")
    app.wait("1 benchmark: 1 slower (+100%)")


def test_exporting_spares_the_profiles(launch, tmp_path):
    write_profile(tmp_path / "old/parse.callgrind", 82)
    profile = write_profile(tmp_path / "new/parse.callgrind", 132)
    app = launch(tmp_path / "old", tmp_path / "new")
    summary = "1 benchmark: 1 slower (+50%)"
    app.wait(summary)
    app.wait("Export")
    assert not app.is_enabled("win.export-csv")
    for action, name in (("json", "suite.json"), ("markdown", "suite.md")):
        app.action(f"win.export-{action}")
        app.choose(tmp_path / name)
        app.wait(f"Exported “{name}”")
    assert json.loads((tmp_path / "suite.json").read_text())["summary"] == summary
    assert (tmp_path / "suite.md").read_text().startswith("### 1 benchmark: 1 slower")
    app.action("win.export-markdown")
    app.choose(profile)
    app.wait("Replace", "button").press()
    app.dialog("Could Not Export “parse.callgrind”")
    assert "fn=main" in profile.read_text()


def test_cancelling(launch, tmp_path):
    """A perf that never answers keeps the suite loading."""
    (tmp_path / "perf").write_text("#!/bin/sh\nexec sleep 600\n")
    (tmp_path / "perf").chmod(0o755)
    write_profile(tmp_path / "old/parse.data", 82)
    write_profile(tmp_path / "new/parse.data", 132).write_bytes(b"PERFILE2" + bytes(200))
    app = launch(tmp_path / "old", tmp_path / "new", env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    app.wait("Cancel", "button").press()
    app.wait("Try Again", "button").press()
    app.wait("Cancel", "button")
    app.key("Escape")
    app.wait("Loading Cancelled")
    write_profile(tmp_path / "new/parse.data", 132)
    app.wait("Try Again", "button").press()
    app.wait("1 benchmark: 1 slower (+50%)")
