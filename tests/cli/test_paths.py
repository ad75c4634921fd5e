"""Outputs and inputs are the files that the shell means."""

import os
import subprocess

import pytest


@pytest.mark.parametrize(
    "output, redirect",
    [("/dev/stderr", "2"), ("/dev/fd/3", "3"), ("/proc/self/fd/3", "3"), ("/dev/fd/1", "1"), ("link", "2")],
)
def test_a_descriptor_is_written_where_it_stands(cli, pair, output, redirect):
    cli.write("log", "earlier\n")
    (cli.folder / "link").symlink_to("/dev/stderr")
    script = f'{{ "$@"; echo later >&{redirect}; }} {redirect}>>log'
    cli.tool("sh", "-c", script, "sh", cli.program, "diff", *pair, "-o", output)
    assert cli.read("log") == f"earlier\n{cli.text('diff', *pair)}later\n"


def test_a_dangling_link_is_written_through(cli, pair):
    (cli.folder / "reports").mkdir()
    (cli.folder / "reports/latest").symlink_to("today")
    (cli.folder / "link").symlink_to("reports/latest")
    cli.run("diff", *pair, "-o", "link")
    assert cli.read("reports/today") == cli.text("diff", *pair)
    assert (cli.folder / "link").is_symlink() and (cli.folder / "reports/latest").is_symlink()


def test_a_loop_of_links_is_left_alone(cli, pair):
    (cli.folder / "loop").symlink_to("loop")
    assert "symbolic links" in cli.error("diff", *pair, "-o", "loop")
    assert (cli.folder / "loop").is_symlink()


def test_dot_dot_from_a_linked_folder(cli):
    """perf opens its file itself."""
    (cli.folder / "real/inner").mkdir(parents=True)
    link = cli.folder / "link"
    link.symlink_to("real/inner")
    busy = ["sh", "-c", "i=0; while [ $i -lt 50000 ]; do i=$((i + 1)); done"]
    record = ["perf", "record", "-q", "-N", "-e", "cpu-clock:u", "-o", cli.folder / "real/data", *busy]
    if subprocess.run(record, capture_output=True).returncode != 0:
        pytest.skip("perf may not record here")
    cli.write("data", "another file")
    inside = {"cwd": link, "env": os.environ | {"PWD": str(link)}}
    cli.run("diff", "../data", "../data", "-o", "../report.json", **inside)
    assert '"cpu-clock"' in cli.read("real/report.json")
