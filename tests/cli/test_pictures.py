"""Pictures from the command line, with no display."""

import os
import resource
import signal
from xml.etree import ElementTree

import pytest
from PIL import Image

VIEWS = ["treemap", "graph", "flame"]


def count_pixels(path, is_wanted):
    """Between the title and the legend."""
    image = Image.open(path).convert("RGB")
    stage = image.crop((0, image.height // 5, image.width, image.height * 4 // 5))
    return sum(count for count, colour in stage.getcolors(1 << 24) if is_wanted(*colour))


@pytest.mark.parametrize("view", VIEWS)
def test_png(cli, pair, view):
    cli.run("diff", *pair, f"--view={view}", "--size=700x450", "--scale=2", "-o", "x.png")
    path = cli.folder / "x.png"
    assert Image.open(path).size == (1400, 900)
    assert count_pixels(path, lambda red, _, blue: red > blue + 60) > 2000
    assert count_pixels(path, lambda red, _, blue: blue > red + 30) > 2000


def test_style_and_highlight(cli, pair):
    cli.run("diff", *pair, "--style=dark", "--highlight=pars", "-o", "x.png")
    assert max(Image.open(cli.folder / "x.png").convert("RGB").getpixel((0, 0))) < 50
    assert count_pixels(cli.folder / "x.png", lambda *colour: colour == (0xD3, 0xA0, 0xFF)) > 200


def test_vector_formats(cli):
    name = "</svg><script>&x;"
    pair = cli.profile("a", {name: (1, 5)}), cli.profile("b", {name: (1, 50)})
    cli.run("diff", *pair, "--view=graph", "-o", "x.svg")
    svg = ElementTree.parse(cli.folder / "x.svg").getroot()
    assert svg.get("viewBox") == "0 0 1280 720"
    assert not [element for element in svg.iter() if element.tag.endswith("script")]
    cli.run("show", pair[0], "--view=flame", "-o", "x.pdf")
    assert (cli.folder / "x.pdf").read_bytes().startswith(b"%PDF-")


@pytest.mark.parametrize(
    "option, message",
    [
        ("--view=pie", "treemap|graph|flame"),
        ("--size=10x10", "400x240"),
        ("--size=16000x16000", "million"),
        ("--scale=nan", "--scale"),
        ("--depth=0", "--depth"),
        ("--cut-off=101%", "--cut-off"),
        ("--focus=nobody", "nobody"),
    ],
)
def test_bad_options(cli, pair, option, message):
    assert message in cli.error("diff", *pair, option, "-o", "x.png")
    assert not (cli.folder / "x.png").exists()


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_failed_write_keeps_the_file(cli, pair, suffix):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    name = cli.write(f"x.{suffix}", "earlier")
    files = sorted(cli.folder.iterdir())
    assert "File too large" in cli.error("diff", *pair, "-o", name, preexec_fn=limit_file_size)
    assert cli.read(name) == "earlier" and sorted(cli.folder.iterdir()) == files


def test_only_the_graph_needs_dot(cli, pair):
    env = os.environ | {"PATH": str(cli.folder), "LC_ALL": "C.UTF-8"}
    assert "graphviz" in cli.error("diff", *pair, "--view=graph", "-o", "x.png", env=env)
    cli.run("diff", *pair, "--view=flame", "-o", "x.png", env=env)
    assert Image.open(cli.folder / "x.png").size == (1280, 720)
