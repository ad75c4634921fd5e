"""Times the three views in the real window, on the example or on the two files given.

Each figure is the processor time of the UI thread for one input event, with GTK's software renderer.
pictures.c times the worker that lays out and paints the frames.
"""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))

from accessible import Node
from desktop import Desktop
from driver import App

N_EVENTS = 30
VIEWS = {"graph": "Call graph", "flame": "Flame graph", "treemap": "Treemap"}


def read_ui_ms(app: App) -> float:
    pid = app.process.pid
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e6


def time_events(app: App, send: Callable[[int], object]) -> float:
    start = read_ui_ms(app)
    for index in range(N_EVENTS):
        send(index)
        time.sleep(0.05)
    return (read_ui_ms(app) - start) / N_EVENTS


def time_input(app: App, canvas: Node) -> str:
    xdotool = app.desktop.xdotool
    x, y = canvas.point(0.3, 0.3)
    hover = time_events(app, lambda i: xdotool("mousemove", x + 9 * i, y + 2 * i))
    zoom = time_events(app, lambda i: xdotool("click", 4 if i % 6 < 4 else 5))
    xdotool("mousedown", 1)
    pan = time_events(app, lambda i: xdotool("mousemove_relative", "--", -6, 0))
    xdotool("mouseup", 1)
    return f"hover {hover:4.1f}  zoom {zoom:4.1f}  pan {pan:4.1f}"


def main() -> None:
    with Desktop(spoils_freed_memory=False) as desktop:
        app = App(desktop, desktop.folder / "home", sys.argv[1:] or ["--example"], size=(1280, 720))
        try:
            app.wait("Treemap", "button")
            for view, name in VIEWS.items():
                app.action("win.view", view)
                canvas = app.wait(re.compile(f"^{name} of"))
                print(f"{name:11}  {time_input(app, canvas)}  (ms)")
        finally:
            app.quit()


if __name__ == "__main__":
    main()
