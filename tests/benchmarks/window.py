"""Times the real window on two profiles of 500,000 functions, or on the two files given.

A response lasts from the input event until the table holds its new first row, as a screen reader
sees it. A stall is the longest wait for the main loop to answer a D-Bus call. Each figure comes
with the processor time used meanwhile, which other work on the machine changes far less.
"""

import os
import random
import re
import resource
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PIL import ImageGrab

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))

from accessible import ATSPI, PROPERTIES, Node
from desktop import Desktop, wait_until
from driver import APP_ID, APP_PATH, PROGRAM, SOURCE_ROOT, App
from history import generate
from tables import Table
from tiny_profiles import write_pair

N_FUNCTIONS = 500_000
N_ROUNDS = 5
N_TABS = 1000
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


class Span(NamedTuple):
    """In seconds."""

    wall: float
    processor: float

    def since(self, start: "Span") -> "Span":
        return Span(self.wall - start.wall, self.processor - start.processor)


def read_clocks(app: App, main_thread: bool = False) -> Span:
    pid = app.process.pid
    if main_thread:
        used = int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9
    else:
        # What clock_getcpuclockid() gives on Linux.
        used = time.clock_gettime(~pid << 3 | 2)
    return Span(time.monotonic(), used)


class Stalls(threading.Thread):
    def __init__(self, app: App) -> None:
        super().__init__(daemon=True)
        self.app = app
        self.longest = Span(0, 0)
        self.stopped = threading.Event()
        self.start()

    def run(self) -> None:
        while not self.stopped.wait(0.005):
            start = read_clocks(self.app, main_thread=True)
            self.app.desktop.call(APP_ID, APP_PATH, "org.gtk.Actions.List")
            stall = read_clocks(self.app, main_thread=True).since(start)
            self.longest = Span(*map(max, self.longest, stall))

    def finish(self) -> Span:
        # The frame that shows the last change is still to come.
        time.sleep(0.5)
        self.stopped.set()
        self.join()
        return self.longest


def read_name(node: Node) -> str:
    arguments = ("(ss)", f"{ATSPI}.Accessible", "Name")
    return str(node.desktop.call(node.bus_name, node.path, f"{PROPERTIES}.Get", *arguments)[0])


def time_input(app: App, command: list[str], is_done: Callable[[], bool]) -> Span:
    start = read_clocks(app)
    with subprocess.Popen(["xdotool", *command], env=app.env):
        while not is_done():
            assert time.monotonic() < start.wall + 60, f"no response to {command}"
            time.sleep(0.005)
        return read_clocks(app).since(start)


def time_response(app: App, first_row: Node, command: list[str]) -> Span:
    time.sleep(1)
    name = read_name(first_row)
    return time_input(app, command, lambda: read_name(first_row) != name)


def report(what: str, spans: list[Span], goal_ms: int) -> None:
    wall, processor = (statistics.median(values) * 1000 for values in zip(*spans))
    worst = max(spans).wall * 1000
    figures = f"median {wall:5.0f}   worst {worst:5.0f}   processor {processor:5.0f}"
    print(f"{what:40} {figures}   goal {goal_ms} ms", flush=True)


def time_table(app: App) -> None:
    table = Table(app)
    first_row = wait_until(table.rows)[0]
    click = ["mousedown", "1", "mouseup", "1"]
    headings = [table.node.wait(name, "button") for name in ("Function After", "Self Change")]
    picker = app.wait("Event to Compare")
    stalls = Stalls(app)

    sorts: list[list[Span]] = [[], []]
    for _ in range(N_ROUNDS):
        for heading, times in zip(headings, sorts):
            heading.hover()
            times.append(time_response(app, first_row, click))
    report("Sorting by name", sorts[0], 250)
    report("Sorting by change", sorts[1], 250)

    app.key("ctrl+f")
    # Leaving out the first row's name keeps nearly all rows, which is the slowest search.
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

    times = []
    for index in range(N_ROUNDS):
        picker.click()
        app.key("Up" if index % 2 else "Down")
        times.append(time_response(app, first_row, ["key", "Return"]))
    report("Switching events", times, 250)
    report("Longest stall during all of those", [stalls.finish()], 50)


