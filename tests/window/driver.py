"""Runs Deltagrind on a private desktop and works it as a user would.

As a program it takes a screenshot:

    /usr/bin/python3 tests/window/driver.py OUT.png [OPTION...] [STEP...] -- [FILE...]

An OPTION is --dark, --size WxH or --text-scale FACTOR.
A STEP is wait:NAME, click:NAME, key:KEYS, type:TEXT, action:NAME[:TEXT], sleep:SECONDS, dump,
or shot:FILE for a further screenshot.
"""

import argparse
import contextlib
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gi.repository import GLib

from accessible import Node, matches, read_children
from desktop import TIMEOUT, Desktop, stop, wait_until

APP_ID = "app.deltagrind.Deltagrind"
APP_PATH = "/" + APP_ID.replace(".", "/")
SOURCE_ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("DELTAGRIND", str(SOURCE_ROOT / "build/src/app/deltagrind"))
COMPLAINT = re.compile(r"WARNING|CRITICAL|ERROR|Sanitizer|runtime error")
# On a busy machine, GTK 4.8 says this of the path bar in its own file chooser.
CHOOSER_COMPLAINT = re.compile(r".*Trying to snapshot GtkButton \S+ without a current allocation")
GTK_SETTINGS = """[Settings]
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-font-name=Cantarell 11
"""


