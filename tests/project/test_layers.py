"""The source keeps the structure that docs/architecture.md describes."""

import graphlib
import re
from pathlib import Path

import pytest

SRC = Path(__file__).resolve().parents[2] / "src"
INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)', re.MULTILINE)

# For each layer: those that it uses directly. It may also include whatever they may.
USES = {
    "model": [],
    "tools": ["model"],
    "readers": ["tools"],
    "analysis": ["model"],
    "report": ["analysis"],
    "state": ["readers", "analysis"],
    "writers": ["report", "state"],
    "layout": ["report", "tools"],
    "render": ["layout"],
    "jobs": ["writers", "render"],
    "cli": ["jobs"],
    "app": ["jobs"],
}
ALLOWED = {}
for name, used in USES.items():
    ALLOWED[name] = set(used).union(*(ALLOWED[other] for other in used))

# For each library's headers: the layers that may include them.
LIBRARIES = {
    r"gtk/|gdk/|adwaita|gtksourceview/": {"app"},
    r"cairo|pango/": {"render", "jobs", "cli", "app"},
    r"gio/": set(ALLOWED) - {"model"},
}


def sources(layer=""):
    files = sorted((SRC / layer).rglob("*.[ch]"))
    assert files
    return {str(file.relative_to(SRC)): file.read_text() for file in files}


def files_with(pattern, layer=""):
    return [name for name, text in sources(layer).items() if re.search(pattern, text)]


def forbidden_includes(layer, text):
    def is_allowed(bracket, header):
        folder = header.split("/")[0]
        if bracket == '"' or folder in ALLOWED:
            return ".." not in header and folder in ALLOWED[layer] | {layer, "config.h"}
        return all(layer in users for start, users in LIBRARIES.items() if re.match(start, header))

    return [header for bracket, header in INCLUDE.findall(text) if not is_allowed(bracket, header)]


def find_circle(files):
    """A .c file and its header count as one."""
    uses = {}
    for name, text in files.items():
        headers = {header[:-2] for bracket, header in INCLUDE.findall(text) if bracket == '"'}
        uses.setdefault(name[:-2], set()).update(headers - {name[:-2]})
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def test_every_folder_is_a_layer():
    assert {path.name for path in SRC.iterdir() if path.is_dir()} == set(ALLOWED)


@pytest.mark.parametrize("layer", ALLOWED)
def test_includes_point_upward(layer):
    found = {name: forbidden_includes(layer, text) for name, text in sources(layer).items()}
    assert {name: headers for name, headers in found.items() if headers} == {}


@pytest.mark.parametrize("layer", [layer for layer in ALLOWED if layer != "app"])
def test_no_files_include_each_other(layer):
    assert find_circle(sources(layer)) is None


def test_no_folders_of_the_window_include_each_other():
    """Within a folder, a widget and its actions may know each other."""
    folders = {}
    for name, text in sources("app").items():
        folder = name.split("/")[1] + ".c"
        folders[folder] = folders.get(folder, "") + re.sub(r'"app/(\w+)/.*', r'"\1.h"', text)
    assert find_circle(folders) is None


def test_only_tools_start_programs():
    starters = files_with(r"\b(g_subprocess_\w*new\w*|g_spawn_\w*sync\w*|fork|popen|posix_spawnp?|system) \(")
    assert starters
    assert [name for name in starters if not name.startswith("tools/")] == []


def test_only_readers_know_who_wrote_a_file():
    assert [name for name in files_with(r"DG_PRODUCER_") if not name.startswith("readers/")] == []


def test_analysis_has_no_words_for_what_it_finds():
    """Errors and warnings are written where they arise. All other text is the report's."""
    message = re.compile(r"\b(g_set_error\w*|dg_fail|g_prefix_error|dg_warnings_add) \(.*?\);", re.DOTALL)
    text = re.compile(r"\b(N?C?_|ngettext) \(")
    assert [name for name, code in sources("analysis").items() if text.search(message.sub("", code))] == []


def test_a_wrong_include_is_noticed():
    text = '#include "jobs/job.h"\n#include <gtk/gtk.h>\n#include "model/../app/x.h"\n'
    text += '#include "model/profile.h"\n#include <glib.h>\n'
    assert forbidden_includes("readers", text) == ["jobs/job.h", "gtk/gtk.h", "model/../app/x.h"]


def test_a_circle_is_noticed():
    assert find_circle({"x/a.c": '#include "x/b.h"', "x/b.h": '#include "x/a.h"'})
    assert not find_circle({"x/a.c": '#include "x/a.h"\n#include "x/b.h"', "x/b.h": ""})
