"""Times `deltagrind-cli diff` on perf script text of up to a million samples a side.

    sampled.py PROGRAM
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

N_FUNCTIONS = 5000
N_STACKS = 50000


def write_recording(path, n_samples, seed):
    """Stacks are 2 to 10 frames deep, and their weights fall off as 1/rank."""
    shape = random.Random(0)
    frames = [f"\t{i:16x} module_task_{i}x+0x10 (/usr/bin/app)\n" for i in range(N_FUNCTIONS)]
    stacks = ["".join(shape.choices(frames, k=shape.randint(2, 10))) for _ in range(N_STACKS)]
    weights = [1 / (rank + 1) for rank in range(N_STACKS)]
    with open(path, "w") as file:
        for stack in random.Random(seed).choices(stacks, weights, k=n_samples):
            file.write(f"app 12 345.678901: 250000 cpu-clock:\n{stack}\n")


def main():
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "before"), Path(folder, "after")]
        for n_samples in (100_000, 1_000_000):
            for seed, path in enumerate(paths, 1):
                write_recording(path, n_samples, seed)
            start = time.monotonic()
            process = subprocess.Popen([sys.argv[1], "diff", *paths], stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            assert process.returncode == 0
            print(
                f"{n_samples:,} samples ({paths[0].stat().st_size / 1e6:.0f} MB) a side: "
                f"{time.monotonic() - start:.2f} s, {usage.ru_utime + usage.ru_stime:.2f} s of "
                f"processor time, {usage.ru_maxrss / 1024:.0f} MB"
            )


if __name__ == "__main__":
    main()
