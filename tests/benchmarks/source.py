"""Times `deltagrind-cli annotate` on generated files, up to the limit on their number of lines.

    source.py PROGRAM

One line in ten has a cost. "edited" changes or inserts one line in a hundred; "unrelated" has two
random texts of few distinct lines, which gives a diff nothing to hold on to.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

N_REPEATS = 3


def generate(kind, n_lines, side):
    chance = random.Random(side)
    if kind == "unrelated":
        return [f"  step ({chance.randrange(5)});" for _ in range(n_lines)]
    lines = [f"  total += weigh (items[{i}], scale);" for i in range(n_lines)]
    for i in range(0, n_lines, 100) if side == "after" else ():
        lines[i] = chance.choice([lines[i].replace("scale", "2"), f"  check ();\n{lines[i]}"])
    return "\n".join(lines).split("\n")


def write_side(folder, side, lines):
    (folder / side).mkdir(exist_ok=True)
    (folder / side / "big.c").write_text("\n".join(lines))
    costs = "".join(f"{number} {number % 97}\n" for number in range(1, len(lines), 10))
    (folder / f"{side}.out").write_text(f"events: Ir\nfl=big.c\nfn=f\n{costs}")
    return folder / f"{side}.out"


def measure(command):
    """Seconds of processor time."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0
    return usage.ru_utime + usage.ru_stime


def main(program):
    with tempfile.TemporaryDirectory() as name:
        for kind in ("edited", "unrelated"):
            for n_lines in (5000, 50000, 390000):
                sides = ("before", "after")
                runs = [write_side(Path(name), s, generate(kind, n_lines, s)) for s in sides]
                command = [program, "annotate", "--format=json", "f", *runs]
                seconds = statistics.median(measure(command) for _ in range(N_REPEATS))
                print(f"{kind:9} {n_lines:7} lines: {seconds:.2f} s of CPU")


if __name__ == "__main__":
    main(*sys.argv[1:])
