"""Exporting through the dialog, and opening the result."""

import os
import re

from desktop import wait_until
from driver import SOURCE_ROOT
from tiny_profiles import wait_comparison, write_pair


def test_export_and_reopen(launch, tmp_path):
    old, new = write_pair(tmp_path)
    app = launch(old, new)
    wait_comparison(app, "old.out → new.out", "+234")

    app.action("win.export-markdown")
    app.choose(tmp_path / "report.md")
    app.wait("Exported “report.md”")
    assert "| `work` | +234 |" in (tmp_path / "report.md").read_text()

    original = new.read_text()
    link = tmp_path / "link.csv"
    link.symlink_to(new)
    app.action("win.export-csv")
    app.choose(link)
    app.wait("Replace", "button").press()
    message = app.dialog("Could Not Export “link.csv”")
    assert new.read_text() == original
    app.key("Escape")
    app.wait_closed(message)

    app.action("win.export-callgrind")
    app.choose(tmp_path / "diff.callgrind")
    app.wait("Exported “diff.callgrind”")
    app.quit()

    app = launch(tmp_path / "diff.callgrind")
    wait_comparison(app, "diff.callgrind", "+234")
    app.action("win.swap")
    wait_comparison(app, "diff.callgrind", "−234")


def test_an_export_can_be_cancelled(launch, tmp_path):
    """Nothing reads the pipe, so the export cannot end by itself, and would keep the program running."""
    app = launch(*write_pair(tmp_path))
    wait_comparison(app, "old.out → new.out", "+234")
    os.mkfifo(tmp_path / "pipe.json")
    app.action("win.export-json")
    app.choose(tmp_path / "pipe.json")
    app.wait("Replace", "button").press()
    app.wait("Exporting “pipe.json”…")
    app.wait("Cancel", "button").press()
    app.wait_gone("Exporting “pipe.json”…")
    app.quit()


def test_saved_normalising_can_be_stopped(launch):
    app = launch(SOURCE_ROOT / "tests/fixtures/export/version-1.callgrind")
    wait_comparison(app, "version-1.callgrind", "+460")
    app.wait("Stop Normalising", "button").press()
    wait_comparison(app, "version-1.callgrind", "+150")


def test_the_source_diff(launch, tmp_path):
    app = launch(*write_pair(tmp_path))
    wait_comparison(app, "old.out → new.out", "+234")
    app.action("win.view", "source")
    app.wait(re.compile("^Line "), "status")
    app.wait("Source Options", "button").click()
    app.choose_menu_item("Export as Markdown…")
    app.choose(tmp_path / "work.md")
    app.wait("Exported “work.md”")
    assert re.search(r"(?s)```diff.*\+234", (tmp_path / "work.md").read_text())
    app.action("win.export-picture")
    app.choose(tmp_path / "work.svg")
    wait_until((tmp_path / "work.svg").exists, "the picture")
    assert "<svg" in (tmp_path / "work.svg").read_text()
