"""The window in German: messages from C and from .ui files, plurals and digit grouping."""

import re
import subprocess

from tiny_profiles import write_profile


def test_german(launch, tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True)
    files = write_profile(tmp_path / "old", 1000), write_profile(tmp_path / "new", 3345)
    app = launch(*files, env={"LOCPATH": str(tmp_path), "LC_ALL": "de_DE.UTF-8"}, size=(1280, 720))
    app.wait(re.compile(r"\+2\.345\b"))
    app.wait("Langsamer", "button")
    app.wait(re.compile("work, ")).click()
    app.key("ctrl+c")
    app.wait(re.compile("^1 Zeile kopiert"))
    app.key("ctrl+a", "ctrl+c")
    app.wait(re.compile("^3 Zeilen kopiert"))
    app.action("win.close-tab")
    app.wait("Zwei Profile vergleichen")
