"""The ways in which files reach the window, and what a bad one does there."""

import os
import re
import subprocess

from driver import PROGRAM
from tiny_profiles import wait_comparison, wait_title, write_pair, write_profile


def test_dialog_one_file_at_a_time(launch, tmp_path):
    old, new = write_pair(tmp_path)
    app = launch()
    app.wait("Choose the Before Profile").click()
    app.choose(old)
    wait_title(app, "old.out")
    app.wait(re.compile(r"\b118\b"))

    app.focus(app.windows()[0])
    app.key("ctrl+o")
    app.choose(new)
    wait_comparison(app, "old.out → new.out", "+234")
    app.action("win.swap")
    wait_comparison(app, "new.out → old.out", "−234")

    app.action("win.open")
    chooser = app.dialog("Open Profiles or a Workspace")
    # GTK 4.8 hides the rows from screen readers; the first lies below this heading.
    chooser.wait("Name").click(y=1.6)
    app.key("ctrl+a")
    chooser.wait("Open", "button").press()
    wait_title(app, "old.out → new.out")


def test_drops(launch, tmp_path):
    old, new = write_pair(tmp_path)
    third = write_profile(tmp_path / "a third é.out", 21)
    app = launch(size=(1280, 720))
    app.drop([new, old])
    wait_comparison(app, "old.out → new.out", "+234")
    app.drop([third], x=0.8)
    wait_comparison(app, "old.out → a third é.out", "−79")
    app.drop([new], x=0.2)
    wait_comparison(app, "new.out → a third é.out", "−313")


def test_a_bad_file_is_named_and_loses_nothing(launch, tmp_path):
    old, new = write_pair(tmp_path)
    app = launch(old, tmp_path / "<missing> & gone.out")
    app.wait("Could Not Open")
    app.wait(re.compile("<missing> & gone.out: .*No such file"))
    app.wait("Choose the After Profile").press()
    app.choose(new)
    wait_comparison(app, "old.out → new.out", "+234")

    binary = tmp_path / "program"
    binary.write_bytes(b"\x7fELF" + bytes(200))
    app.action("win.open-side", "after")
    app.choose(binary)
    message = app.dialog("Could Not Compare")
    message.wait(re.compile("program:1: .*not a profile"))
    app.key("Escape")
    app.wait_closed(message)
    wait_comparison(app, "old.out → new.out", "+234")


def test_cancelling_and_closing_during_a_load(launch, tmp_path):
    old, new = write_pair(tmp_path)
    slow = tmp_path / "slow.out"
    os.mkfifo(slow)
    with open(slow, "r+b", buffering=0):
        app = launch(old, slow)
        app.wait("Cancel", "button").press()
        app.wait("Loading Cancelled")
        app.action("win.reload")
        app.wait_gone("Loading Cancelled")
        app.action("win.close-tab")
        app.wait("Compare Two Profiles")
        app.action("win.reopen-tab")
        wait_title(app, "old.out → slow.out")
        app.quit()


def test_command_line(launch, tmp_path):
    write_pair(tmp_path)
    write_profile(tmp_path / "-x:y", 150)
    app = launch("new.out", "old.out", cwd=tmp_path)
    wait_comparison(app, "new.out → old.out", "−234")

    def start_again(*args):
        command = [PROGRAM, *args]
        return subprocess.run(command, env=app.env, cwd=tmp_path, capture_output=True, text=True)

    assert start_again("--", "old.out", "-x:y").returncode == 0
    wait_comparison(app, "old.out → -x:y", "+50")
    assert start_again("old.out", "./-x:y", "--vs", "new.out").returncode == 0
    wait_comparison(app, "old.out and 1 more → new.out", "+209")
    refused = start_again("old.out", "--vs")
    assert refused.returncode == 2 and "--vs" in refused.stderr


def test_example_help_and_about(launch):
    app = launch()
    app.wait("Open an Example").press()
    wait_title(app, "before.callgrind → after.callgrind")
    app.wait(re.compile(r"\+14\.6.M"))

    for key, title, text in [
        ("F1", "Help", "valgrind --tool=callgrind"),
        ("ctrl+question", "Keyboard Shortcuts", "Reopen the closed tab"),
    ]:
        app.focus(app.windows()[0])
        app.key(key)
        window = app.dialog(title)
        window.wait(re.compile(text))
        app.key("Escape")
        app.wait_closed(window)
    app.action("app.about")
    app.dialog("About Deltagrind").wait("Find out why one run is slower")


def test_every_control_has_a_name(launch):
    def unnamed(app):
        controls = [n for n in app.descendants() if re.search("button|combo|text|entry", n.role)]
        assert len(controls) > 8
        return [n for n in controls if not (n.name or n.description or n.texts())]

    app = launch()
    assert unnamed(app) == []
    app.action("win.open-example")
    app.wait(re.compile("is_stop_word"))
    assert unnamed(app) == []
