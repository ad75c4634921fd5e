"""Work grows in step with the input, whatever its shape. Valgrind counts it, so nothing is timed."""

import os
import subprocess
from pathlib import Path

import pytest

BUILD = os.environ.get("G_TEST_BUILDDIR", Path(__file__).resolve().parents[2] / "build/tests")
PROGRAM = Path(BUILD) / "robustness/shapes"
SHAPES = subprocess.run([PROGRAM], check=True, capture_output=True, text=True).stdout.split()
SIZE = 1000


def count_instructions(shape, size, folder):
    output = folder / "counts"
    command = ["valgrind", "-q", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={output}"]
    subprocess.run([*command, PROGRAM, shape, str(size)], check=True, env=os.environ | {"SHAPES_UNPAINTED": "1"})
    return int(output.read_text().rpartition("summary:")[2])


@pytest.mark.parametrize("shape", SHAPES)
def test_four_times_the_input_is_not_sixteen_times_the_work(shape, tmp_path):
    # One collision costs so little that it takes more of them to show.
    size = 4 * SIZE if shape.startswith("colliding") else SIZE
    small, large = (count_instructions(shape, n, tmp_path) for n in (size, 4 * size))
    assert large / small < 5.5


@pytest.mark.parametrize("shape", ["cycle", "recursion", "stack"])
def test_depth_takes_no_stack(shape):
    subprocess.run([PROGRAM, shape, "50000"], check=True)
