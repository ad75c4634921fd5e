"""Times `deltagrind-cli parts` on 100 MB in each format, against md5sum.

    formats.py PROGRAM
"""

import json
import marshal
import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
import stack_formats as formats  # noqa: E402

SIZE = 100_000_000
N_FUNCTIONS = 5000
N_STACKS = 20000


def make_stacks():
    """Each branches off an earlier one. They are 20 frames deep on average, and in no order."""
    chance = random.Random(0)
    frames = [(f"module_task_{i}x", chance.randint(1, 900)) for i in range(N_FUNCTIONS)]
    stacks = [tuple(frames[:12])]
    while len(stacks) < N_STACKS:
        other = chance.choice(stacks)
        stacks.append(other[: max(len(other) - chance.randint(0, 4), 1)] + tuple(chance.choices(frames, k=chance.randint(1, 5))))
    return [(stack, chance.randint(900, 1100)) for stack in stacks]


def make_massif(stacks):
    tree = formats.snapshot(1, stacks[:500])
    return formats.MASSIF_HEADER + tree * (SIZE // len(tree)) + formats.snapshot(2, stacks[:500], "peak")


def make_pstats():
    """A file grows only with the functions and their calls."""
    chance = random.Random(0)
    keys = [(f"/srv/app/package_{i // 40}/module.py", i % 40 * 20, f"task_{i}") for i in range(SIZE // 290)]
    return marshal.dumps({
        key: (9, 9, chance.random(), chance.random(),
              {caller: (3, 3, chance.random(), chance.random()) for caller in chance.choices(keys, k=6)})
        for key in keys
    })


def make(kind, stacks):
    if kind in ("massif", "pstats"):
        return make_massif(stacks) if kind == "massif" else make_pstats()
    write = formats.WRITERS[kind]
    once = write(stacks)
    if kind == "pprof":
        # Two messages in a row are one, so the samples can follow again without their tables.
        numbers = formats.Numbers({None: 0})
        samples = b"".join(formats.pprof_sample(numbers, stack, cost) for stack, cost in stacks)
        return once + samples * ((SIZE - len(once)) // len(samples))
    repeats = 1 + round((SIZE - len(once)) / (len(write(stacks * 2)) - len(once)))
    if kind == "v8":
        whole = json.loads(once)
        return formats.dump(whole | {key: whole[key] * repeats for key in ("samples", "timeDeltas")})
    return write(stacks * repeats)


def measure(*command):
    """The least processor time of three runs, and the most memory in bytes."""
    runs = [subprocess.run(["/usr/bin/time", "-f", "%U %S %M", *command], capture_output=True, check=True) for _ in range(3)]
    figures = [list(map(float, run.stderr.split()[-3:])) for run in runs]
    return min(user + system for user, system, _ in figures), max(memory for *_, memory in figures) * 1024


def main():
    stacks = make_stacks()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "profile")
        for kind in formats.WRITERS:
            size = path.write_bytes(make(kind, stacks))
            seconds, memory = measure(sys.argv[1], "parts", path)
            print(
                f"{kind}: {size / 1e6:.0f} MB in {seconds:.2f} s, {seconds / measure('md5sum', path)[0]:.1f} times "
                f"md5sum's; {memory / 1e6:.0f} MB, {memory / size:.1f} times the file", flush=True
            )


if __name__ == "__main__":
    main()
