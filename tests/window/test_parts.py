"""The Parts and Runs dialog."""

import re
import sys
from pathlib import Path

from desktop import wait_until

sys.path.append(str(Path(__file__).resolve().parents[1] / "history"))

from releases import profile_text, write_releases


def open_dialog(app, total):
    app.wait(total)
    app.action("win.parts")
    dialog = app.dialog("Parts and Runs")
    return dialog, dialog.wait("Before"), dialog.wait("After")


def apply(app, dialog):
    dialog.wait(re.compile("Apply$"), "button").press()
    app.wait_closed(dialog)


def test_one_dump_against_another_of_the_same_run(launch, tmp_path):
    (tmp_path / "run.1").write_text(profile_text({"load": 290}, trigger="Client Request"))
    (tmp_path / "run").write_text(profile_text({"load": 440}, dump=2))
    app = launch(tmp_path / "run")
    dialog, before, after = open_dialog(app, "750")
    before.wait("2 of 2 chosen · Instructions: 750 of 750")
    assert re.search(r"Client Request.*Program termination", "|".join(before.texts()))

    after.wait("Same as Before").press()
    before.wait("Dump 2", "check").click()
    before.wait("1 of 2 chosen · Instructions: 300 of 750")
    after.wait("None", "button").press()
    button = dialog.wait(re.compile("Apply$"), "button")
    wait_until(lambda: not button.has_state("sensitive"), "Apply to be refused")
    after.wait("Dump 2", "check").click()
    after.wait("1 of 2 chosen · Instructions: 450 of 750")
    apply(app, dialog)

    dialog, before, after = open_dialog(app, re.compile(r"\+150\b"))
    before.wait("1 of 2 chosen · Instructions: 300 of 750")


def test_several_files_as_runs_and_as_a_sum(launch, tmp_path):
    paths = write_releases(tmp_path)
    app = launch(paths[0], paths[2])
    dialog, _, after = open_dialog(app, "920")
    after.wait("Add Files").press()
    app.choose(paths[3], "Add Files")
    after.wait("v10.callgrind")
    apply(app, dialog)

    dialog, _, after = open_dialog(app, re.compile(r"\+260\b"))
    after.wait(re.compile("add them up")).click(x=0.1)
    apply(app, dialog)
    app.wait(re.compile(r"\+1,130"))


def test_samples_of_one_command(launch, tmp_path):
    sample = "{} {} 1.5: 100 cycles:\n\t1000 {}+0x1 (/bin/app)\n\n"
    text = sample.format("server", 7, "serve") * 6 + sample.format("logger", 8, "log") * 2
    (tmp_path / "perf.txt").write_text(text)
    app = launch(tmp_path / "perf.txt")
    dialog, before, _ = open_dialog(app, "800")
    before.wait(re.compile("^2 of 2 chosen"))
    before.wait("Commands").click()
    app.type("logger")
    apply(app, dialog)
    app.wait_gone("800")
    app.wait("200")


def test_all_dumps_of_one_thread(launch, tmp_path):
    parts = [(1, 1, 1), (1, 2, 20), (2, 1, 300), (2, 2, 500)]
    template = "part: {}\nthread: {}\nevents: Ir\nfn=f\n1 {}\n\n"
    (tmp_path / "run").write_text("".join(template.format(*part) for part in parts))
    app = launch(tmp_path / "run")
    dialog, before, _ = open_dialog(app, "821")
    before.wait("Dump 1 · Thread 1", "label").click()
    before.wait(re.compile("^3 of 4 chosen"))
    before.wait("Choose All Dumps of One Thread").click()
    app.choose_menu_item("Only Thread 2")
    before.wait("2 of 4 chosen · Instructions: 520 of 821")
    apply(app, dialog)
    app.wait("520")
