"""Times the real window on two profiles of 500,000 functions, or on the two files given.

A response lasts from the input event until the table holds its new first row, as a screen reader
sees it. A stall is the longest wait for the main loop to answer a D-Bus call.
"""

import os
import random
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from PIL import ImageGrab

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))

from accessible import ATSPI, PROPERTIES, Node
from desktop import Desktop, wait_until
from driver import APP_ID, APP_PATH, SOURCE_ROOT, App
from tables import Table

N_FUNCTIONS = 500_000
N_ROUNDS = 5
FAN_OUT = 8
CLI = os.environ.get("DELTAGRIND_CLI", str(SOURCE_ROOT / "build/src/cli/deltagrind-cli"))


def write_profile(path: Path, seed: int) -> Path:
    """A tree of calls, in which every function's cost differs from seed to seed."""
    chance = random.Random(seed)
    own = [(chance.randrange(1, 10**6), chance.randrange(10**4)) for _ in range(N_FUNCTIONS)]
    inclusive = [list(costs) for costs in own]
    for index in range(N_FUNCTIONS - 1, 0, -1):
        for event in (0, 1):
            inclusive[(index - 1) // FAN_OUT][event] += inclusive[index][event]

    with path.open("w") as file:
        file.write("events: Ir Dr\nob=server\nfl=server.cpp\nfn=(0) main\n")
        for index in range(N_FUNCTIONS):
            file.write("fn=({})\n1 {} {}\n".format(index, *own[index]))
            for callee in range(index * FAN_OUT + 1, min((index + 1) * FAN_OUT + 1, N_FUNCTIONS)):
                name = f"server::Module{callee * 7919 % 5000}::handle_{callee:x}_request(int)"
                file.write(f"cfn=({callee}) {name}\ncalls={callee % 97 + 1} 1\n")
                file.write("1 {} {}\n".format(*inclusive[callee]))
    return path


class Stalls(threading.Thread):
    def __init__(self, desktop: Desktop) -> None:
        super().__init__(daemon=True)
        self.desktop = desktop
        self.longest = 0.0
        self.stopped = threading.Event()
        self.start()

    def run(self) -> None:
        while not self.stopped.wait(0.002):
            start = time.monotonic()
            self.desktop.call(APP_ID, APP_PATH, "org.gtk.Actions.List")
            self.longest = max(self.longest, time.monotonic() - start)

    def finish(self) -> float:
        # The frame that shows the last change is still to come.
        time.sleep(0.5)
        self.stopped.set()
        self.join()
        return self.longest


def read_name(node: Node) -> str:
    arguments = ("(ss)", f"{ATSPI}.Accessible", "Name")
    return str(node.desktop.call(node.bus_name, node.path, f"{PROPERTIES}.Get", *arguments)[0])


def time_input(app: App, command: list[str], is_done: Callable[[], bool]) -> float:
    start = time.monotonic()
    with subprocess.Popen(["xdotool", *command], env=app.env):
        while not is_done():
            assert time.monotonic() < start + 60, f"no response to {command}"
            time.sleep(0.003)
        return time.monotonic() - start


def time_response(app: App, first_row: Node, command: list[str]) -> float:
    time.sleep(1)
    name = read_name(first_row)
    return time_input(app, command, lambda: read_name(first_row) != name)


def report(what: str, seconds: list[float], goal_ms: int) -> None:
    median, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    print(f"{what:42} median {median:5.0f} ms   worst {worst:5.0f} ms   goal {goal_ms} ms", flush=True)


def time_table(app: App) -> None:
    table = Table(app)
    first_row = wait_until(table.rows)[0]
    click = ["mousedown", "1", "mouseup", "1"]
    headings = [table.node.wait(name, "button") for name in ("Function After", "Self Change")]
    picker = app.wait("Event")
    stalls = Stalls(app.desktop)

    for heading in headings:
        heading.hover()
        times = [time_response(app, first_row, click) for _ in range(2)]
        report(f"Sorting by {heading.name}", times, 250)

    headings[0].hover()
    time_response(app, first_row, click)
    app.key("ctrl+f")
    # Leaving out the first row's name keeps nearly all rows, which is the slowest search.
    app.type("-#")
    word = re.split("[ ,]", read_name(first_row))[0]
    entry = app.wait("Search functions")
    times = []
    for _ in range(N_ROUNDS):
        entry.set_text(f"-{word}#")
        app.key("End")
        times.append(time_response(app, first_row, ["key", "BackSpace"]))
        times.append(time_response(app, first_row, ["key", "numbersign"]))
    report("Searching", times, 250)
    app.key("Escape")

    headings[1].hover()
    time_response(app, first_row, click)
    times = []
    for index in range(N_ROUNDS):
        picker.click()
        app.key("Up" if index % 2 else "Down")
        times.append(time_response(app, first_row, ["key", "Return"]))
    report("Switching events", times, 250)
    report("Longest stall during all of those", [stalls.finish()], 50)


def time_cancel(app: App, paths: list[Path]) -> None:
    """Reloads files that look new, and presses Escape."""
    bar = None
    times = []
    for _ in range(N_ROUNDS):
        for path in paths:
            path.touch()
        app.key("F5")
        bar = bar or app.wait("Progress")

        def is_shown() -> bool:
            return bool(bar.call("Component.GetExtents", "(u)", 1)[2] > 0)

        wait_until(is_shown, "the progress bar")
        times.append(time_input(app, ["key", "Escape"], lambda: not is_shown()))
        time.sleep(3)
    report("Cancel", times, 100)


def wait_for_rows(app: App) -> float:
    """The time at which the orange of a slower function shows where the table's changes are."""
    deadline = time.monotonic() + 120
    while (now := time.monotonic()) < deadline:
        pixels = ImageGrab.grab((900, 290, 1270, 390), xdisplay=app.env["DISPLAY"])
        if any(red - blue > 100 for _, (red, _, blue) in pixels.getcolors(1 << 16)):
            return now
        time.sleep(0.04)
    raise TimeoutError("no rows came")


def time_loading(desktop: Desktop, paths: list[Path]) -> App:
    start = time.monotonic()
    subprocess.run([CLI, "diff", *paths], check=True, stdout=subprocess.DEVNULL)
    command_line = time.monotonic() - start
    print(f"The command line takes {command_line * 1000:.0f} ms")

    app = App(desktop, desktop.folder / "home", size=(1280, 720))
    time.sleep(1)
    stalls = Stalls(desktop)
    start = time.monotonic()
    uris = [path.resolve().as_uri() for path in paths]
    desktop.call(APP_ID, APP_PATH, "org.freedesktop.Application.Open", "(asa{sv})", uris, {})
    shown = wait_for_rows(app)
    report("Rows on screen, beyond the command line", [shown - start - command_line], 500)
    report("Longest stall while loading", [stalls.finish()], 50)
    return app


def main() -> None:
    with Desktop() as desktop:
        given = [Path(argument) for argument in sys.argv[1:]]
        paths = given or [write_profile(desktop.folder / f"run{seed}", seed) for seed in (1, 2)]
        app = time_loading(desktop, paths)
        try:
            if not given:
                time_table(app)
                time_cancel(app, paths)
        finally:
            app.quit()


if __name__ == "__main__":
    main()
