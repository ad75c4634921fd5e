"""What a desktop reads about the program is valid, and says what is meant."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from gi.repository import Gio

DATA = Path(__file__).resolve().parents[2] / "data"
APP_ID = "app.deltagrind.Deltagrind"
GUESS = """
import sys
from gi.repository import Gio
for path in sys.argv[1:]:
    print(Gio.content_type_guess(path, open(path, "rb").read(4096))[0])
"""


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_desktop_file():
    result = run("desktop-file-validate", DATA / f"{APP_ID}.desktop")
    assert (result.returncode, result.stdout) == (0, "")


def test_schema():
    result = run("glib-compile-schemas", "--strict", "--dry-run", DATA)
    assert (result.returncode, result.stderr) == (0, "")


def test_files_get_their_mime_types(tmp_path):
    (tmp_path / "mime/packages").mkdir(parents=True)
    shutil.copy(DATA / f"{APP_ID}.mime.xml", tmp_path / "mime/packages")
    run("update-mime-database", tmp_path / "mime", check=True)
    files = {
        "callgrind.out.12.1": "events: Ir\n",
        "callgrind.out.123": "# callgrind format\n",
        "cachegrind.out.123": "desc: I1 cache: 32768 B\n",
        "callgrind.out.602": "# callgrind format\n",
        "callgrind.out.1": "# callgrind format\n",
        "v2.callgrind": "events: Ir\n",
        "no-suffix": "# callgrind format\n",
        "work.deltagrind": "\n",
        "cpu.pprof": "\x1f",
        "CPU.1.cpuprofile": "{}",
        "app.speedscope.json": "{}",
        "app.pstats": "{0",
        "massif.out.41": "desc: (none)\n",
        "dhat.out.41": "{}",
        "sheet.123": "\0\0\2\0\6\4\6\0\x08\0\0\0\0\0",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path), "XDG_DATA_DIRS": "/usr/share"}
    types = run(sys.executable, "-c", GUESS, *files, cwd=tmp_path, env=env).stdout.split()
    assert types.pop() == "application/vnd.lotus-1-2-3"
    others = "deltagrind-workspace pprof cpuprofile speedscope pstats valgrind-massif valgrind-dhat".split()
    assert types == [f"application/x-{name}" for name in 7 * ["kcachegrind"] + others]
    assert all(f"{name};" in (DATA / f"{APP_ID}.desktop").read_text() for name in types)


def test_released_settings_keep_their_values(tmp_path):
    """No value in a fixture is the default, to which GLib falls back on a changed type or range."""
    run("glib-compile-schemas", "--targetdir", tmp_path, DATA, check=True)
    source = Gio.SettingsSchemaSource.new_from_directory(str(tmp_path), None, False)
    schema = source.lookup(APP_ID, False)
    stored = Path(shutil.copy(DATA.parent / "tests/fixtures/settings/version-1.keyfile", tmp_path))
    settings = Gio.Settings.new_full(schema, Gio.keyfile_settings_backend_new(str(stored), "/"))
    expected = dict(line.split("=", 1) for line in stored.read_text().splitlines()[1:])
    assert set(expected) <= set(schema.list_keys())
    assert {key: settings.get_value(key).print_(False) for key in expected} == expected
