"""The treemap, the call graph and the flame graph, worked with the real pointer and keyboard."""

import io
import re

from PIL import Image

from desktop import wait_until
from tables import Table

CHAIN = ["main", "first", "second", "third", "fourth"]


def write_chain(path, cost):
    """Each of CHAIN calls the next. The last costs `cost`; the first two are in another file."""
    lines = ["events: Ir"]
    for index, name in enumerate(CHAIN):
        own = cost // 4 if index < 2 else cost
        lines += [f"fl={'top' if index < 2 else 'rest'}.c", f"fn={name}", f"1 {own}"]
        if name != CHAIN[-1]:
            below = sum(cost // 4 if later < 2 else cost for later in range(index + 1, len(CHAIN)))
            callee_file = "top" if index < 1 else "rest"
            lines += [f"cfl={callee_file}.c", f"cfn={CHAIN[index + 1]}", "calls=1 1", f"1 {below}"]
    path.write_text("\n".join(lines) + "\n")
    return path


def open_chain(launch, tmp_path, view, **options):
    pair = write_chain(tmp_path / "old.out", 100), write_chain(tmp_path / "new.out", 400)
    app = launch(*pair, size=(1280, 720), **options)
    app.action("win.view", view)
    return app


def wait_canvas(app, title):
    """The canvas, once its description has this title."""
    return app.wait(re.compile(rf"^{title}\.", re.MULTILINE), "image")


def is_warm(colour):
    return colour[0] > colour[2] + 30


def count_warm(image):
    size = image.width * image.height
    return sum(count for count, colour in image.convert("RGB").getcolors(size) if is_warm(colour))


def find_next_node(app, canvas):
    """Where the node after a chain's outlined centre is, once the picture stands still."""
    seen = []

    def look():
        image = app.screenshot(canvas).convert("RGB")
        rows = [y for y in range(image.height) if count_warm(image.crop((0, y, image.width, y + 1))) > 80]
        # Below the arrows and the text, but inside the nodes.
        y = max(rows, default=5) - 5
        colours = [image.getpixel((x, y)) for x in range(image.width)]
        row = "".join("|" if max(colour) < 70 else "#" if is_warm(colour) else " " for colour in colours)
        node = re.search(r"\|#? {20,}(#{60,})", row)
        seen.append(node and (sum(node.span(1)) / 2 / image.width, y / image.height))
        return len(seen) > 2 and seen[-1] == seen[-2] == seen[-3] and seen[-1]

    return wait_until(look, "the graph to stand still")


def test_walk_the_graph_and_export(launch, tmp_path):
    title = "Call graph of the change in Instructions: "
    app = open_chain(launch, tmp_path, "graph")
    app.wait("Overview", "button").press()
    canvas = wait_canvas(app, title[:-2])
    canvas.click(x=0.02, y=0.05)
    app.key("Up")
    app.wait(re.compile(r"^\w+\nInclusive: "), "image")
    app.key("Up", "Up", "Up", "Up", "Return")
    canvas = wait_canvas(app, title + "main")

    for name in CHAIN[1:4]:
        canvas.click(*find_next_node(app, canvas), count=2)
        canvas = wait_canvas(app, title + name)
    app.key("alt+Left")
    wait_canvas(app, title + "second")

    app.action("win.export-picture")
    dialog = app.dialog("Export Picture")
    preview = dialog.wait("Preview", "image")
    wait_until(lambda: count_warm(app.screenshot(preview)) > 500, "the preview")
    dialog.wait("Width", "spin button").set_value(900)
    dialog.wait(re.compile("^_?Export"), "button").press()
    app.choose(tmp_path / "graph.png", "Save Picture")
    app.wait(re.compile("Exported “"))

    image = Image.open(tmp_path / "graph.png")
    assert image.size == (1800, 1440)
    assert count_warm(image.crop((0, 170, 1800, 1340))) > 50000
    assert count_warm(image.crop((1500, 0, 1800, 160))) > 500, "the total change"
    assert count_warm(image.crop((0, 1360, 900, 1440))) > 500, "the legend"


def test_a_double_click_needs_no_second_release(launch, tmp_path):
    title = "Call graph of the change in Instructions: "
    app = open_chain(launch, tmp_path, "graph")
    app.key("shift+F9")
    Table(app).row("main").click()
    canvas = wait_canvas(app, title + "main")
    node = canvas.point(*find_next_node(app, canvas))
    app.desktop.xdotool("mousemove", *node, "click", "--delay", 20, 1, "mousedown", 1)
    try:
        wait_canvas(app, title + "first")
    finally:
        app.desktop.xdotool("mouseup", 1)


def test_treemap_and_flame_graph(launch, tmp_path):
    app = open_chain(launch, tmp_path, "treemap")
    title = "Treemap of the change in Instructions"
    canvas = wait_canvas(app, title)
    canvas.click(x=0.1, y=10 / canvas.box[3])
    wait_canvas(app, title + r": rest\.c")
    canvas.click(x=0.1, y=0.25)
    app.wait(re.compile(r"^second\nInclusive: 300 → 1,?200 .*\nSelf: 100 → 400"), "image")
    app.key("BackSpace", "0")
    wait_canvas(app, title)
    app.wait("Area Shows the Larger of the Two Costs").click()
    app.wait(re.compile("Area: the larger self cost"), "image")

    app.action("win.view", "flame")
    title = "Flame graph of the change in Instructions"
    canvas = wait_canvas(app, title)
    assert "estimated from calls" in canvas.description
    canvas.click(x=0.1, y=150 / canvas.box[3])
    wait_canvas(app, title + ": first")
    app.wait("main", "button").click()
    wait_canvas(app, title + ": main")

    app.action("win.copy-picture")
    app.wait("Picture copied")
    image = Image.open(io.BytesIO(app.clipboard("image/png")))
    assert image.size == (2560, 1440) and count_warm(image) > 500000


def test_without_dot(launch, tmp_path):
    app = open_chain(launch, tmp_path, "graph", env={"PATH": str(tmp_path)})
    app.wait(re.compile("install the package graphviz"))
    app.action("win.view", "flame")
    wait_canvas(app, "Flame graph of the change in Instructions")


def test_large_text_enlarges_the_picture_and_what_the_pointer_hits(launch, desktop, tmp_path):
    desktop.set_text_scale(1.5)
    try:
        app = open_chain(launch, tmp_path, "treemap")
    finally:
        desktop.set_text_scale(1)
    title = "Treemap of the change in Instructions"
    canvas = wait_canvas(app, title)
    # A group's heading is 19 pixels high at the usual size.
    canvas.click(x=0.1, y=24 / canvas.box[3])
    wait_canvas(app, title + r": rest\.c")
    canvas.click(x=0.9, y=0.8)
    app.wait(re.compile(r"^fourth\nInclusive: "), "image")
