"""From two commands to their comparison, with the real Valgrind."""

import os
import re
import select
import subprocess

import pytest

from desktop import wait_until
from driver import SOURCE_ROOT
from tiny_profiles import wait_title


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")
    source = SOURCE_ROOT / "tests/record/workload.c"
    subprocess.run(["cc", "-g", "-static", source, "-o", folder / "workload"], check=True)
    return folder


def press(dialog, label):
    dialog.wait(label, "button").press()


def fill(dialog, title, text):
    dialog.wait(title).set_text(text)


def watch_program(dialog):
    """A file that becomes readable when the program that the output names has ended."""
    output = dialog.wait("Output")
    found = wait_until(lambda: re.search(r"process (\d+)", output.text), "the program's output")
    return open(os.pidfd_open(int(found[1])))


def has_ended(program):
    return bool(select.select([program], [], [], 60)[0])


def test_fail_stop_and_succeed(launch, programs):
    app = launch(cwd=programs)
    app.wait("Record Profiles…", "button").press()
    dialog = app.dialog("Record Profiles")
    for command in ("./workload 1 fail", "./workload 90000"):
        app.type(command)
        app.key("Return")
    dialog.wait(re.compile("Before: the program failed with exit status 3"))

    press(dialog, "Back")
    fill(dialog, "Before command", "./workload 1 wait")
    press(dialog, "Record")
    dialog.wait("Recording Before")
    with watch_program(dialog) as program:
        press(dialog, "Stop")
        assert has_ended(program)
    dialog.wait("Recording Stopped")

    press(dialog, "Back")
    fill(dialog, "Before command", "./workload 10000")
    *_, switch = dialog.find_all("Record machine code")
    switch.press()
    press(dialog, "Record")
    wait_title(app, "before.callgrind → after.callgrind")
    app.wait_closed(dialog)
    app.wait(re.compile("churn"))
    kept = sorted(path.name for path in app.home.rglob("recordings/*/*"))
    assert kept == ["after.callgrind", "after.callgrind.binaries", "before.callgrind", "before.callgrind.binaries"]
    assert "positions: instr" in next(app.home.rglob("before.callgrind")).read_text()

    app.action("win.record")
    app.dialog("Record Profiles")
    app.key("ctrl+a", "ctrl+c")
    wait_until(lambda: app.clipboard() == b"./workload 10000", "the last command")


def test_perf(launch, programs, tmp_path):
    probe = ["perf", "record", "-o", tmp_path / "probe.data", "true"]
    if subprocess.run(probe, capture_output=True).returncode != 0:
        pytest.skip("this system does not let perf record")
    app = launch(cwd=programs)
    app.action("win.record")
    dialog = app.dialog("Record Profiles")
    fill(dialog, "Before command", "./workload 30000000")
    fill(dialog, "After command", "./workload 60000000")
    fill(dialog, re.compile("Collect only inside"), "churn")
    dialog.wait("Recorder", "combo box").click()
    app.key("Down", "Return")
    dialog.wait(re.compile("Samples time"))
    press(dialog, "Record")
    wait_title(app, "before.perf → after.perf")


def test_quitting_stops_the_program(launch, programs):
    app = launch(cwd=programs)
    app.key("ctrl+shift+r")
    dialog = app.dialog("Record Profiles")
    dialog.wait(re.compile("One Command")).click()
    fill(dialog, "Command", "./workload {} wait")
    fill(dialog, "Before options", "77")
    press(dialog, "Record")
    with watch_program(dialog) as program:
        assert "$ ./workload 77 wait" in dialog.wait("Output").text
        app.quit()
        assert has_ended(program)


def test_missing_valgrind(launch, tmp_path):
    app = launch(env={"PATH": str(tmp_path)})
    app.action("win.record")
    app.wait(re.compile("Recording needs Valgrind"))
