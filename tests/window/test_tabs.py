"""Tabs, and how they outlive a change on disk or the program itself."""

import os
import re

import pytest

from desktop import wait_until
from tiny_profiles import wait_comparison, wait_title, write_pair, write_profile

FORWARD, BACKWARD = "old.out → new.out", "new.out → old.out"


def test_duplicate_close_reopen_and_detach(launch, tmp_path):
    app = launch(*write_pair(tmp_path))
    wait_comparison(app, FORWARD, "+234")
    app.key("ctrl+shift+d", "ctrl+shift+x")
    wait_comparison(app, BACKWARD, "−234")
    app.key("alt+1")
    wait_title(app, FORWARD)
    app.key("ctrl+shift+Next", "alt+1")
    wait_title(app, BACKWARD)
    app.key("ctrl+w")
    wait_title(app, FORWARD)
    app.key("ctrl+shift+t")
    wait_comparison(app, BACKWARD, "−234")

    app.action("win.detach-tab")
    wait_title(app, FORWARD)
    assert app.dialog(BACKWARD).wait("Self Change", "button").has_state("sensitive")
    app.key("ctrl+w")
    app.dialog("Deltagrind")
    app.key("ctrl+w")
    wait_until(lambda: [window.name for window in app.windows()] == [FORWARD], "one window")


def test_tabs_of_one_title_name_their_folders(launch, tmp_path):
    app = launch(*write_pair(tmp_path / "gcc/runs"))
    wait_comparison(app, FORWARD, "+234")
    app.key("ctrl+t")
    app.drop(write_pair(tmp_path / "clang/runs"))
    app.wait(f"gcc/runs: {FORWARD}")
    app.wait(f"clang/runs: {FORWARD}")
    app.key("ctrl+shift+x")
    wait_title(app, BACKWARD)
    app.wait_gone(re.compile("runs: "))


def test_rewritten_file(launch, tmp_path):
    old, new = write_pair(tmp_path)
    app = launch(old, new)
    wait_comparison(app, FORWARD, "+234")

    write_profile(new, 445)
    app.wait("“new.out” has changed on disk")
    wait_comparison(app, FORWARD, "+234")
    app.wait("Reload", "button").press()
    wait_comparison(app, FORWARD, "+345")
    app.wait_gone("“new.out” has changed on disk")

    write_profile(tmp_path / "next", 389).replace(new)
    app.wait("“new.out” has changed on disk")
    app.wait("Compare With Previous Run", "button").press()
    app.wait(re.compile(r"−56\b"))


def test_workspace_is_saved_moved_and_opened(launch, tmp_path):
    work = tmp_path / "work"
    old, new = write_pair(work)
    doomed = write_profile(work / "doomed.out", 5)
    app = launch(old, new)
    wait_comparison(app, FORWARD, "+234")
    app.action("win.view", "source")
    app.action("win.duplicate-tab")
    app.action("win.open-side", "after")
    app.choose(doomed)
    wait_comparison(app, "old.out → doomed.out", "−95")
    app.action("win.save-workspace")
    app.choose(work / "mine.deltagrind")
    app.wait("Saved “mine.deltagrind”")
    app.quit()

    doomed.unlink()
    saved = work.rename(tmp_path / "moved") / "mine.deltagrind"
    text = saved.read_text()
    assert "Paths=old.out;" in text and "View=source" in text and "Function=tiny.c:work" in text

    app = launch(saved)
    wait_title(app, "old.out → doomed.out")
    app.wait(re.compile("moved/doomed.out: .*No such file"))
    app.key("alt+1")
    wait_comparison(app, FORWARD, "+234")
    app.key("ctrl+s")
    app.wait("Saved “mine.deltagrind”")
    assert saved.read_text() == text.replace("Selected=2", "Selected=1")


