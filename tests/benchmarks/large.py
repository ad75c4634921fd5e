"""Times `deltagrind-cli diff` on large profiles, beside md5sum, callgrind_annotate and KCachegrind.

    large.py PROGRAM [BEFORE AFTER]...

Without files it generates a pair of 200 MB, one of 2 GB and a 2 GB profile in Xdebug's style,
one at a time, under $TMPDIR.
"""

import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from large_profiles import write_callgrind, write_xdebug

FUNCTIONS_IN_100_MB = 115_000
# The other tools would take many minutes and more memory than most machines have.
MOST_BYTES_FOR_OTHERS = 500e6
IDLE_SECONDS = 2


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def measure(*command: str | Path) -> Cost:
    """GNU time gives the peak of the command alone; a child of Python would start with Python's."""
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True
    )
    return Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024)


def measure_annotate(files: list[Path]) -> Cost:
    costs = [measure("callgrind_annotate", "--auto=no", path) for path in files]
    return Cost(sum(cost.seconds for cost in costs), max(cost.mebibytes for cost in costs))


def wait_for_idle(pid: int) -> float:
    """The moment at which the process last used the processor in earnest."""
    last_busy, used = time.perf_counter(), 0
    while time.perf_counter() - last_busy < IDLE_SECONDS:
        time.sleep(0.05)
        now = int(Path(f"/proc/{pid}/schedstat").read_text().split()[0])
        if now - used > 5e6:
            last_busy = time.perf_counter()
        used = now
    return last_busy


def measure_kcachegrind(files: list[Path]) -> Cost:
    """Its window opens each file in turn, as it cannot compare two. The peaks add up."""
    seconds = mebibytes = 0.0
    for path in files:
        with tempfile.TemporaryDirectory() as home:
            environment = {"PATH": os.environ["PATH"], "HOME": home, "QT_QPA_PLATFORM": "offscreen"}
            command = ["dbus-run-session", "--", "sh", "-c", 'echo $$; exec kcachegrind "$0"', path]
            start = time.perf_counter()
            with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as bus:
                assert bus.stdout is not None
                pid = int(bus.stdout.readline())
                seconds += wait_for_idle(pid) - start
                mebibytes += int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
                os.kill(pid, signal.SIGKILL)
    return Cost(seconds, mebibytes)


def report(program: str, title: str, files: list[Path]) -> None:
    size = sum(path.stat().st_size for path in files)
    print(f"\n{title}, {size / 1e6:,.0f} MB", flush=True)
    rounds = range(7 if size < MOST_BYTES_FOR_OTHERS else 3)
    command = "diff" if len(files) > 1 else "show"
    runs = [(measure(program, command, *files), measure("md5sum", *files)) for _ in rounds]
    yardstick = statistics.median(run[1].seconds for run in runs)

    def show(name: str, cost: Cost) -> None:
        times = f"{cost.seconds:7.2f} s {cost.seconds / yardstick:6.1f} × md5sum"
        print(f"  {name:20} {times} {cost.mebibytes:7,.0f} MiB", flush=True)

    ours = [run[0] for run in runs]
    show("deltagrind-cli", Cost(statistics.median(c.seconds for c in ours), max(c.mebibytes for c in ours)))
    if size < MOST_BYTES_FOR_OTHERS and shutil.which("kcachegrind"):
        show("kcachegrind", measure_kcachegrind(files))
    if size < MOST_BYTES_FOR_OTHERS and shutil.which("callgrind_annotate"):
        show("callgrind_annotate", measure_annotate(files))


def main() -> None:
    program, *names = sys.argv[1:]
    for before, after in zip(names[::2], names[1::2], strict=True):
        report(program, Path(after).name, [Path(before), Path(after)])
    if names:
        return
    for n_functions in (FUNCTIONS_IN_100_MB, 10 * FUNCTIONS_IN_100_MB):
        with tempfile.TemporaryDirectory() as folder:
            files = [write_callgrind(Path(folder) / f"run{seed}", n_functions, seed) for seed in (1, 2)]
            report(program, f"Two profiles of {n_functions:,} functions", files)
    with tempfile.TemporaryDirectory() as folder:
        report(program, "One Xdebug profile of 200 functions", [write_xdebug(Path(folder) / "run", 2 * 10**9, 1)])


if __name__ == "__main__":
    main()
