"""Input without end is refused at the limit that it breaks, within 1 GiB of address space."""

import contextlib
import itertools
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
import stack_formats as formats  # noqa: E402

PROGRAM = os.environ.get("DELTAGRIND_CLI", Path(__file__).resolve().parents[2] / "build/src/cli/deltagrind-cli")
HEAD = "events: Ir\nfn=f\n"
LONG = "x" * 60000


def with_events(n):
    return f"events: {' '.join(f'E{i}' for i in range(n))}\nfn=f\n"


# The start of the input; what follows again and again, with a new number for each ~; and what the error has to say.
FLOODS = {
    "line": (HEAD, "x", "a line is longer than the limit"),
    "events": (with_events(600), "\n", "more events than the limit"),
    "functions": (HEAD, "fn=~\n1 1\n", "more functions than the limit"),
    "names": (HEAD, "fl=~\n", "more names than the limit"),
    "name bytes": (HEAD, f"fl={LONG}~\n", "more names than the limit"),
    "name numbers": (HEAD, "fl=(90000000000~) a\n", "numbered names"),
    "lines": (HEAD, "~ 1\n", "more distinct lines"),
    "wide lines": (with_events(500), "~ 1\n", "more distinct lines"),
    "wide lines and calls": (with_events(500), "~ 1\ncfn=g\ncalls=1 1\n~ 1\n", "not enough memory"),
    "parts": ("", HEAD + "1 1\ntotals: 1\n", "more parts than the limit"),
    "frames": ("", "~" + ";f" * 1000 + " 1\n", "more distinct lines"),
    "threads": ("", "app ~ 1.5: 1 cycles: ab f (app)\n", "too many different threads"),
    "exported data": ("creator: deltagrind-1\n" + HEAD, f"#% {LONG}\n", "more exported data"),
    "preamble": ("", "some words\n", "not a"),
}


def flood(head, piece):
    """In blocks of some 100 kB, whose numbers differ only in their first digits."""
    n_digits = max(5 - len(str(len(piece))), 0)
    block = "".join(piece.replace("~", "~" + str(10**n_digits + i)[1:]) for i in range(10**n_digits)).encode()
    yield head.encode()
    for start in itertools.count(1):
        yield block.replace(b"~", b"%d" % start)


def pack(blocks, *options):
    return subprocess.run(["zstd", *options], input=b"".join(blocks), capture_output=True, check=True).stdout


def refusal(blocks, cap=1 << 30):
    with subprocess.Popen(
        [PROGRAM, "show", "-"],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        pipesize=1 << 20,
        env=os.environ | {"LC_ALL": "C"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)),
    ) as program:
        with contextlib.suppress(BrokenPipeError):
            program.stdin.writelines(blocks)
        output, errors = program.communicate()
    assert (program.returncode, output, errors.count(b"\n")) == (2, b"", 1), errors
    return errors.decode()


@pytest.mark.parametrize("name", FLOODS)
def test_flood(name):
    head, piece, message = FLOODS[name]
    assert message in refusal(flood(head, piece))


def test_a_flood_that_is_packed():
    comments = pack([f"#{LONG}\n".encode()] * 200)
    assert "times its size" in refusal(itertools.chain([pack([HEAD.encode()])], itertools.repeat(comments)))


def test_a_window_that_is_too_large():
    assert "too much memory" in refusal([pack([HEAD.encode()], "--long=30")])


@pytest.mark.parametrize("depth, message", [(1_000_001, "deeper than the limit"), (60_000_000, "longer than the limit")])
def test_a_pprof_stack_that_is_too_deep(depth, message):
    sample = formats.field(2, formats.field(1, b"\1" * depth) + formats.field(2, 1))
    assert message in refusal([formats.pprof([((("main", 1),), 1)]), sample])


def test_a_python_name_that_is_too_long():
    assert "longer than the limit" in refusal([formats.pstats([((("x" * (17 << 20), 1),), 1)])])


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_wide_rows_are_all_written_in_order_and_not_held(kind, tmp_path):
    functions = "".join(f"fn=f{i}x\n1 {30000 - i}\n" for i in range(24000))
    (tmp_path / "wide").write_text(f"events: Ir\nfl={'x' * 4000}\n{functions}")
    command = ["time", "-f", "%M", PROGRAM, "show", tmp_path / "wide", f"--format={kind}", "-n", "all"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert int(done.stderr) < 60_000
    assert [int(number) for number in re.findall(rb'\n(?:    {"id": \d+, "name": )?"f(\d+)x"', done.stdout)] == list(range(24000))


def test_a_lack_of_memory_is_an_error_like_any_other():
    assert "not enough memory" in refusal(flood(*FLOODS["name bytes"][:2]), cap=400 << 20)
