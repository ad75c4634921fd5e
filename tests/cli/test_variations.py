"""Ordinary variations of a file give the same result as the clean one."""

import gzip
import lzma
import os
import subprocess
import zlib

import pytest
from conftest import ROOT

CLEAN = (ROOT / "data/example/after.callgrind").read_text().replace(" main\n", " mañana\n")


def zstd(data):
    return subprocess.run(["zstd", "-c"], input=data, stdout=subprocess.PIPE, check=True).stdout


def in_two(pack):
    data = CLEAN.encode()
    return pack(data[:5001]) + pack(data[5001:])


def with_dictionary_of_256_mib(xz):
    """Only the block's header changes: to pack with such a dictionary takes gigabytes."""
    header = xz[12:16] + bytes([32]) + xz[17:20]
    return xz[:12] + header + zlib.crc32(header).to_bytes(4, "little") + xz[24:]


def with_tabs(text):
    return "\n".join(line.replace(" ", "\t ") if line[:1] in "+-*123456789" else line for line in text.split("\n"))


VARIATIONS = {
    "crlf": lambda: CLEAN.replace("\n", "\r\n"),
    "cr": lambda: CLEAN.replace("\n", "\r"),
    "bom": lambda: "\ufeff" + CLEAN,
    "powershell": lambda: ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda: CLEAN.encode("utf-16-be"),
    "latin-1": lambda: CLEAN.encode("latin-1"),
    "tabs": lambda: with_tabs(CLEAN),
    "no-break-spaces": lambda: CLEAN.replace("events: Ir Dr ", "events:\xa0Ir\xa0Dr\xa0"),
    "blank-lines": lambda: CLEAN.replace("\n", "\n\n \n"),
    "log-first": lambda: "==123== Callgrind\n==123== \n12 apples\nversion: two\n" + CLEAN + "==123== I refs: 5\n",
    "long-command": lambda: CLEAN.replace("cmd: ", "cmd: " + "argument " * 30000),
    "no-final-newline": lambda: CLEAN.rstrip("\n"),
    "gzip-members": lambda: in_two(gzip.compress) + bytes(512),
    "xz-streams": lambda: in_two(lzma.compress),
    "zstd-frames": lambda: in_two(zstd),
    "xz-large-dictionary": lambda: with_dictionary_of_256_mib(lzma.compress(CLEAN.encode())),
    "zstd-skippable-frame": lambda: b"\x5e\x2a\x4d\x18\2\0\0\0ab" + zstd(CLEAN.encode()),
    "packed-twice": lambda: gzip.compress(lzma.compress(CLEAN.encode())),
    "packed-utf-16": lambda: gzip.compress(CLEAN.encode("utf-16")),
}


def assert_no_change(report):
    assert report["warnings"] == []
    assert report["total"]["before"] > 0 and report["total"]["delta"] == 0
    assert {row["status"] for row in report["functions"]} == {"unchanged"}
    assert "mañana" in {row["name"] for row in report["functions"]}


@pytest.mark.parametrize("name", VARIATIONS)
def test_variation(cli, name):
    files = cli.write("clean", CLEAN), cli.write("varied", VARIATIONS[name]())
    assert_no_change(cli.json("diff", "--match=exact", *files))


@pytest.mark.parametrize("name", ["two words", "été", "-dash", os.fsdecode(b"\xff"), "misleading.gz"])
def test_file_name(cli, name):
    assert_no_change(cli.json("diff", "--", cli.write("clean", CLEAN), cli.write(name, CLEAN)))


@pytest.mark.parametrize("name", ["two\nlines", "return\r", "tab\t\"quote", os.fsdecode(b"\xff")])
def test_the_export_of_any_file_name_opens(cli, name):
    cli.run("diff", "--format=callgrind", "-o", "export", cli.write(name, CLEAN), cli.write("clean", CLEAN))
    assert_no_change(cli.json("diff", "export"))


def test_standard_input_and_pipes(cli):
    cli.write("clean", CLEAN)
    assert_no_change(cli.json("diff", "clean", "-", input=CLEAN))
    os.mkfifo(cli.folder / "pipe")
    with subprocess.Popen("gzip -c clean > pipe", shell=True, cwd=cli.folder):
        assert_no_change(cli.json("diff", "pipe", "clean"))
