"""In its Flatpak, Deltagrind runs programs on the host. These tests use Flatpak's real relay, on a bus of their own,
and stand in for the sandbox with a PATH on which there is nothing else."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from repository import COMPILE, PARSE_LINE

BUS = """<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def host(cli, repo, request):
    """Flatpak's helper on the host. It puts `repo` in the sandbox."""
    bus = subprocess.Popen(
        ["dbus-daemon", f"--config-file={cli.write('bus.conf', BUS)}", "--print-address"],
        cwd=cli.folder, stdout=subprocess.PIPE, text=True,
    )
    session = {"DBUS_SESSION_BUS_ADDRESS": bus.stdout.readline().strip(), "XDG_RUNTIME_DIR": str(cli.folder)}
    outside = repo.environment | session | {"ONLY_ON_HOST": "yes", "GIT_DIR": "/nowhere"} | getattr(request, "param", {})
    helper = subprocess.Popen(["/usr/libexec/flatpak-session-helper"], env=outside, stderr=subprocess.DEVNULL)
    repo.edit(parse=150000)
    repo.environment |= session | {"FLATPAK_ID": "app.deltagrind.Deltagrind", "PATH": "/usr/libexec/flatpak-xdg-utils"}
    try:
        probe = [shutil.which("flatpak-spawn", path=repo.environment["PATH"]), "--host", "/bin/true"]
        wait_until(lambda: subprocess.run(probe, env=repo.environment, capture_output=True).returncode == 0)
        yield helper
    finally:
        for process in (helper, bus):
            process.terminate()
            process.communicate()


def test_git_the_build_valgrind_and_ctags_run_on_the_host(cli, repo, host):
    """Valgrind names a dump by the host's pid."""
    repo.commands = [f"--build=test $ONLY_ON_HOST && {COMPILE}", "--run=./app"]
    assert f"work.c:{PARSE_LINE}" in repo.run("compare").stdout
    subprocess.run(COMPILE, shell=True, cwd=repo.path, check=True)
    assert cli.json("record", "--no-children", "./app", "./app", **repo.options())["total"]["before"] > 100000


def test_a_run_does_not_see_the_environment_of_the_host(cli, repo, host):
    seen = cli.folder / "seen"
    repo.commands[1] = f"--run=sh -c 'echo \"$ONLY_ON_HOST:$PATH\" >\"{seen}\"'"
    repo.run("compare", "--runs=1")
    assert seen.read_text() == f":{os.environ['PATH']}\n"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_build_on_the_host_ends_with_deltagrind(cli, repo, host, stop):
    mark = cli.folder / "pid"
    process = repo.start("compare", f"--build=trap '' INT TERM; sleep 600 & echo $! >'{mark}'; wait")
    wait_until(lambda: mark.exists() and mark.read_text())
    command = Path(f"/proc/{int(mark.read_text())}/cmdline")
    assert command.read_text()
    process.send_signal(stop)
    process.communicate()
    wait_until(lambda: not subprocess.run(["cat", command], capture_output=True).stdout)


@pytest.mark.parametrize("host", [{"PATH": "/nowhere"}], indirect=True)
def test_errors_name_their_cause(cli, repo, host):
    assert "git is not installed" in repo.error("compare")
    host.terminate()
    host.wait()
    assert "org.freedesktop.Flatpak" in repo.error("compare")
