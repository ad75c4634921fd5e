"""Times `deltagrind-cli diff` on two folders of 500 profiles of 200 kB, and takes its peak memory.

    suite.py PROGRAM
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

N_PAIRS = 500
N_FUNCTIONS = 600
N_LINES = 30


def generate(sources, extra):
    """A tree of calls, ten wide, in which one line costs `extra` more."""
    noise = random.Random(1)
    inclusive = [0] * N_FUNCTIONS
    lines = ["events: Ir", f"fl={sources}/app.c"]
    for i in reversed(range(N_FUNCTIONS)):
        costs = [noise.randrange(100, 1000) + extra * ((i, k) == (5, 1)) for k in range(N_LINES)]
        lines += [f"fn=task_{i}_run", *(f"{i * N_LINES + k + 1} {cost}" for k, cost in enumerate(costs))]
        inclusive[i] = sum(costs)
        for j in range(10 * i + 1, min(10 * i + 11, N_FUNCTIONS)):
            lines += [f"cfn=task_{j}_run", "calls=1 1", f"{i * N_LINES + 3} {inclusive[j]}"]
            inclusive[i] += inclusive[j]
    return "\n".join(lines) + "\n"


def write_source(folder, step):
    folder.mkdir()
    with (folder / "app.c").open("w") as file:
        for i in range(N_FUNCTIONS):
            file.write(f"void task_{i}_run (void) {{\n  work ({step if i == 5 else 1});\n")
            file.write("".join(f"  total += {i * k};\n" for k in range(N_LINES - 3)) + "}\n")
    # A source that is newer than its profile is not read.
    os.utime(folder / "app.c", (0, 0))


def measure(title, *command):
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    print(f"{title:28} {time.perf_counter() - start:5.1f} s, {usage.ru_utime + usage.ru_stime:5.1f} s of processor time, "
          f"{usage.ru_maxrss / 1024:3.0f} MiB", flush=True)


def main(program):
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        for side, extra in (("before", 0), ("after", 900_000)):
            text = generate(top / f"{side}-sources", extra)
            (top / side).mkdir()
            for i in range(N_PAIRS):
                (top / side / f"case{i}.callgrind").write_text(text)
        print(f"{N_PAIRS} pairs of {len(text) // 1000} kB, all changed")
        measure("without sources", program, "diff", top / "before", top / "after")
        write_source(top / "before-sources", 1)
        write_source(top / "after-sources", 2)
        measure("with 18,000 lines of source", program, "diff", top / "before", top / "after")


if __name__ == "__main__":
    main(sys.argv[1])
