"""Input without end is refused at the limit that it breaks, within 1 GiB of address space."""

import os
import resource
import subprocess
from pathlib import Path

import pytest

PROGRAM = os.environ.get("DELTAGRIND_CLI", Path(__file__).resolve().parents[2] / "build/src/cli/deltagrind-cli")
HEAD = r"printf 'events: Ir\nfn=f\n';"
COUNT = "seq 1 999999999"
WIDE = "echo events: $(seq -f E%g 500); echo fn=f;"
LONG = "$(head -c 60000 /dev/zero | tr '\\0' x)"

# A shell command that writes the input, and what the error has to say.
FLOODS = {
    "line": (HEAD + "tr '\\0' x </dev/zero", "a line is longer than the limit"),
    "events": ("echo events: $(seq -f E%g 600)", "more events than the limit"),
    "functions": (HEAD + COUNT + " | sed s/^/fn=/ | paste -d '\\n' - <(yes 1 1)", "more functions than the limit"),
    "names": (HEAD + COUNT + " | sed s/^/fl=/", "more names than the limit"),
    "name bytes": (HEAD + f"paste -d '' <(yes fl={LONG}) <({COUNT})", "more names than the limit"),
    "name numbers": (HEAD + "paste -d '' <(yes 'fl=(') <(seq 9000000000000000000 9100000000000000000) <(yes ') a')", "numbered names"),
    "lines": (HEAD + f"paste <({COUNT}) <(yes 1)", "more distinct lines"),
    "wide lines": (WIDE + f"paste <({COUNT}) <(yes 1)", "more distinct lines"),
    "wide lines and calls": (WIDE + f"{COUNT} | sed 's/.*/& 1\\ncfn=g\\ncalls=1 1\\n& 1/'", "not enough memory"),
    "parts": (r"yes $'events: Ir\nfn=f\n1 1\ntotals: 1'", "more parts than the limit"),
    "frames": (f"paste -d '' <({COUNT}) <(yes $(printf ';f%.0s' $(seq 1000)) 1)", "more distinct lines"),
    "threads": (COUNT + " | sed 's/.*/app & 1.5: 1 cycles: ab f (app)/'", "too many different threads"),
    "exported data": (f"echo creator: deltagrind-1; {HEAD} yes '#% '{LONG}", "more exported data"),
    "preamble": ("yes some words", "not a"),
    "packing": ("{ " + HEAD + f"yes '#'{LONG}; }} | zstd", "times its size"),
    "window": ("{ " + HEAD + "} | zstd --long=30", "too much memory"),
}


def refusal(flood, *args, cap=1 << 30):
    environment = os.environ | {"LC_ALL": "C"}
    with subprocess.Popen(["bash", "-c", flood], stdout=subprocess.PIPE, env=environment) as source:
        done = subprocess.run(
            [PROGRAM, *args],
            stdin=source.stdout,
            capture_output=True,
            text=True,
            env=environment,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)),
        )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr


@pytest.mark.parametrize("name", FLOODS)
def test_flood(name):
    flood, message = FLOODS[name]
    assert message in refusal(flood, "show", "-")


def test_a_lack_of_memory_is_an_error_like_any_other():
    assert "not enough memory" in refusal(FLOODS["name bytes"][0], "show", "-", cap=400 << 20)
