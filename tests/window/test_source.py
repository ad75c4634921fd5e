"""The Source view: where it opens, where its rows lead, finding sources, and machine code."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from desktop import wait_until

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures/source"
OLD = "int f (void)\n{\n  setup ();\n  return slow (1);\n}\n"
NEW = "// one\n// two\nint f (void)\n{\n  setup ();\n  return slow (2);\n}\n"
WORKSPACE = """[Deltagrind Workspace]
Version=2
[Tab 1]
Kind=comparison
Inlined=true
[Tab 1 Before]
Paths=old.out;
SourceFolder=old-build
[Tab 1 After]
Paths=new.out;
SourceFolder=new-build
"""


def open_source(launch, *profiles, **options):
    """The function of the first finding is selected."""
    app = launch(*profiles, size=(1280, 720), **options)
    app.action("win.view", "source")
    return app


def wait_code(app, side, text):
    view = app.wait(f"Code {side}")
    wait_until(lambda: text in view.text, lambda: f"{text!r} in {view.text!r}")
    return view


def wait_cursor(app, description):
    app.wait(re.compile(description), "status")


def write(path, text, time):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    os.utime(path, (time, time))
    return path


def write_runs(folder, source):
    return (
        write(folder / "old.out", f"events: Ir\nfl={source}\nfn=f\n2 3\n3 7\n4 10\n", 2000),
        write(folder / "new.out", f"events: Ir\nfl={source}\nfn=f\n4 3\n5 7\n6 50\n", 4000),
    )


def test_sources_add_the_edit_to_a_finding(launch, tmp_path):
    profiles = write_runs(tmp_path, "/gone/a.c")
    app = launch(*profiles, size=(1280, 720))
    app.wait("gone/a.c:6")
    app.key("ctrl+5")
    app.wait(re.compile("^The sources of one or both sides were not found"))
    write(tmp_path / "old/a.c", OLD, 1000)
    write(tmp_path / "new/a.c", NEW, 1000)
    app.action("win.reload")
    app.wait("new/a.c:6, edited")
    app.wait("an edit that holds the change; exact counts")
    app.wait(re.compile(r"^\+ 6 +\+50 │ +return slow \(2\);"))
    assert not app.find("Source Folder: Before")
    app.action("win.swap")
    app.wait(re.compile(r"^\+ 4 +\+10 │ +return slow \(1\);"))


def test_from_the_edited_line_to_the_new_calls(launch, tmp_path):
    pair = shutil.copytree(FIXTURES / "cpp", tmp_path / "cpp")
    app = open_source(launch, pair / "before.callgrind.xz", pair / "after.callgrind.xz")
    wait_cursor(app, r"^Line 34 → 43, edited\nSelf: 120,00\d → 140,00\d")
    before = wait_code(app, "Before", "const auto &o").text.split("\n")
    after = wait_code(app, "After", "const auto o").text.split("\n")
    assert len(before) == len(after)
    edited = "  for (const auto {}o : v) s += lookup(m, o.sku);"
    assert before.index(edited.format("&")) == after.index(edited.format(""))
    app.wait(f"- {edited.format('&').strip()}\n+ {edited.format('').strip()}")

    app.key("F7")
    wait_cursor(app, r"basic_string\.h\nSelf: 0 → 220,000")
    app.key("shift+F7")
    wait_cursor(app, "^Line 34 → 43")

    app.wait("Costs of the Line").click()
    app.wait("Next Change", "button").press()
    wait_cursor(app, r"basic_string\.h")
    app.key("Down")
    wait_cursor(app, r"_M_construct.*\nCalls: 0 → 20,000 .*\nInclusive: 0 → 2,260,077")
    app.key("Return")
    wait_code(app, "After", "× __memcpy")


def test_calls_files_and_folds(launch, tmp_path):
    write(tmp_path / "app.c", "".join(f"line {n};\n" for n in range(1, 41)), 1000)
    write(tmp_path / "in.h", "inlined text;\n", 1000)
    profile = "events: Ir\nfl=app.c\nfn=f\n1 {}\ncfn=g\ncalls=1 40\n1 5\n30 1\nfi=in.h\n1 2\nfn=g\n40 5\n"
    runs = [write(tmp_path / f"{cost}.out", profile.format(cost), 2000) for cost in (10, 90)]
    app = open_source(launch, *runs)
    wait_cursor(app, r"^Line 1\nSelf: 10 → 90 \(\+80, \+800%\)\nInclusive: 15 → 95")
    app.wait("Code After").click(y=0.02)

    app.key("Down", "Down", "Down", "Return")
    wait_code(app, "After", "line 15;")
    assert not app.find("Code Before")
    app.key("ctrl+End", "Return")
    wait_code(app, "After", "inlined text;")
    app.key("ctrl+End", "Up", "Return")
    wait_code(app, "After", "line 30;")
    app.key("ctrl+Home", "Down", "Return")
    wait_cursor(app, r"^Line 40\nSelf: 5\n")
    app.action("win.back")
    wait_cursor(app, r"^Line 1\n")
    view = app.wait("Code After")
    view.click(y=25 / view.box[3])
    wait_cursor(app, r"^Line 40\n")


def test_a_chosen_folder_is_remembered(launch, tmp_path):
    runs = write_runs(tmp_path / "runs", "/ci/src/app.c")
    write(tmp_path / "v1/src/app.c", OLD, 1000)
    app = open_source(launch, *runs)
    app.wait(re.compile(r"^app\.c was not found"))
    wait_cursor(app, r"^Line 4 → 6\nSelf: 10 → 50")

    app.wait("Locate…", "button").press()
    app.wait("Source Folder: Before", "button").press()
    app.choose(tmp_path / "v1")
    wait_code(app, "Before", "slow (1)")
    app.wait(re.compile(r"^After’s app\.c was not found"))
    app.action("win.swap")
    wait_code(app, "After", "slow (1)")
    wait_until((app.home / ".local/state/deltagrind/sources-1.ini").exists, "the choice to be saved")
    app.quit()

    wait_code(open_source(launch, *runs, dark=True), "Before", "slow (1)")


def test_before_from_a_git_revision(launch, tmp_path):
    source = write(tmp_path / "tree/app.c", OLD, 1000)
    git = ["git", "-C", source.parent, "-c", "user.name=test", "-c", "user.email=test"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "first"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    write(source, NEW, 3000)
    app = open_source(launch, *write_runs(tmp_path, source))
    app.wait(re.compile("has changed since Before was recorded"))
    assert "slow" not in app.wait("Code Before").text

    app.wait("Locate…", "button").press()
    app.wait("Git Revision: Before").set_text("HEAD")
    app.wait("Use", "button").press()
    wait_cursor(app, r"^Line 4 → 6, edited")
    wait_code(app, "Before", "slow (1)")
    app.wait_gone("Locate…", "button")


def test_machine_code(launch, tmp_path):
    program = "volatile int s; int main (int n, char **v) { for (n *= 5000; n; n--) s++; return 0; }\n"
    write(tmp_path / "loop.c", program, 1000)
    valgrind = ["valgrind", "--tool=callgrind", "--dump-instr=yes", "--collect-jumps=yes"]
    for command in (
        ["cc", "-gdwarf-4", "-O0", "loop.c", "-o", "loop"],
        [*valgrind, "--callgrind-out-file=old.out", "./loop"],
        [*valgrind, "--callgrind-out-file=new.out", "./loop", "x"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    app = open_source(launch, tmp_path / "old.out", tmp_path / "new.out")
    wait_code(app, "After", "volatile int s")
    app.wait("Machine Code", "button").click()
    wait_code(app, "After", "Loop at line 1: 10.0 k iterations")
    wait_code(app, "Before", "┌")
    app.wait(re.compile("^Loop at line 1: 10.0 k iterations instead of 5,000"), "label")
    wait_cursor(app, r"^Loop at line 1: 10.0 k iterations instead of 5,000, [.\d]+ instructions each\nSelf: ")


def test_inlined_functions(launch, tmp_path):
    """The programs have moved since their runs, and a workspace says where to."""
    for side, flags in (("old", []), ("new", ["-DSLOW"])):
        for command in (
            ["cc", "-gdwarf-4", "-O2", *flags, FIXTURES.parent / "inlined/tally.c", "-o", "app"],
            ["valgrind", "--tool=callgrind", "--dump-instr=yes", f"--callgrind-out-file={side}.out", "./app"],
            ["install", "-Dp", "app", f"{side}-build/app"],
            ["rm", "app"],
        ):
            subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    workspace = write(tmp_path / "w.deltagrind", WORKSPACE, 1000)
    app = launch(workspace, size=(1280, 720))
    app.wait(re.compile("It is inlined"))
    app.action("win.view", "source")
    app.wait("Machine Code", "button").click()
    app.wait(re.compile("scramble is inlined, so this is the machine code of run"))
    app.wait("Comparison Options", "button").click()
    app.choose_menu_item("Show Inlined Functions")
    app.wait(re.compile("Still called 9 times"))
    app.wait_gone(re.compile("It is inlined"))


def test_folded_lines_still_decide_the_colours(launch, tmp_path):
    """A fold hides the end of an #if 0, far enough down that the colours come later."""
    lines = ["int x;"] * 700 + ["int f (void)", "{", "  setup ();", "#if 0"] + ["  old ();"] * 200
    lines += ["#endif"] + ["  new ();"] * 200 + ['  return "' + "#" * 40 + '";', "}"]
    source = write(tmp_path / "f.c", "\n".join(lines), 1000)
    profile = f"events: Ir\nfl={source}\nfn=f\n703 3\n{len(lines) - 1} "
    app = open_source(launch, write(tmp_path / "a", profile + "5\n", 2000), write(tmp_path / "b", profile + "50\n", 2000))
    view = wait_code(app, "After", "####")
    assert "#if 0" in view.text and "#endif" not in view.text

    def has_a_string():
        """Only strings are green."""
        pixels = app.screenshot(view).convert("RGB").getdata()
        return sum(green > red + 60 and green >= blue - 10 for red, green, blue in pixels) > 400

    wait_until(has_a_string, "the colour of a string")


def test_a_far_edit_scrolls_into_sight(launch, tmp_path):
    def is_marked(side):
        """An edit's words have a stronger red or green than its row."""
        pixels = app.screenshot(app.wait(f"Code {side}")).convert("RGB").getdata()
        return sum(abs(red - green) > 45 and min(red, green, blue) > 130 for red, green, blue in pixels) > 1000

    for folder, text, word in ("old", OLD, "1"), ("new", NEW, "2"):
        write(tmp_path / folder / "a.c", text.replace(f"({word})", f"({'x, ' * 40}{word * 20})"), 1000)
    app = open_source(launch, *write_runs(tmp_path, "/gone/a.c"))
    wait_until(lambda: is_marked("Before") and is_marked("After"), "both sides of the edit")
