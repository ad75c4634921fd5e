"""Work grows in step with the input, whatever its shape. Valgrind counts it, so nothing is timed."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

BUILD = os.environ.get("G_TEST_BUILDDIR", Path(__file__).resolve().parents[2] / "build/tests")
PROGRAM = Path(BUILD) / "robustness/shapes"
SHAPES = subprocess.run([PROGRAM], check=True, capture_output=True, text=True).stdout.split()
SIZE = 600


def count(shapes, folder):
    command = ["valgrind", "-q", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={folder}/%p", PROGRAM]
    for shape in shapes:
        # One collision costs so little that it takes more of them to show.
        size = 4 * SIZE if shape.startswith("colliding") else SIZE
        command += [shape, str(size), shape, str(4 * size)]
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE, env=os.environ | {"SHAPES_ARE_COUNTED": "1"})
    inherited, *counts = (int((folder / pid).read_text().rpartition("summary:")[2]) for pid in done.stdout.decode().split())
    return {shape: [count - inherited for count in counts[2 * i : 2 * i + 2]] for i, shape in enumerate(shapes)}


@pytest.fixture(scope="module")
def instructions(tmp_path_factory):
    """By shape, at its size and at four times that."""
    folder = tmp_path_factory.mktemp("counts")
    with ThreadPoolExecutor() as pool:
        even, odd = pool.map(count, [SHAPES[::2], SHAPES[1::2]], [folder] * 2)
    return even | odd


@pytest.mark.parametrize("shape", SHAPES)
def test_four_times_the_input_is_not_sixteen_times_the_work(shape, instructions):
    small, large = instructions[shape]
    assert 0 < large < 5.5 * small


@pytest.mark.parametrize("shape", ["cycle", "recursion", "stack"])
def test_depth_takes_no_stack(shape):
    subprocess.run([PROGRAM, shape, "50000"], check=True)
