"""Times `deltagrind-cli history` on 100 and 1,000 profiles of 200 KB.

    history.py PROGRAM [PROFILE...]

The profiles are generated, unless some are given, which are then copied in turn.
"""

import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

N_FUNCTIONS = 700
N_REPEATS = 3


def generate(release):
    """Each release changes all costs, renames one function in fifty and drops one in a hundred."""
    shape, noise = random.Random(1), random.Random(release)
    names = [f"module{i % 20}_task_{i}" for i in range(N_FUNCTIONS)]
    names = [name + "_new" * (noise.random() < 0.02) for name in names]
    lines = ["# callgrind format", "events: Ir", "ob=app"]
    inclusive = {}
    for i in reversed(range(N_FUNCTIONS)):
        costs = [shape.randrange(100000) + noise.randrange(100) for _ in range(24)]
        if noise.random() < 0.01:
            continue
        lines += [f"fl=src/module{i % 20}.c", f"fn={names[i]}", "10 1"]
        lines += [f"+1 {cost}" for cost in costs]
        callees = [j for j in range(3 * i + 1, 3 * i + 4) if j in inclusive]
        for j in callees:
            lines += [f"cfi=src/module{j % 20}.c", f"cfn={names[j]}", f"calls={j} 10"]
            lines += [f"+1 {inclusive[j]}"]
        inclusive[i] = 1 + sum(costs) + sum(inclusive[j] for j in callees)
    return "\n".join([*lines, ""]).encode()


def measure(program, folder):
    """Seconds, seconds of processor time, and peak megabytes."""
    start = time.monotonic()
    process = subprocess.Popen([program, "history", folder], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(program, *samples):
    texts = [Path(path).read_bytes() for path in samples] or [generate(i) for i in range(20)]
    print(f"profiles of {statistics.mean(map(len, texts)) / 1000:.0f} KB, median of {N_REPEATS}")
    with tempfile.TemporaryDirectory() as folder:
        for count in (100, 1000):
            for index, text in zip(range(count), itertools.cycle(texts)):
                Path(folder, f"run{index}.callgrind").write_bytes(text)
            runs = [measure(program, folder) for _ in range(N_REPEATS)]
            seconds, busy, megabytes = map(statistics.median, zip(*runs))
            print(f"{count:5} profiles: {seconds:.2f} s, {busy:.2f} s of CPU, {megabytes:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
