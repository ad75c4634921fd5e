"""The template follows the source, and every language has all of it."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = (ROOT / "po/LINGUAS").read_text().split()


@pytest.mark.parametrize("name", ["POTFILES", "deltagrind.pot"])
def test_the_template_is_current(name, tmp_path):
    subprocess.run([ROOT / "build-aux/update-translations", tmp_path], check=True)
    is_current = (tmp_path / name).read_text() == (ROOT / "po" / name).read_text()
    assert is_current, "run build-aux/update-translations"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_is_translated(language):
    catalogue = ROOT / f"po/{language}.po"
    subprocess.run(["msgfmt", "--check", "--output-file=/dev/null", catalogue], check=True)
    done = subprocess.run(["msgcmp", catalogue, ROOT / "po/deltagrind.pot"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