def time_cancel(app: App, paths: list[Path]) -> None:
    """Reloads files that look new, and presses Escape."""
    card = None
    times = []
    for _ in range(N_ROUNDS):
        for path in paths:
            path.touch()
        app.key("F5")
        card = card or app.wait("Progress").parent.parent.parent

        def is_shown() -> bool:
            return bool(card.call("Component.GetExtents", "(u)", 1)[2] > 0)

        wait_until(is_shown, "the progress bar")
        times.append(time_input(app, ["key", "Escape"], lambda: not is_shown()))
        time.sleep(3)
    report("Cancel", times, 100)


def wait_for_rows(app: App) -> Span:
    """The time at which the orange of a slower function shows where the table's changes are."""
    deadline = time.monotonic() + 120
    while (now := read_clocks(app)).wall < deadline:
        pixels = ImageGrab.grab((900, 160, 1270, 260), xdisplay=app.env["DISPLAY"])
        if any(red - blue > 100 for _, (red, _, blue) in pixels.getcolors(1 << 16)):
            return now
        time.sleep(0.04)
    raise TimeoutError("no rows came")


def time_loading(desktop: Desktop, paths: list[Path]) -> App:
    start = time.monotonic()
    subprocess.run([CLI, "diff", *paths], check=True, stdout=subprocess.DEVNULL)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    command_line = Span(time.monotonic() - start, usage.ru_utime + usage.ru_stime)
    print("The command line takes {:.2f} s, and {:.2f} s of processor time".format(*command_line))

    app = App(desktop, desktop.folder / "home", size=(1280, 720))
    time.sleep(1)
    stalls = Stalls(app)
    opened = read_clocks(app)
    with subprocess.Popen([PROGRAM, *paths], env=app.env):
        loading = wait_for_rows(app).since(opened)
    report("Rows on screen, beyond the command line", [loading.since(command_line)], 500)
    report("Longest stall while loading", [stalls.finish()], 50)
    return app


def time_history(app: App) -> None:
    folder = app.desktop.folder / "history"
    folder.mkdir()
    for release in range(100):
        (folder / f"run{release}").write_bytes(generate(release))
    opened = read_clocks(app)
    subprocess.run([PROGRAM, folder], env=app.env, check=True)
    app.wait(re.compile("^Largest step"))
    report("A history of 100 profiles", [read_clocks(app).since(opened)], 2000)


def time_many_tabs(desktop: Desktop) -> None:
    """The tabs all have one title, so each has to name its folder."""
    text = "[Deltagrind Workspace]\nVersion=1\n"
    for tab in range(1, N_TABS + 1):
        old, new = write_pair(desktop.folder / f"tabs/{tab}")
        text += f"[Tab {tab}]\nKind=comparison\n[Tab {tab} Before]\nPaths={old};\n[Tab {tab} After]\nPaths={new};\n"
    workspace = desktop.folder / "tabs.deltagrind"
    workspace.write_text(text)
    app = App(desktop, desktop.folder / "home", size=(1280, 720))
    time.sleep(1)
    opened = settled = read_clocks(app)
    subprocess.run([PROGRAM, workspace], env=app.env, check=True)
    while (now := read_clocks(app)).wall < settled.wall + 1:
        settled = now if now.processor > settled.processor + 0.02 else settled
        time.sleep(0.05)
    report(f"{N_TABS} tabs, in {app.resident_megabytes():.0f} MB", [settled.since(opened)], 3000)
    start, used = read_clocks(app), resource.getrusage(resource.RUSAGE_CHILDREN)
    app.quit()
    total = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(used[:2])
    report("Quitting with them", [Span(time.monotonic(), total).since(start)], 500)


def main() -> None:
    with Desktop(spoils_freed_memory=False) as desktop:
        given = [Path(argument) for argument in sys.argv[1:]]
        paths = given or [write_profile(desktop.folder / f"run{seed}", seed) for seed in (1, 2)]
        app = time_loading(desktop, paths)
        try:
            if not given:
                time_table(app)
                time_cancel(app, paths)
                time_history(app)
        finally:
            app.quit()
        if not given:
            time_many_tabs(desktop)


if __name__ == "__main__":
    main()
