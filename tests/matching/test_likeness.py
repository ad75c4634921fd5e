"""Each term of the likeness decides one case. In each, X could be A or B but for that term."""

import json
import os
import subprocess

import pytest

X, A, B = "0x0000000000001000", "0x0000000000002100", "0x0000000000003200"


def at(address):
    return f"0x{address:016x}"


def callers(prefix, n, cost, calls):
    """Functions that only one side has."""
    return {f"{prefix}{chr(97 + i)}": (cost, calls) for i in range(n)}


def case(before=(), after=(), x=X, a=A, b=B, count=5):
    """A side is {function: (self cost, {callee: count})}. main calls the three candidates."""
    return (
        {"main": (1, {x: count}), x: (100, {})} | dict(before),
        {"main": (1, {a: count, b: count}), a: (110, {}), b: (110, {})} | dict(after),
        x,
        a,
    )


def closure(template, number):
    return template.format(f"run()::{{lambda()#{number}}}")


CASES = {
    "neighbours": case({"p": (1, {X: 2})}, {"p": (1, {A: 2}), "new": (9000, {B: 2})}),
    "self cost": case(after={B: (200, {})}),
    "call count": case({"old": (1, {X: 20})}, {"new": (9000, {A: 20, B: 60})}),
    "degree": case(callers("old", 12, 1, {X: 1}), callers("new", 12, 9000, {A: 1}) | {"one": (9000, {B: 12})}),
    "inclusive cost": case(
        {X: (100, {"old": 1}), "old": (4000, {})},
        {A: (110, {"big": 7}), B: (110, {"small": 7}), "big": (4500, {}), "small": (1, {})},
    ),
    "leaf or not": case(
        {X: (100, {"old": 1}), "old": (0, {})},
        {A: (110, dict.fromkeys(["p", "q", "r"], 7)), "p": (1, {}), "q": (1, {}), "r": (1, {})},
    ),
    "adjacent": case(
        {"p": (1, {"f:10": 3}), "f:10": (30, {})},
        {"p": (1, {"f:11": 3}), "f:11": (30, {})},
        *("f:20", "f:21", "f:31"),
    ),
    "calls in order": case(
        {"p": (1, {at(0x800): 3}), at(0x800): (9001, {})},
        {"p": (1, {at(0x900): 3}), at(0x900): (9001, {})}
        | {at(address): (7, {}) for address in (0x2000, 0x2200, 0x2300, 0x2400, 0x2500)},
        count=21,
    ),
    "size": case({at(0x1040): (3, {})}, {at(0x2140): (7000, {}), at(0x3280): (8000, {})}),
    "same name but for a number": case(after={"f:21": (7000, {})}, x="f:10", a="f:11"),
    "same name but for parameters": case(after={"f(char)": (7000, {})}, x="f(int)", a="f(long)"),
    "closure": case(
        {closure("{}::operator()()", 1): (5, {})},
        {closure("{}::operator()()", 2): (5, {})},
        *(closure("sort<{}>()", number) for number in (1, 2, 3)),
    ),
    "object": case({"lib.so g": (1, {})}, {"lib.so g": (1, {})}, b=f"lib.so {B}"),
}


def write(path, functions):
    def inclusive(name):
        cost, calls = functions[name]
        return cost + sum(map(inclusive, calls))

    def place(name):
        return name.split(" ") if name.startswith("lib.so ") else ("app", name)

    lines = ["events: Ir", "fl=a.c"]
    for name, (cost, calls) in functions.items():
        lines += ["ob={}\nfn={}".format(*place(name)), f"1 {cost}"]
        for callee, count in calls.items():
            lines += ["cob={}\ncfn={}".format(*place(callee)), f"calls={count} 1", f"1 {inclusive(callee)}"]
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.mark.parametrize("term", CASES)
def test_the_term_decides(tmp_path, term):
    before, after, function, partner = CASES[term]
    files = write(tmp_path / "before", before), write(tmp_path / "after", after)
    report = json.loads(subprocess.check_output([os.environ["DELTAGRIND_CLI"], "diff", "--format=json", *files]))
    paired = [row for row in report["functions"] if row["before"] and row["after"]]
    partners = {row["before"]["symbols"][0]["name"]: row["after"]["symbols"][0]["name"] for row in paired}
    assert partners.get(function) == partner
