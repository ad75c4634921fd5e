"""Reads the tables of a comparison tab, and writes small profiles for them."""

import re
import time

from desktop import wait_until


def write_profile(path, functions, events="Ir Dr"):
    """`functions` maps "file:name" to (self cost, {callee: count}). Each has one caller at most.

    The second event is the length of the function's name.
    """
    places = {key.split(":", 1)[1]: key for key in functions}

    def inclusive(name):
        cost, callees = functions[places[name]]
        costs = [(cost, len(name)), *map(inclusive, callees)]
        return tuple(map(sum, zip(*costs)))

    lines = [f"events: {events}", "ob=shop"]
    for key, (cost, callees) in functions.items():
        file, name = key.split(":", 1)
        lines += [f"fl={file}", f"fn={name}", f"1 {cost} {len(name)}"]
        for callee, count in callees.items():
            lines += [f"cfi={places[callee].split(':')[0]}", f"cfn={callee}", f"calls={count} 1"]
            lines.append("1 {} {}".format(*inclusive(callee)))
    path.write_text("\n".join(lines) + "\n")
    return path


class Table:
    """A row's name is "parse (added), Self After: 40, ...", as a screen reader says it."""

    def __init__(self, app, name="Functions"):
        self.node = wait_until(
            lambda: [node for node in app.find_all(name, "list") if node.role == "list"],
            lambda: f"the table {name} among:\n{app.dump()}",
        )[0]

    def rows(self):
        return [row for row in self.node.find_all(role="list item") if row.name]

    def names(self):
        return [row.name.split(", ")[0] for row in self.rows()]

    def expect(self, *names):
        wait_until(lambda: self.names() == list(names), lambda: f"{names}, not {self.names()}")

    def row(self, name, *cells):
        """Waits for the row, and for it to have cells such as "Self Change: +40"."""
        wanted = "".join(f"(?=.*, {re.escape(cell)}(, |$))" for cell in cells)
        return self.node.wait(re.compile(f"^{re.escape(name)}{wanted}, "), "list item")

    def expect_selected(self, name):
        wait_until(lambda: self.row(name).has_state("selected"), f"{name} to be selected")

    def select(self, name):
        """A click is sometimes lost just after the rows have changed."""

        def click():
            self.row(name).click()
            time.sleep(0.5)
            return self.row(name).has_state("selected")

        wait_until(click, f"{name} to be selected")

    def sort(self, heading):
        self.node.wait(heading, "button").click()
