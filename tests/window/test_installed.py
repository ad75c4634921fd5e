"""An installed Deltagrind works away from its sources and its build folder."""

import re
import subprocess
from pathlib import Path

import driver
from tiny_profiles import wait_title


def test_installed_programs_open_the_example(launch, tmp_path, monkeypatch):
    build = Path(driver.PROGRAM).parents[2]
    install = ["meson", "install", "-C", build, "--no-rebuild", "--quiet", "--destdir", tmp_path]
    subprocess.run(install, check=True)
    prefix = next(tmp_path.rglob("bin/deltagrind")).parents[1]
    for name in [
        f"applications/{driver.APP_ID}.desktop",
        f"metainfo/{driver.APP_ID}.metainfo.xml",
        f"mime/packages/{driver.APP_ID}.xml",
        f"icons/hicolor/scalable/apps/{driver.APP_ID}.svg",
        f"icons/hicolor/symbolic/apps/{driver.APP_ID}-symbolic.svg",
        "deltagrind/example/after/wordcount.c",
    ]:
        assert (prefix / "share" / name).is_file()

    example = prefix / "share/deltagrind/example"
    diff = [prefix / "bin/deltagrind-cli", "diff", "before.callgrind", "after.callgrind"]
    assert "is_stop_word" in subprocess.check_output(diff, cwd=example, text=True)

    # With a destination folder, Meson leaves this step to the package manager.
    subprocess.run(["glib-compile-schemas", prefix / "share/glib-2.0/schemas"], check=True)
    monkeypatch.setattr(driver, "PROGRAM", str(prefix / "bin/deltagrind"))
    app = launch("--example", cwd="/")
    wait_title(app, "before.callgrind → after.callgrind")
    app.wait(re.compile(re.escape(str(example))))
