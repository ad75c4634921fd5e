"""Times each format of `deltagrind-cli diff`, and reopening, on 50,000 and 500,000 functions.

    export.py PROGRAM
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

N_REPEATS = 3
FORMATS = ("text", "markdown", "json", "csv", "cachegrind", "folded", "callgrind")


def generate(path, n_functions):
    """A tree of calls, ten wide, in which nearly every cost depends on the file's name."""
    noise = random.Random(path.name)
    inclusive = [0] * n_functions
    with path.open("w") as file:
        file.write("events: Ir\nfl=app.c\n")
        for i in reversed(range(n_functions)):
            inclusive[i] = noise.randrange(1000, 1100)
            file.write(f"fn=task_{i}_run\n1 {inclusive[i]}\n")
            for j in range(10 * i + 1, min(10 * i + 11, n_functions)):
                file.write(f"cfn=task_{j}_run\ncalls=1 1\n2 {inclusive[j]}\n")
                inclusive[i] += inclusive[j]


def elapsed_seconds(*command):
    def run():
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start

    return statistics.median(run() for _ in range(N_REPEATS))


def main(program):
    print(f"seconds elapsed for the whole command, median of {N_REPEATS}")
    with tempfile.TemporaryDirectory() as folder:
        before, after, output = (Path(folder, name) for name in ("before", "after", "output"))
        for n_functions in (50_000, 500_000):
            generate(before, n_functions)
            generate(after, n_functions)
            for name in FORMATS:
                seconds = elapsed_seconds(program, "diff", before, after, f"--format={name}", "-o", output)
                print(f"{n_functions:9,} {name:10} {seconds:6.2f} s {output.stat().st_size / 1e6:7.1f} MB", flush=True)
            print(f"{n_functions:9,} {'reopening':10} {elapsed_seconds(program, 'diff', output):6.2f} s")


if __name__ == "__main__":
    main(sys.argv[1])
