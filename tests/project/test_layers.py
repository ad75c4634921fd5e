"""A layer includes only itself and the layers above it in docs/architecture.md."""

import re
from pathlib import Path

import pytest

SRC = Path(__file__).resolve().parents[2] / "src"
INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)', re.MULTILINE)

# For each layer: the others that it may include.
ALLOWED = {"model": set()}
ALLOWED["analysis"] = {"model"}
ALLOWED["formats"] = {"model", "analysis"}
ALLOWED["layout"] = {"model", "analysis"}
ALLOWED["render"] = {"model", "analysis", "layout"}
ALLOWED["jobs"] = {"model", "analysis", "formats", "layout", "render"}
ALLOWED["cli"] = ALLOWED["app"] = ALLOWED["jobs"] | {"jobs"}

# For each library's headers: the layers that may include them.
LIBRARIES = {
    r"gtk/|gdk/|adwaita|gtksourceview/": {"app"},
    r"cairo|pango/": {"render", "jobs", "cli", "app"},
    r"gio/": set(ALLOWED) - {"model", "analysis"},
}


def forbidden_includes(layer, text):
    def is_allowed(bracket, header):
        folder = header.split("/")[0]
        if bracket == '"' or folder in ALLOWED:
            return ".." not in header and folder in ALLOWED[layer] | {layer, "config.h"}
        return all(layer in users for start, users in LIBRARIES.items() if re.match(start, header))

    return [header for bracket, header in INCLUDE.findall(text) if not is_allowed(bracket, header)]


def test_every_folder_is_a_layer():
    assert {path.name for path in SRC.iterdir() if path.is_dir()} == set(ALLOWED)


@pytest.mark.parametrize("layer", ALLOWED)
def test_includes_point_upward(layer):
    files = sorted((SRC / layer).rglob("*.[ch]"))
    assert files
    found = {str(f.relative_to(SRC)): forbidden_includes(layer, f.read_text()) for f in files}
    assert {name: headers for name, headers in found.items() if headers} == {}


def test_a_wrong_include_is_noticed():
    text = '#include "jobs/job.h"\n#include <gtk/gtk.h>\n#include "model/../app/x.h"\n'
    text += '#include "model/profile.h"\n#include <glib.h>\n'
    assert forbidden_includes("formats", text) == ["jobs/job.h", "gtk/gtk.h", "model/../app/x.h"]