def test_a_tab_that_was_never_shown_reads_nothing_and_is_saved_whole(launch, tmp_path):
    write_pair(tmp_path)
    os.mkfifo(tmp_path / "endless")
    hidden = "View=flame\nSecondView=source\nFunction=tiny.c:leaf\nSearch=le\nEvent=Ir\nNormalise=totals\n"
    saved = tmp_path / "two.deltagrind"
    saved.write_text(
        "[Deltagrind Workspace]\nVersion=2\nSelected=1\n"
        "[Tab 1]\nKind=comparison\n[Tab 1 Before]\nPaths=old.out;\n[Tab 1 After]\nPaths=new.out;\n"
        f"[Tab 2]\nKind=comparison\n{hidden}[Tab 2 Before]\nPaths=endless;\nSourceRevision=v1\n"
    )
    app = launch(saved)
    wait_comparison(app, FORWARD, "+234")
    app.key("ctrl+s")
    app.wait("Saved “two.deltagrind”")
    assert f"{hidden}\n[Tab 2 Before]\nPaths=endless;\nSourceRevision=v1\n" in saved.read_text()
    with pytest.raises(OSError, match="No such device"):
        os.open(tmp_path / "endless", os.O_WRONLY | os.O_NONBLOCK)


def test_newer_workspace_is_refused(launch, tmp_path):
    newer = tmp_path / "newer.deltagrind"
    newer.write_text("[Deltagrind Workspace]\nVersion=99\n")
    app = launch(newer)
    app.dialog("Could Not Open Workspace").wait(re.compile("from a newer Deltagrind"))
    app.quit()
    assert newer.read_text() == "[Deltagrind Workspace]\nVersion=99\n"


def test_recents_last_tabs_and_settings(launch, tmp_path):
    app = launch(*write_pair(tmp_path), size=(1100, 700))
    wait_comparison(app, FORWARD, "+234")
    width = app.windows()[0].box[2]
    app.key("ctrl+q")
    app.process.wait()
    app.quit()

    app = launch()
    assert app.windows()[0].box[2] == width
    app.wait("Recent Comparisons").wait(FORWARD).click()
    wait_comparison(app, FORWARD, "+234")
    app.action("win.swap")
    wait_title(app, BACKWARD)
    app.action("win.restore-tabs")
    wait_title(app, FORWARD)
    app.action("app.restore-tabs")
    app.quit()

    app = launch()
    wait_comparison(app, FORWARD, "+234")
    app.key("alt+1")
    wait_comparison(app, BACKWARD, "−234")


def test_closing_a_tab_frees_its_profiles(launch, tmp_path):
    """Each round reads 12 MB of names anew, which would show at once if they were kept."""
    large = tmp_path / "large.out"
    padding = "x" * 4000
    large.write_text("events: Ir\n" + "".join(f"fn=f{i}\nfi={i}{padding}\n1 1\n" for i in range(3000)))
    app = launch(large, env={"MALLOC_MMAP_THRESHOLD_": "65536", "MALLOC_ARENA_MAX": "1"})

    def reopen(times):
        for _ in range(times):
            wait_until(lambda: app.is_enabled("win.search"), "the profile")
            app.action("win.close-tab")
            large.touch()
            app.action("win.reopen-tab")
        wait_until(lambda: app.is_enabled("win.search"), "the profile")

    reopen(2)
    start = app.resident_megabytes()
    reopen(10)
    wait_until(lambda: app.resident_megabytes() < start + 50, "the memory to be freed")


def test_a_pipe_gets_its_own_process_and_stays_out_of_workspaces(launch, tmp_path):
    old, new = write_pair(tmp_path)
    reading, writing = os.pipe()
    os.write(writing, new.read_bytes())
    os.close(writing)
    first = launch(old)
    with os.fdopen(reading) as pipe:
        app = launch(old, "-", stdin=pipe)
    wait_comparison(app, "old.out → standard input", "+234")
    app.key("ctrl+s")
    app.choose(tmp_path / "w.deltagrind")
    app.wait(re.compile("without 1 tab that was read from a pipe"))
    assert [window.name for window in first.windows()] == ["old.out"]