class App(Node):
    """The running program. As a node, it holds all of its windows and dialogs."""

    def __init__(self, desktop, home, args=(), env=None, dark=False, size=None, cwd=None,
                 stdin=subprocess.DEVNULL):
        self.home = Path(home)
        self.has_chosen = False
        settings = self.home / ".config/gtk-4.0/settings.ini"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(GTK_SETTINGS)
        self.env = desktop.env | {"HOME": str(home)} | (env or {})
        if dark:
            self.env["ADW_DEBUG_COLOR_SCHEME"] = "prefer-dark"
        self.log = tempfile.TemporaryFile("a+", errors="replace")
        self.process = subprocess.Popen(
            [PROGRAM, *args], env=self.env, cwd=cwd, stdin=stdin, stderr=self.log
        )
        super().__init__(desktop, None)
        try:
            self.bus_name = wait_until(self._find_on_bus, "the program to start")
            wait_until(lambda: self.windows() and self._has_keyboard(), "the window")
            if size:
                self.resize(*size)
        except BaseException:
            stop(self.process)
            raise

    def _find_on_bus(self):
        assert self.process.poll() is None, f"the program ended early:\n{self.stderr()}"
        for name, _ in Node(self.desktop, "org.a11y.atspi.Registry").call("Accessible.GetChildren"):
            if self.desktop.ask_bus("GetConnectionUnixProcessID", name) == self.process.pid:
                return name
        return None

    def _has_keyboard(self):
        active = self.desktop.xdotool("getactivewindow", "getwindowpid", check=False)
        return active == str(self.process.pid)

    def stderr(self):
        self.log.seek(0)
        return self.log.read()

    def resident_megabytes(self):
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def levels(self):
        assert self.process.poll() is None, f"the program has ended:\n{self.stderr()}"
        return super().levels()

    def windows(self):
        return read_children([self])

    def dialog(self, title):
        """Waits for the window of this title, and for it to have the keyboard."""
        found = wait_until(
            lambda: [window for window in self.windows() if matches(title, window.name)],
            lambda: f"a window {title!r} among {self.windows()}",
        )
        self.focus(found[0])
        return found[0]

    def wait_closed(self, dialog):
        wait_until(lambda: all(w.path != dialog.path for w in self.windows()), f"{dialog} to close")

    def focus(self, window):
        def is_focused():
            x_window = window.x_window()
            self.desktop.xdotool("windowactivate", x_window, check=False)
            return self.desktop.xdotool("getactivewindow", check=False) == x_window

        wait_until(is_focused, f"{window} to get the keyboard")

    def resize(self, width, height):
        """Sets the main window's outer size, and moves it to the corner of the screen."""
        x_window = self.windows()[0].x_window()
        self.desktop.xdotool("windowmove", x_window, 0, 0, "windowsize", x_window, width, height)
        wait_until(lambda: 0 <= width - self.windows()[0].box[2] < 20, f"a width of {width}")

    def key(self, *keys):
        """Presses keys such as "ctrl+w" or "Return"."""
        self.desktop.xdotool("key", *keys)

    def type(self, text):
        self.desktop.xdotool("type", "--delay", 1, "--", text)

    def _actions(self, name, member, signature, *args):
        scope, _, action = name.partition(".")
        path = {"app": APP_PATH, "win": f"{APP_PATH}/window/1"}[scope]
        method = f"org.gtk.Actions.{member}"
        return self.desktop.call(APP_ID, path, method, signature, action, *args)

    def is_enabled(self, name):
        return self._actions(name, "Describe", "(s)")[0][0]

    def action(self, name, target=None):
        """Activates "win.NAME" or "app.NAME" once it is enabled. `target` is a string."""
        wait_until(lambda: self.is_enabled(name), f"{name} to be enabled")
        targets = [] if target is None else [GLib.Variant("s", target)]
        self._actions(name, "Activate", "(sava{sv})", targets, {})

    def choose(self, path, title=re.compile("")):
        """Answers the file chooser that is opening with a file or folder to open, or to save."""

        def find_chooser():
            dialogs = [w for w in self.windows()[1:] if matches(title, w.name)]
            return next((w for w in dialogs if w.find(re.compile("^(Open|Save)$"))), None)

        chooser = wait_until(find_chooser, lambda: f"a file chooser among {self.windows()}")
        self.has_chosen = True
        self.focus(chooser)
        accept = chooser.wait(re.compile("^(Open|Save)$"), "button")
        if "Open" in accept.name:
            self.key("ctrl+l")
        entry = wait_until(lambda: chooser.find(role="text"), "the chooser's entry")
        entry.set_text(str(path))

        def is_answered():
            # The chooser checks the path in the background, and ignores the button until then.
            if [w.path for w in self.windows()][-1] != chooser.path:
                return True
            with contextlib.suppress(GLib.Error):
                accept.call("Action.DoAction", "(i)", 0)
            return False

        wait_until(is_answered, f"the chooser to take {path}")

    def drop(self, paths, onto=None, x=0.5, y=0.5):
        """Drags files from another program to a point of the node `onto`, or of the window."""
        xdotool = self.desktop.xdotool
        end = (onto or self.windows()[0]).point(x, y)
        start = (self.desktop.size[0] - 40, self.desktop.size[1] - 40)
        with drag_source(self.desktop, paths) as has_said:

            def jiggle_until(word, point, reach):
                offsets = itertools.cycle(range(reach, 0, -max(reach // 4, 1)))

                def step():
                    xdotool("mousemove", point[0] - next(offsets), point[1])
                    return has_said(word)

                wait_until(step, f"the drag to be {word}")

            xdotool("mousemove", *start, "mousedown", 1)
            try:
                jiggle_until("began", start, 32)
                jiggle_until("accepted", end, 4)
            finally:
                xdotool("mouseup", 1)
            wait_until(lambda: has_said("ended"), "the drop to end")
        self.focus(self.windows()[-1])

    def clipboard(self, mime_type="UTF8_STRING"):
        """The clipboard's bytes, or none if it does not have this type."""
        command = ["xclip", "-out", "-selection", "clipboard", "-target", mime_type]
        return subprocess.run(command, env=self.env, capture_output=True, timeout=TIMEOUT).stdout

    def screenshot(self, node=None):
        """A PIL image of a node, or of the main window with whatever is over it."""
        from PIL import ImageGrab

        node = node or self.windows()[0]
        box = (*node.point(0, 0), *node.point(1, 1))
        return ImageGrab.grab(box, xdisplay=self.env["DISPLAY"])

    def quit(self):
        """Ends the program, and fails if it crashed or if GTK or GLib complained at any time."""
        if self.process.poll() is None:
            self.process.terminate()
        try:
            status = self.process.wait(TIMEOUT)
        finally:
            self.process.kill()
        assert status == 0, f"exit status {status}:\n{self.stderr()}"
        said = CHOOSER_COMPLAINT.sub("", self.stderr()) if self.has_chosen else self.stderr()
        assert not COMPLAINT.search(said), said


@contextlib.contextmanager
def drag_source(desktop, paths):
    """Shows the drag source in the screen's far corner, and gives a test for what it has said."""
    with tempfile.TemporaryFile("a+") as log:
        command = [sys.executable, Path(__file__).with_name("drag_source.py"), *paths]
        process = subprocess.Popen(command, env=desktop.env | {"GTK_A11Y": "none"}, stdout=log)

        def has_said(word):
            log.seek(0)
            return word in log.read()

        try:
            # A search fails when any window goes away during it.
            search = ("search", "--onlyvisible", "--name", "^Drag source$")
            window = wait_until(lambda: desktop.xdotool(*search, check=False), "the drag source")
            corner = (desktop.size[0] - 90, desktop.size[1] - 90)
            desktop.xdotool("windowmove", "--sync", window, *corner)
            desktop.xdotool("windowactivate", "--sync", window)
            yield has_said
        finally:
            stop(process)


def save_screenshot(app, path):
    # Nothing tells when a frame has reached the screen.
    time.sleep(1)
    app.screenshot().save(path)


def take_step(app, step):
    verb, _, argument = step.partition(":")
    {
        "wait": lambda: app.wait(re.compile(argument)),
        "click": lambda: app.wait(argument).click(),
        "key": lambda: app.key(*argument.split()),
        "type": lambda: app.type(argument),
        "action": lambda: app.action(*argument.split(":", 1)),
        "sleep": lambda: time.sleep(float(argument)),
        "shot": lambda: save_screenshot(app, argument),
        "dump": lambda: print(app.dump()),
    }[verb]()


def main():
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("output")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--text-scale", type=float, default=1)
    parser.add_argument("steps", nargs="*")
    options = parser.parse_intermixed_args(sys.argv[1:split])
    size = tuple(map(int, options.size.split("x")))
    with Desktop(size=(max(size[0], 1600), max(size[1], 1000))) as desktop:
        desktop.set_text_scale(options.text_scale)
        home = desktop.folder / "home"
        app = App(desktop, home, sys.argv[split + 1 :], dark=options.dark, size=size)
        try:
            for step in options.steps:
                take_step(app, step)
            save_screenshot(app, options.output)
        finally:
            app.quit()


if __name__ == "__main__":
    main()
