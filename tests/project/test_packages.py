"""The Debian packaging, the Flatpak manifest and the AppStream file agree with the build."""

import json
import re
import shutil
import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
APP_ID = "app.deltagrind.Deltagrind"
MANIFEST = ROOT / f"build-aux/{APP_ID}.json"
# Per library that Meson asks for: its Debian package, and its Flatpak module unless GNOME's runtime has it.
LIBRARIES = {
    "m": ("build-essential", None),
    "glib-2.0": ("libglib2.0-dev", None),
    "gio-2.0": ("libglib2.0-dev", None),
    "gio-unix-2.0": ("libglib2.0-dev", None),
    "zlib": ("zlib1g-dev", None),
    "liblzma": ("liblzma-dev", None),
    "libzstd": ("libzstd-dev", None),
    "pangocairo": ("libpango1.0-dev", None),
    "gtk4": ("libgtk-4-dev", None),
    "libadwaita-1": ("libadwaita-1-dev", None),
    "gtksourceview-5": ("libgtksourceview-5-dev", None),
    "iberty": ("libiberty-dev", "libiberty"),
    "libdw": ("libdw-dev", "elfutils"),
    "libelf": ("libdw-dev", "elfutils"),
    "yajl": ("libyajl-dev", "yajl"),
    "libprotobuf-c": ("libprotobuf-c-dev", "protobuf-c"),
}


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def test_every_library_is_in_both_packages():
    """The Debian package takes its Build-Depends from BUILD_PACKAGES."""
    rules = "".join(path.read_text() for path in (ROOT / "src").rglob("meson.build"))
    needed = [LIBRARIES[name] for name in re.findall(r"\b(?:dependency|find_library)\('(.+?)'", rules)]
    packages = output("sh", "-c", '. build-aux/packages.sh && echo "$BUILD_PACKAGES"', cwd=ROOT).split()
    modules = [module["name"] for module in json.loads(MANIFEST.read_text())["modules"]]
    assert needed and [need for need in needed if need[0] not in packages or need[1] not in [None, *modules]] == []


def test_flatpak_understands_the_manifest():
    """It warns of each key that it does not know."""
    manifest = json.loads(output("flatpak-builder", "--show-manifest", MANIFEST))
    assert manifest["id"] == APP_ID
    # Programs on the host are given paths in the user's folders and in /tmp.
    assert {"--talk-name=org.freedesktop.Flatpak", "--filesystem=host", "--filesystem=/tmp"} <= set(manifest["finish-args"])


@pytest.mark.parametrize("address", ["", "https://example.org/deltagrind"])
def test_appstream(tmp_path, address):
    """It is built by the real rules, without the rest of the project."""
    for folder in ("data", "icons", "po"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "src").mkdir()
    (tmp_path / "src/meson.build").touch()
    shutil.copy(ROOT / "meson_options.txt", tmp_path)
    rules = (ROOT / "meson.build").read_text()
    (tmp_path / "meson.build").write_text(rules)
    output("meson", "setup", "build", "-Dtests=false", f"-Dhome_page={address}", f"-Dpictures={address}", cwd=tmp_path)
    built = f"data/{APP_ID}.metainfo.xml"
    output("ninja", built, cwd=tmp_path / "build")

    path = tmp_path / "build" / built
    report = subprocess.run(["appstreamcli", "validate", "--no-net", path], capture_output=True, text=True).stdout
    faults = [line for line in report.splitlines() if line.startswith(("E:", "W:"))]
    assert "Validation" in report and [line for line in faults if address or "url-homepage-missing" not in line] == []
    component = ElementTree.parse(path)
    assert f"version: '{component.find('releases/release').get('version')}'" in rules
    pictures = [image.text.replace(address, str(ROOT / "docs/images")) for image in component.iter("image")]
    assert bool(pictures) == bool(address) and all(Path(picture).exists() for picture in pictures)