def test_a_profile_behind_links_is_watched(launch, tmp_path):
    old, new = write_pair(tmp_path / "runs")
    latest = tmp_path / "latest"
    latest.symlink_to("runs/new.out")
    app = launch(old, latest)
    wait_comparison(app, "old.out → latest", "+234")
    newer = write_profile(tmp_path / "other/newer.out", 556)
    (tmp_path / "next").symlink_to(newer)
    for change, delta in [
        (lambda: write_profile(new, 445), "+345"),
        (lambda: (tmp_path / "next").replace(latest), "+456"),
        (lambda: write_profile(newer, 667), "+567"),
    ]:
        change()
        app.wait("“latest” has changed on disk")
        app.wait("Reload", "button").press()
        wait_comparison(app, "old.out → latest", delta)
        app.wait_gone("“latest” has changed on disk")


def test_dot_dot_from_a_linked_folder(launch, tmp_path):
    write_pair(tmp_path / "real")
    write_profile(tmp_path / "new.out", 1)
    (tmp_path / "real/inner").mkdir()
    link = tmp_path / "link"
    link.symlink_to("real/inner")
    app = launch("../old.out", "../new.out", cwd=link, env={"PWD": str(link)})
    wait_comparison(app, FORWARD, "+234")


def test_saving_asks_about_changes_on_disk(launch, tmp_path):
    write_pair(tmp_path)
    saved = tmp_path / "w.deltagrind"
    saved.write_text("[Deltagrind Workspace]\nVersion=1\n[Tab 1]\n[Tab 1 Before]\nPaths=old.out;\n")
    app = launch(saved)
    wait_title(app, "old.out")
    pulled = saved.read_text() + "[Tab 2]\n[Tab 2 Before]\nPaths=new.out;\n"
    saved.write_text(pulled)
    for answer in ("Cancel", "Replace"):
        app.action("win.save-workspace")
        question = app.dialog("“w.deltagrind” has changed on disk")
        assert saved.read_text() == pulled
        question.wait(re.compile(f"{answer}$"), "button").press()
        app.wait_closed(question)
    app.wait("Saved “w.deltagrind”")
    assert "new.out" not in saved.read_text()


def test_no_tab_loses_its_profile_to_a_save(launch, tmp_path):
    old, new = write_pair(tmp_path)
    other = write_profile(tmp_path / "other.json", 5)
    text = other.read_text()
    app = launch(other)
    wait_title(app, "other.json")
    app.key("ctrl+t")
    app.drop([old, new])
    wait_comparison(app, FORWARD, "+234")
    for action in ("win.export-json", "win.save-workspace"):
        app.action(action)
        app.choose(other)
        app.wait("Replace", "button").press()
        message = app.dialog(re.compile("^Could Not"))
        message.wait(re.compile("not overwritten"))
        app.key("Escape")
        app.wait_closed(message)
    assert other.read_text() == text


def test_two_programs_keep_each_others_recents(launch, tmp_path):
    apps = [launch("--standalone", *write_pair(tmp_path / "gcc")), launch("--standalone")]
    wait_comparison(apps[0], FORWARD, "+234")
    apps.append(launch("--standalone", *write_pair(tmp_path / "clang")))
    wait_comparison(apps[2], FORWARD, "+234")
    apps[1].focus(apps[1].windows()[0])
    apps[1].wait(re.compile("Example$"), "button").press()
    wait_title(apps[1], "before.callgrind → after.callgrind")
    apps[1].wait("count_word")
    for app in apps:
        app.quit()
    recents = launch().wait("Recent Comparisons")
    for title in (f"gcc: {FORWARD}", f"clang: {FORWARD}", "before.callgrind → after.callgrind"):
        recents.wait(title)


def test_duplicating_nothing_opens_no_inspector(launch):
    app = launch()

    def count_windows():
        """Screen readers do not see the inspector."""
        return len(app.desktop.xdotool("search", "--onlyvisible", "--class", ".").split())

    app.key("ctrl+shift+d", "ctrl+t")
    wait_until(lambda: app.is_enabled("win.detach-tab") or count_windows() > 1, "the keys to arrive")
    assert count_windows() == 1
