"""Reads what a window shows, as a screen reader does, over AT-SPI.

It speaks D-Bus itself: a whole level of the tree is asked for at once, and nothing is cached.
"""

import contextlib
import re
import time

from gi.repository import Gio, GLib

from desktop import TIMEOUT, wait_until

ROOT = "/org/a11y/atspi/accessible/root"
ATSPI = "org.a11y.atspi"
PROPERTIES = "org.freedesktop.DBus.Properties"
WINDOW_COORDINATES = 1
LABELLED_BY = 2
STATES = {
    "active": 1,
    "busy": 3,
    "checked": 4,
    "editable": 7,
    "expanded": 10,
    "focusable": 11,
    "focused": 12,
    "pressed": 20,
    "selected": 23,
    "sensitive": 24,
}
# GTK 4.8 gives a widget that has no name that of its type.
TYPE_NAME = re.compile(r"(Gtk|Adw|Dg)[A-Z]\w+")


def matches(pattern, text):
    """A string must be equal, and a compiled expression must be found."""
    return pattern == text if isinstance(pattern, str) else bool(pattern.search(text))


def spoken_name(name):
    """GTK 4.8 names a button after both its label property and its label: "_Open Open"."""
    label = name[len(name) // 2 + 1 :]
    if label and name.replace("_", "", len(name) - 2 * len(label) - 1) == f"{label} {label}":
        return label
    return "" if TYPE_NAME.fullmatch(name) else name


def ask_all(nodes, method, arguments=None):
    """Calls `method` on every node at once. A node that has gone answers None."""
    answers = {}

    def on_answer(bus, result, index):
        try:
            answers[index] = bus.call_finish(result).get_child_value(0)
        except GLib.Error:
            answers[index] = None

    interface, member = method.rsplit(".", 1)
    for index, node in enumerate(nodes):
        node.desktop.bus.call(
            *(node.bus_name, node.path, interface, member, arguments, None),
            *(Gio.DBusCallFlags.NO_AUTO_START, int(TIMEOUT * 1000), None, on_answer, index),
        )
    while len(answers) < len(nodes):
        GLib.MainContext.default().iteration(True)
    return [answers[index] for index in range(len(nodes))]


def read_children(parents):
    """Fills in the children that take up room, and returns all of them."""
    found = []
    for parent, answer in zip(parents, ask_all(parents, f"{ATSPI}.Accessible.GetChildren")):
        parent.children = []
        paths = [path for _, path in answer.unpack()] if answer is not None else []
        found += [Node(parent.desktop, parent.bus_name, path, parent) for path in paths]

    coordinates = GLib.Variant("(u)", (WINDOW_COORDINATES,))
    for node, box in zip(found, ask_all(found, f"{ATSPI}.Component.GetExtents", coordinates)):
        node.box = box.unpack() if box is not None else (0, 0, 0, 0)
    shown = [node for node in found if node.box[2] > 0 and node.box[3] > 0]

    interface = GLib.Variant("(s)", (f"{ATSPI}.Accessible",))
    for node, values in zip(shown, ask_all(shown, f"{PROPERTIES}.GetAll", interface)):
        if values is not None:
            node.name = spoken_name(values.lookup_value("Name").get_string())
            node.description = values.lookup_value("Description").get_string()
            node.is_leaf = values.lookup_value("ChildCount").get_int32() == 0
            node.parent.children.append(node)
    return shown


class Node:
    """A widget. Its name, description and box (x, y, width, height) are as they were when found.

    Searches read the tree below it anew, so one from a small node is quicker than from the window.
    GTK 4.8 keeps listing the page of a stack that was shown earlier.
    """

    def __init__(self, desktop, bus_name, path=ROOT, parent=None):
        self.desktop, self.bus_name, self.path, self.parent = desktop, bus_name, path, parent
        self.name = self.description = ""
        self.box = (0, 0, 0, 0)
        self.children = []
        self.is_leaf = False

    def __repr__(self):
        return f"<{self.name!r} {self.description!r} at {self.box}>"

    def call(self, method, signature="()", *args):
        results = self.desktop.call(self.bus_name, self.path, f"{ATSPI}.{method}", signature, *args)
        return results[0] if results else None

    @property
    def role(self):
        return self.call("Accessible.GetRoleName")

    @property
    def text(self):
        """The contents of an entry, a label or a text view, now."""
        return self.call("Text.GetText", "(ii)", 0, -1)

    @property
    def window(self):
        return self if self.parent.parent is None else self.parent.window

    def has_state(self, state):
        return bool(self.call("Accessible.GetState")[0] >> STATES[state] & 1)

    def levels(self):
        level = [self]
        while level := read_children([node for node in level if not node.is_leaf]):
            yield level

    def descendants(self):
        """All that is shown below, in reading order."""
        for _ in self.levels():
            pass
        return list(self._flatten())[1:]

    def _flatten(self):
        yield self
        for child in self.children:
            yield from child._flatten()

    def texts(self):
        """The names of the innermost named widgets, in reading order: what the labels say."""
        named = [node for node in self.descendants() if node.name]
        return [node.name for node in named if not node._repeats_inner_names()]

    def _repeats_inner_names(self):
        """Later GTKs name a row or a cell after all the labels in it."""
        inner = [node for node in list(self._flatten())[1:] if node.name]
        innermost = [node.name for node in inner if not any(m.name for m in list(node._flatten())[1:])]
        return self.name in [" ".join(innermost), *(node.name for node in inner)]

    def dump(self):
        return "\n".join(repr(node) for node in self.descendants() if node.name or node.description)

    def _is(self, name, role):
        named = name is None or matches(name, self.name) or matches(name, self.description)
        return named and (role is None or role in self.role)

    def find_all(self, name=None, role=None):
        """`name` is a string or a compiled expression, for the name or else the tooltip.

        `role` is a part of the role's name, such as "button" or "label".
        """
        return [node for node in self.descendants() if node._is(name, role)]

    def find(self, name=None, role=None):
        """The outermost match, or None."""
        try:
            return next((n for level in self.levels() for n in level if n._is(name, role)), None)
        except GLib.Error:
            return None

    def wait(self, name=None, role=None):
        return wait_until(
            lambda: self.find(name, role), lambda: f"{name!r} ({role}) among:\n{self.dump()}"
        )

    def choose_menu_item(self, text):
        """Later GTKs give a menu item no name, only a relation to its label."""

        def says_text(item):
            relations = dict(item.call("Accessible.GetRelationSet"))
            labels = [Node(self.desktop, *target) for target in relations.get(LABELLED_BY, [])]
            return item.name == text or (not item.name and any(label.text == text for label in labels))

        def look():
            with contextlib.suppress(GLib.Error):
                return next(filter(says_text, self.find_all(role="menu item")), None)

        wait_until(look, lambda: f"the menu item {text!r} among:\n{self.dump()}").press()

    def wait_gone(self, name=None, role=None):
        wait_until(lambda: not self.find(name, role), f"{name!r} ({role}) to go")

    def press(self):
        """Works a button as a screen reader does, wherever it is on the screen."""
        wait_until(lambda: self.has_state("sensitive"), f"{self} to become sensitive")
        assert self.call("Action.DoAction", "(i)", 0), f"{self} cannot be pressed"

    def set_text(self, text):
        assert self.call("EditableText.SetTextContents", "(s)", text), f"{self} takes no text"

    def set_value(self, number):
        arguments = (f"{ATSPI}.Value", "CurrentValue", GLib.Variant("d", number))
        self.desktop.call(self.bus_name, self.path, f"{PROPERTIES}.Set", "(ssv)", *arguments)

    def x_window(self):
        """The X id of the window around it."""
        title = "^" + re.sub(r"([][\\.*+?(){}|^$])", r"\\\1", self.window.name) + "$"
        pid = self.desktop.ask_bus("GetConnectionUnixProcessID", self.bus_name)
        search = ("search", "--all", "--onlyvisible", "--pid", pid)

        def look():
            # The title may have changed since; then the application's newest window is meant.
            found = self.desktop.xdotool(*search, "--name", title, check=False)
            return (found or self.desktop.xdotool(*search, check=False)).split()

        return wait_until(look, f"the window of {self}")[-1]

    def point(self, x=0.5, y=0.5):
        """The screen position at these fractions of its width and height."""
        left, top, width, height = self.call("Component.GetExtents", "(u)", WINDOW_COORDINATES)
        frame = self.window.call("Component.GetExtents", "(u)", WINDOW_COORDINATES)
        lines = self.desktop.xdotool("getwindowgeometry", "--shell", self.x_window()).split()
        outer = {key: int(value) for key, value in (line.split("=") for line in lines)}
        # Later GTKs put the window at minus its border, and add that to all that is in it too.
        shift = frame[0] * (1 if self.window is self else 2)
        border = (outer["WIDTH"] - frame[2]) // 2 - shift
        return (
            outer["X"] + border + left + int(width * x),
            outer["Y"] + border + top + int(height * y),
        )

    def hover(self, x=0.5, y=0.5):
        self.desktop.xdotool("mousemove", *self.point(x, y))

    def click(self, x=0.5, y=0.5, button=1, count=1, pause_ms=20):
        """Clicks with the real pointer."""
        if count > 1:
            # Or an earlier click on the same spot would count as the first of these.
            time.sleep(0.5)
        clicks = ("click", "--repeat", count, "--delay", pause_ms, button)
        self.desktop.xdotool("mousemove", *self.point(x, y), *clicks)
