"""Times `deltagrind-cli parts`, which only reads, and `show` on 100 MB in each format, against md5sum.

    formats.py PROGRAM [NAME]...
"""

import json
import marshal
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from large_profiles import write_xdebug

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
import stack_formats as formats  # noqa: E402

SIZE = 100_000_000
N_FUNCTIONS = 2500
N_CALLS = 4
N_STACKS = 20000
DEPTH = 36


def make_stacks(n_stacks, calls_anything=False):
    """Stacks of a made-up program, whose lines call one function each, and now and then another.

    Each branches off a recent one, or now and then off any. docs/performance.md compares their shape
    with that of real recordings.
    """
    chance = random.Random(0)
    lines = [[(f"module_task_{i}x", line + 1) for line in range(N_CALLS)] for i in range(N_FUNCTIONS)]
    callees = {line: chance.choices(lines, k=2) for function in lines for line in function}
    stacks = [(lines[0][0],)]
    while len(stacks) < n_stacks:
        other = chance.choice(stacks if chance.random() < 0.13 else stacks[-3:])
        stack = list(other[: max(len(other) - chance.randint(0, 6), 1)])
        for _ in range(chance.randint(1, 7 if len(stack) < DEPTH else 2)):
            stack.append(chance.choice(chance.choice(lines) if calls_anything else callees[stack[-1]][chance.random() < 0.03]))
        stacks.append(tuple(stack))
    return [(stack, chance.randint(900, 1100)) for stack in stacks]


def make_repeated(write):
    stacks = make_stacks(N_STACKS)
    once = len(write(stacks))
    return write(stacks * (1 + round((SIZE - once) / (len(write(stacks * 2)) - once))))


def make_heap(calls_anything=False):
    """As Go writes it: each stack once, with four figures."""
    types = [(f"{when}_{what}", unit) for when in ("alloc", "inuse") for what, unit in (("objects", "count"), ("space", "bytes"))]
    stacks = [(stack, [cost, 24 * cost, 1, 24]) for stack, cost in make_stacks(SIZE // 80, calls_anything)]
    return formats.pprof(stacks, types, ("space", "bytes", 512 << 10))


def make_pprof():
    """Two messages in a row are one, so the samples can follow again without their tables."""
    stacks = make_stacks(N_STACKS)
    once = formats.pprof(stacks)
    numbers = formats.Numbers({None: 0})
    samples = b"".join(formats.pprof_sample(numbers, stack, cost) for stack, cost in stacks)
    return once + samples * ((SIZE - len(once)) // len(samples))


def make_v8():
    whole = json.loads(once := formats.v8(make_stacks(N_STACKS)))
    lists = {key: whole[key] for key in ("samples", "timeDeltas")}
    repeats = 1 + round((SIZE - len(once)) / len(formats.dump(lists)))
    return formats.dump(whole | {key: numbers * repeats for key, numbers in lists.items()})


def make_dhat(calls_anything=False):
    """As Valgrind writes it: each stack once, with all its figures."""
    frames = formats.Numbers({("[root]", 0): 0, ("malloc", 1): 1})
    points = (
        f'{{"tb":{cost * 24},"tbk":{cost}\n  ,"tl":{cost * 4321}\n  ,"mb":{cost},"mbk":1\n  ,"gb":{cost},"gbk":1\n  ,"eb":0,"ebk":0\n'
        f'  ,"rb":{cost * 70},"wb":{cost * 24}\n  ,"acc":[-24,{cost}]\n'
        f'  ,"fs":[1,{",".join(str(frames[frame]) for frame in reversed(stack))}]\n  }}\n '
        for stack, cost in make_stacks(SIZE // 318, calls_anything)
    )
    text = '{"dhatFileVersion":2\n,"mode":"heap"\n,"pps":\n [' + ",".join(points) + ']\n,"ftbl":\n '
    return text.encode() + formats.dump(list(map(formats.spell, frames))) + b"\n}\n"


def make_massif():
    stacks = make_stacks(N_STACKS)[:500]
    tree = formats.snapshot(1, stacks)
    return formats.MASSIF_HEADER + tree * (SIZE // len(tree)) + formats.snapshot(2, stacks, "peak")


def make_pstats():
    """A file grows only with the functions and their calls."""
    chance = random.Random(0)
    keys = [(f"/srv/app/package_{i // 40}/module.py", i % 40 * 20, f"task_{i}") for i in range(SIZE // 290)]
    return marshal.dumps({
        key: (9, 9, chance.random(), chance.random(),
              {caller: (3, 3, chance.random(), chance.random()) for caller in chance.choices(keys, k=6)})
        for key in keys
    })


def make_xdebug():
    with tempfile.TemporaryDirectory() as folder:
        return write_xdebug(Path(folder, "profile"), SIZE, 1).read_bytes()


MAKERS = {
    "pprof": make_heap,
    "pprof-repeated": make_pprof,
    "v8": lambda: formats.v8(make_stacks(SIZE // 290)),
    "v8-repeated": make_v8,
    "speedscope": lambda: formats.speedscope(make_stacks(SIZE // 162)),
    "speedscope-repeated": lambda: make_repeated(formats.speedscope),
    "evented": lambda: make_repeated(formats.evented),
    "dhat": make_dhat,
    "massif": lambda: formats.massif(make_stacks(SIZE // 2070)),
    "massif-repeated": make_massif,
    "pstats": make_pstats,
    "xdebug": make_xdebug,
    "pprof-tangled": lambda: make_heap(calls_anything=True),
    "dhat-tangled": lambda: make_dhat(calls_anything=True),
}


def measure(*command):
    """Processor time, elapsed time and bytes of memory. GNU time leaves Python's own peak out."""
    used, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=True)
    elapsed = time.perf_counter() - start
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used, elapsed, int(done.stderr.split()[-1]) * 1024


def report(title, command, files):
    """The least of three runs, which take turns with md5sum's."""
    runs = [measure(*command, *files) + measure("md5sum", *files) for _ in range(3)]
    used, elapsed, memory, md5_used, md5_elapsed, _ = map(min, zip(*runs))
    size = sum(path.stat().st_size for path in files)
    print(
        f"{title}: {size / 1e6:.0f} MB in {elapsed:.2f} s, {elapsed / md5_elapsed:.1f} times md5sum "
        f"({used / md5_used:.1f} in processor time); {memory / 1e6:.0f} MB, {memory / size:.1f} times the input", flush=True
    )


def main():
    program, *names = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "profile")
        for name in names or MAKERS:
            path.write_bytes(MAKERS[name]())
            for command in ("parts", "show"):
                report(f"{name}, {command}", [program, command], [path])


if __name__ == "__main__":
    main()
