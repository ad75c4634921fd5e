"""The History tab."""

import contextlib
import itertools
import re
import sys
from pathlib import Path

import pytest
from PIL import Image

from desktop import wait_until
from tiny_profiles import wait_title, write_profile

sys.path.append(str(Path(__file__).resolve().parents[1] / "history"))

from releases import profile_text, write_releases


@pytest.fixture
def releases(tmp_path):
    return write_releases(tmp_path / "releases")


def open_history(launch, *paths):
    app = launch(*paths)
    app.wait(re.compile(r"^Largest step: \+300 .* from v2 to v3$"))
    return app


def wait_texts(node, pattern):
    """Waits until what the labels below `node` say, joined by "|", holds `pattern`."""
    wait_until(
        lambda: re.search(pattern, "|".join(node.texts())), lambda: f"{pattern} in {node.texts()}"
    )


def wait_span(app, pattern):
    wait_until(
        lambda: re.search(pattern, app.wait("History Chart").description),
        lambda: f"{pattern} in {app.find('History Chart')}",
    )


def test_a_folder_opens_and_a_step_leads_to_its_comparison(launch, releases):
    app = open_history(launch, releases[0].parent)
    wait_texts(app.wait("Profiles of the History"), r"v1\|610\|v2\|620\|.*v3\|920\|.*v10\|820\|−11%")
    table = app.wait("Trends")
    wait_texts(table, r"Total\|\+300.*parse\|\+300\|\+273%\|v3\|100\|410.*emit\|−100\|−20%\|v10")

    table.wait("emit", "label").click()
    app.wait("Largest step: −100 (−20%) from v3 to v10")
    wait_span(app, "^v3: 500\nv10: 400\n")
    app.wait("History Chart").click(x=0.25, count=2)
    wait_title(app, "v1.callgrind → v2.callgrind")
    app.key("ctrl+w")

    app.wait("History Chart").click(x=0.8)
    wait_span(app, "^v3: 500\nv10: 400\n")
    app.key("shift+Home")
    wait_span(app, "^v1: 500\nv10: 400\n")
    app.key("Return")
    wait_title(app, "v1.callgrind → v10.callgrind")


def test_search_metric_and_export(launch, releases, tmp_path):
    app = open_history(launch, *releases)
    app.wait("Search the History").set_text("main")
    app.wait("1 function")
    table = app.wait("Trends")
    table.wait("main", "label").click()
    app.wait("The same in every profile")
    app.wait("Cost with All That It Calls").press()
    wait_texts(table, r"main\|\+300\|\+48%\|v3\|610\|820")
    wait_span(app, "^v2: 620\nv3: 920\n")

    app.wait("Show Total", "button").press()
    app.wait("parse moved most (+300 self)")

    app.wait("Save Chart").press()
    app.choose(tmp_path / "chart.png")
    app.wait(re.compile("^Exported"))
    assert Image.open(tmp_path / "chart.png").size == (1800, 840)


def test_return_at_once_charts_what_was_searched_for(launch, releases):
    app = open_history(launch, *releases)
    app.key("ctrl+f")
    app.key("e", "m", "i", "t", "Return")
    app.wait("Largest step: −100 (−20%) from v3 to v10")
    app.action("win.duplicate-tab")
    app.wait("3 functions")
    app.wait("Largest step: −100 (−20%) from v3 to v10")


def test_label_reorder_pin_and_remove(launch, releases):
    app = open_history(launch, *releases)
    profiles = app.wait("Profiles of the History")
    profiles.wait("v3", "label").click()
    app.key("F2")
    dialog = app.dialog("Label Profile")
    dialog.wait("Label", "text").set_text("<b>slow & new")
    app.key("Return")
    app.wait_closed(dialog)
    wait_texts(profiles, r"\|<b>slow & new\|920")

    app.wait("Move Later").press()
    wait_texts(profiles, r"v10\|820\|\+32%\|<b>slow & new\|920\|\+12%")
    app.wait("Pin as Baseline").press()
    wait_texts(profiles, r"^v1\|610\|−34%")

    app.wait("Remove from History").press()
    wait_texts(profiles, r"^v1\|610\|v2\|620\|\+1.6%\|v10\|820\|\+32%$")
    app.wait(re.compile("Undo"), "button").press()
    wait_texts(profiles, r"^v1\|610\|−34%.*<b>slow & new\|920")
    assert releases[2].exists()


def test_the_folder_and_its_files_are_watched(launch, releases):
    folder = releases[0].parent
    app = open_history(launch, folder)
    profiles = app.wait("Profiles of the History")

    text = profile_text({"parse": 1230, "emit": 400})
    (folder / "v11.callgrind").write_text(text[: text.index("totals")])
    app.wait(re.compile("v11.callgrind.*not complete"))
    assert "v11" not in profiles.texts()
    (folder / "v11.callgrind").write_text(text)
    wait_texts(profiles, r"v11\|1,640\|\+100%")
    wait_span(app, "^v10: 820\nv11: ")
    app.wait(re.compile("Open Comparison"), "button").press()
    wait_title(app, "v10.callgrind → v11.callgrind")
    app.key("ctrl+w")

    app.wait("Trends").wait("emit", "label").click()
    releases[0].write_text(profile_text({"parse": 100, "emit": 5}))
    app.wait(re.compile("changed on disk"))
    assert profiles.texts()[:2] == ["v1", "610"]
    app.wait(re.compile("Reload$"), "button").press()
    wait_texts(profiles, r"^v1\|115\|")
    app.wait(re.compile(r"^Largest step: \+495 .* from v1 to v2$"))


