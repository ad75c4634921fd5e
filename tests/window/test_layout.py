"""The sidebar, the Cause view, the room that a view gets, the second view, and one profile alone."""

import re
import subprocess

from desktop import wait_until
from tables import Table, write_profile
from test_source import NEW, OLD, write, write_runs


def is_checked(app, view):
    button = app.wait("Views").wait(view, "button")
    return button.has_state("checked") or button.has_state("pressed")


def test_from_missing_sources_to_the_commit_and_the_editor(launch, tmp_path):
    tree = tmp_path / "it's 100% mine"
    git = ["git", "-C", tree, "-c", "user.name=test", "-c", "user.email=test"]
    for text, subject in (OLD, "First"), (NEW, "Ask for <two>"):
        write(tree / "app.c", text, 1000)
        for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", subject]):
            subprocess.run([*git, *command], check=True, capture_output=True)
    editor = write(tmp_path / "gedit", f'#!/bin/sh\necho "$1|$2|$#" > {tmp_path}/opened\n', 1000)
    editor.chmod(0o755)
    entry = f"[Desktop Entry]\nType=Application\nName=Editor\nExec={editor} %F\n"
    write(tmp_path / "data/applications/editor.desktop", entry, 1000)
    write(tmp_path / "data/applications/mimeapps.list", "[Default Applications]\ntext/x-csrc=editor.desktop\n", 1000)
    runs, env = write_runs(tmp_path / "runs", "/ci/app.c"), {"XDG_DATA_HOME": str(tmp_path / "data")}

    app = launch(*runs, size=(1280, 720), env=env)
    Table(app).expect_selected("f")
    app.wait("Findings").wait(re.compile(r"^f: \+40")).click()
    app.wait("Git Revision: Before").set_text("nowhere")
    app.wait("Source Folder: After", "button").press()
    app.choose(tree)
    app.wait(re.compile("nowhere"), "label")
    app.wait("Git Revision: Before").set_text("HEAD~")
    app.wait("Use", "button").press()
    app.wait("Ask for <two>")
    app.wait("Copy Commit ID", "button").press()
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"]).strip()
    wait_until(lambda: app.clipboard() == commit, "the commit on the clipboard")
    app.key("ctrl+shift+e")
    opened = tmp_path / "opened"
    assert wait_until(lambda: opened.exists() and opened.read_text()) == f"+6|{tree}/app.c|2\n"
    app.quit()

    app = launch(*runs, size=(1280, 720), env=env)
    app.wait("Ask for <two>")
    assert is_checked(app, "Cause")


def test_room_second_view_and_keyboard(launch, tmp_path):
    def write_run(name, hot, warm):
        callees = {f"a.c:f{n}": (100 + n, {}) for n in range(60)} | {"a.c:hot": (hot, {}), "a.c:warm": (warm, {})}
        return write_profile(tmp_path / name, {"a.c:main": (1, {key[4:]: 1 for key in callees})} | callees)

    app = launch(write_run("old", 100, 100), write_run("new", 9100, 4100), size=(1280, 720))
    table = Table(app)
    table.expect_selected("hot")
    bottom = table.node.box[1] + table.node.box[3]
    assert sum(row.box[1] + row.box[3] <= bottom for row in table.rows()) >= 20
    assert table.node.wait("Function After").box[0] < table.node.wait("Self Before").box[0]
    app.key("F9")
    app.wait_gone("Findings")
    app.resize(1500, 720)
    wait_until(lambda: table.node.wait("Function After").box[0] > table.node.wait("Self Before").box[0], "two names")
    app.resize(1280, 720)
    app.key("F9")
    app.wait("Findings")
    assert not app.find(re.compile("^Treemap of"))
    app.key("ctrl+1")
    width, height = app.wait(re.compile("^Treemap of"), "image").box[2:]
    assert width >= 850 and height >= 500

    app.key("alt+Down")
    app.wait("warm itself: +4,000")
    app.key("shift+F9")
    Table(app).expect_selected("warm")
    app.key("ctrl+6")
    wait_until(lambda: is_checked(app, "Functions"), "the views to change places")
    app.key("alt+Up")
    app.wait("hot itself: +9,000")
    assert is_checked(app, "Functions")
    app.key("Down")
    Table(app).expect_selected("warm")

    assert all(app.wait(name, "button").has_state("sensitive") for name in ("Show Percentages", "Self Change"))
    app.wait("Choose the Second View").click()
    app.choose_menu_item("Beside the First View")
    wait_until(lambda: Table(app).node.box[2] < 700, "the second view to stand beside")
    buttons = [node for node in app.descendants() if "button" in node.role]
    assert [node for node in buttons if not (node.name or node.description or node.parent.name or node.parent.description)] == []


def test_one_profile_opens_on_its_costliest_function(launch, tmp_path):
    functions = {"a.c:main": (1, {"fill": 1}), "a.c:fill": (500, {"malloc": 9}), "malloc.c:malloc": (9000, {})}
    app = launch(write_profile(tmp_path / "run", functions), size=(1280, 960))
    Table(app).expect_selected("fill")
    Table(app).row("fill", "Self: 500", "Self %: 5.3%")
    app.wait("a.c · shop")
    Table(app, "Callees").row("malloc", "Calls: 9")
    app.wait(re.compile("^Treemap of"))
    assert not {"Before", "After", "Cause"} & set(app.texts())


def test_small_window(launch, tmp_path):
    name = "outermost::middlemost::Scanner::scan"

    def write_run(file, cost):
        return write_profile(tmp_path / file, {"a.c:main": (1, {name: 1}), f"a.c:{name}": (cost, {})})

    def wait_all_in_sight():
        def outside():
            width = app.windows()[0].box[2]
            return [node for node in app.find_all(role="button") if node.box[0] + node.box[2] > width]

        wait_until(lambda: not outside(), lambda: f"{outside()} to fit")

    app = launch(write_run("old", 100), write_run("new", 9100), size=(1280, 720))
    table = Table(app)
    table.sort("Calls After")
    app.resize(800, 600)
    table.node.wait_gone("Calls Before", "button")
    table.node.wait("Calls After", "button")
    wait_all_in_sight()
    app.key("ctrl+7")
    tree = Table(app, "Call tree")
    tree.node.wait("Inclusive Change", "button")
    tree.node.wait_gone("Calls After", "button")
    wait_all_in_sight()
    app.wait("Findings").wait(re.compile("^(middlemost::)?Scanner::scan$"))
