"""Times `deltagrind-cli diff` on perf script text of up to a million samples a side, against md5sum.

    sampled.py PROGRAM
"""

import random
import sys
import tempfile
from pathlib import Path

from formats import report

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
            report(f"{n_samples:,} samples a side", [sys.argv[1], "diff"], paths)


if __name__ == "__main__":
    main()