def test_a_missing_profile_leaves_the_rest(launch, releases):
    app = open_history(launch, releases[0].with_name("v0.callgrind"), *releases)
    wait_texts(app.wait("Profiles of the History"), r"^v0\|Cannot be read\|.*v1\|610")


def test_dragging_the_menu_and_a_workspace(launch, releases, tmp_path):
    app = open_history(launch, *releases)
    profiles = app.wait("Profiles of the History")
    start, end = profiles.wait("v1", "label").point(), profiles.wait("v3", "label").point()
    app.desktop.xdotool("mousemove", *start, "mousedown", 1)
    offsets = itertools.cycle(range(4))

    def is_dragging():
        app.desktop.xdotool("mousemove", end[0] + next(offsets), end[1])
        # A row that would take the drop has a blue frame, which is wider than the dragged label.
        image = app.screenshot(profiles).convert("RGB")
        blue = [i for i, (red, _, blue) in enumerate(image.getdata()) if blue > red + 150]
        return len({i % image.width for i in blue}) > 0.8 * image.width

    wait_until(is_dragging, "the drag to begin")
    app.desktop.xdotool("mouseup", 1)
    wait_texts(profiles, r"^v2\|620\|v3\|.*v1\|610\|.*v10")

    profiles.wait("v3", "label").click(button=3)
    app.choose_menu_item("Pin as Baseline")
    wait_texts(profiles, r"^v2\|620\|−33%")
    app.wait("Trends").wait("emit", "label").click()
    app.wait("Largest step: −100 (−20%) from v1 to v10")
    app.action("win.save-workspace-as")
    workspace = tmp_path / "releases.deltagrind"
    app.choose(workspace)
    wait_until(workspace.exists, "the workspace")
    app.quit()

    app = launch(workspace)
    app.wait("Largest step: −100 (−20%) from v1 to v10")
    wait_texts(app.wait("Profiles of the History"), r"^v2\|620\|−33%")


def test_another_event_and_closing(launch, tmp_path):
    for index, (reads, instructions) in enumerate([(5, 100), (50, 110), (51, 900)]):
        (tmp_path / f"r{index}").write_text(f"events: Ir Dr\nfn=f\n1 {instructions} {reads}\n")
    app = launch(tmp_path)
    app.wait(re.compile(r"^Largest step: \+790 "))
    app.wait("Event of the History").click()
    app.wait(re.compile("^Data reads$", re.I), "label")
    app.key("End", "Return")
    app.wait(re.compile(r"^Largest step: \+45 .* from r0 to r1"))

    def is_watched():
        files = Path(f"/proc/{app.process.pid}/fdinfo").iterdir()
        with contextlib.suppress(FileNotFoundError):
            return any(f" ino:{tmp_path.stat().st_ino:x} " in file.read_text() for file in files)

    # The watch goes with the last reference to the history.
    wait_until(is_watched, "the folder to be watched")
    app.action("win.new-tab")
    app.key("ctrl+Page_Up")
    wait_title(app, f"History of “{tmp_path.name}”")
    app.action("win.close-tab")
    wait_until(lambda: is_watched() is False, "the history to be freed")


def test_points_are_runs_and_parts(launch, releases):
    v1, v2, v3, v10 = releases
    v10.with_name(v10.name + ".1").write_text(profile_text({"load": 90}, trigger="Client Request"))
    v10.write_text(profile_text({"load": 190}, dump=2))
    app = launch(v1, v2, "--vs", v3, "--vs", v10)
    profiles = app.wait("Profiles of the History")
    wait_texts(profiles, r"v1\|615\|v3\|920\|.*v10\|300")

    profiles.wait("v10", "label").click()
    wait_span(app, "v10: 300")
    app.action("win.parts")
    dialog = app.dialog("Parts and Runs")
    dialog.wait("Dump 1", "check").click()
    dialog.wait("1 of 2 chosen · Instructions: 200 of 300")
    dialog.wait(re.compile("Apply$"), "button").press()
    wait_texts(profiles, r"v10 #2\|200")
    profiles.wait("v10 #2", "label").click(count=2)
    app.wait(re.compile(r"−720\b"))


def test_a_step_within_noise(launch, tmp_path):
    arguments = []
    for point, cost in enumerate((1000, 1010, 2000)):
        runs = (write_profile(tmp_path / f"v{point}/{n}", cost + n) for n in (-40, -20, 0, 20, 40))
        arguments += ["--vs", *runs]
    app = launch(*arguments[1:])
    wait_span(app, r"1,028 ± \d+\n.*2,018 ± \d+\n\+990 \([^,]*$")
    app.key("Left")
    wait_span(app, r"\+10 .* within noise$")
