"""Times `deltagrind-cli diff` on inputs that are hard to match, and on ten times as much.

    growth.py PROGRAM [SHAPE...]
"""

import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path


def write_tree(path, names, width, cost_of):
    """Function 0 is main, and each function calls the next `width` that have no caller yet."""
    inclusive = [0] * len(names)
    with path.open("w") as file:
        file.write("events: Ir\nob=app\n")
        for i in reversed(range(len(names))):
            inclusive[i] = cost_of(i)
            file.write(f"fn={names[i] if i > 0 else 'main'}\n1 {inclusive[i]}\n")
            for j in range(width * i + 1, min(width * (i + 1) + 1, len(names))):
                file.write(f"cfn={names[j]}\ncalls=1 1\n2 {inclusive[j]}\n")
                inclusive[i] += inclusive[j]
    return path


def shifted(folder, size, side):
    """main's nameless callees, whose addresses moved and whose costs differ a little."""
    costs = random.Random(1)
    names = [f"0x{0x1000 + 48 * i + 16 * side:016x}" for i in range(size)]
    return [write_tree(folder / f"{side}", names, size, lambda i: costs.randrange(1000, 100000) + 3 * side)]


def alike(folder, size, side):
    """The same, with costs that tell the callees hardly apart."""
    noise = random.Random(side)
    names = [f"0x{0x1000 + 48 * i + 16 * side:016x}" for i in range(size)]
    return [write_tree(folder / f"{side}", names, size, lambda i: noise.randrange(1000, 1100))]


def renamed(folder, size, side):
    """A tree, ten wide, in which every function has another name."""
    costs = random.Random(1)
    names = [f"{('old', 'fresh')[side]}_{i}_task" for i in range(size)]
    return [write_tree(folder / f"{side}", names, 10, lambda i: costs.randrange(1000, 100000) + side)]


def runs(folder, size, side):
    """Repeated runs, each with 50 shared functions and 50 of its own."""
    noise = random.Random(side)
    return [
        write_tree(
            folder / f"{side}-{run}",
            [f"shared_{i}_task" if i < 50 else f"own_{side}_{run}_{i}_task" for i in range(100)],
            10,
            lambda i: noise.randrange(1000, 1100),
        )
        for run in range(size)
    ]


def processor_seconds(command):
    start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start


def main(program, *wanted):
    print("seconds of processor time, the least of 3")
    for shape, size in ((shifted, 30_000), (alike, 30_000), (renamed, 30_000), (runs, 100)):
        if wanted and shape.__name__ not in wanted:
            continue
        seconds = []
        for n in (size, 10 * size):
            with tempfile.TemporaryDirectory() as folder:
                before, after = (shape(Path(folder), n, side) for side in (0, 1))
                seconds.append(min(processor_seconds([program, "diff", *before, "--vs", *after]) for _ in range(3)))
        small, large = seconds
        print(f"{shape.__name__:8} {size:6,}: {small:5.2f}  {10 * size:7,}: {large:5.2f}  {large / small:4.1f} times", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
