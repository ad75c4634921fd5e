"""What --inlined adds on a binary of 100 MB, all of whose units run.

    inlined.py PROGRAM

One unit of C++ is compiled once, and linked in many times under different names.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

N_BYTES = 100e6
N_TYPES = 12
N_REPEATS = 3
HEAD = "".join(f"#include <{name}>\n" for name in ("algorithm", "map", "string", "vector")) + "static volatile long sink;\n"
PART = """
namespace unit0000 {{
struct Item{i} {{ std::string name; long weight; bool operator< (const Item{i} &o) const {{ return weight < o.weight; }} }};
static const bool done{i} = [] {{
  std::vector<Item{i}> items;
  std::map<Item{i}, long> places;
  for (long k = 0; k < 20; k++)
    items.push_back ({{ std::to_string (k), (k * 7919 + sink) % 101 }});
  std::sort (items.begin (), items.end ());
  for (const auto &item : items)
    sink += places[item]++;
  return true;
}} ();
}}
"""


def build():
    Path("unit.cpp").write_text(HEAD + "".join(PART.format(i=i) for i in range(N_TYPES)))
    Path("main.cpp").write_text("int main () {}\n")
    subprocess.run(["g++", "-O2", "-g", "-c", "unit.cpp"], check=True)
    unit = Path("unit.o").read_bytes()
    sizes = []
    for n_units in (1, 2, None):
        n_units = n_units or int(N_BYTES / (sizes[1] - sizes[0])) + 1
        for i in range(n_units):
            Path(f"{i}.o").write_bytes(unit.replace(b"unit0000", b"unit%04d" % i))
        subprocess.run(["g++", "main.cpp", *(f"{i}.o" for i in range(n_units)), "-o", "app"], check=True)
        sizes.append(Path("app").stat().st_size)
    options = ["--tool=callgrind", "--dump-instr=yes", "--collect-jumps=yes", "--callgrind-out-file=before"]
    subprocess.run(["valgrind", "-q", *options, "./app"], check=True)
    Path("after").write_bytes(Path("before").read_bytes())
    print(f"{n_units} units, binary {sizes[-1] / 1e6:.0f} MB, profile {Path('before').stat().st_size / 1e6:.0f} MB")


def measure(*args):
    """Seconds elapsed and of processor time, and MiB."""
    start = time.perf_counter()
    process = subprocess.Popen([program, *args], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    warnings = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert (process.returncode, warnings) == (0, b"")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


program = os.path.abspath(sys.argv[1])
with tempfile.TemporaryDirectory() as name:
    os.chdir(name)
    build()
    for command in (["show", "before"], ["diff", "before", "after"]):
        plain, inlined = (min(measure(*command, *more) for _ in range(N_REPEATS)) for more in ([], ["--inlined"]))
        elapsed, used, memory = (more - less for more, less in zip(inlined, plain))
        print(f"{command[0]}: --inlined adds {elapsed:.2f} s, {used:.2f} s of processor time and {memory:.0f} MiB")
