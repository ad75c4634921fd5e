"""A private desktop: an X server, a window manager, a session bus and an accessibility registry."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from gi.repository import Gio, GLib

# Generous, since a wait ends as soon as its condition holds.
TIMEOUT = float(os.environ.get("DELTAGRIND_TEST_TIMEOUT", "60"))

# Lists no services, so that nothing of the user's desktop is started on demand.
BUS_CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:dir={folder}</listen>
  <policy context="default">
    <allow send_destination="*"/> <allow receive_sender="*"/> <allow own="*"/>
  </policy>
  <limit name="max_replies_per_connection">100000</limit>
</busconfig>"""

WINDOW_MANAGER_CONFIG = """<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus><focusNew>yes</focusNew></focus>
  <theme><animateIconify>no</animateIconify></theme>
  <desktops><number>1</number></desktops>
</openbox_config>"""


def wait_until(condition, what="a condition", timeout=TIMEOUT):
    """Polls until condition() is true, and returns it. `what` may be a function, for detail."""
    deadline = time.monotonic() + timeout
    pause = 0.03
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what() if callable(what) else what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.5)
    return result


def stop(process):
    process.terminate()
    try:
        process.wait(TIMEOUT)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Desktop:
    def __init__(self, size=(1600, 1000), spoils_freed_memory=True):
        # A socket's path is limited to about 100 bytes, so this is not under pytest's folder.
        self.folder = Path(tempfile.mkdtemp(prefix="deltagrind-"))
        self.size = size
        self.processes = []
        self.env = {
            name: value
            for name, value in os.environ.items()
            if name in ("PATH", "LD_LIBRARY_PATH", "GSETTINGS_SCHEMA_DIR", "TMPDIR")
            or name.endswith("SAN_OPTIONS")
        } | {
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "LC_ALL": "C.UTF-8",
            "GDK_BACKEND": "x11",
            "GSK_RENDERER": "cairo",
            "GDK_DEBUG": "gl-disable",
            "GDK_DISABLE": "gl,vulkan",
            "GSETTINGS_BACKEND": "keyfile",
            "GIO_USE_VFS": "local",
            "GIO_USE_VOLUME_MONITOR": "unix",
            "ADW_DISABLE_PORTAL": "1",
        }
        if spoils_freed_memory:
            # Any use of it then crashes.
            self.env |= {"G_SLICE": "always-malloc", "MALLOC_PERTURB_": "165"}
        try:
            self._start_display()
            self._start_bus()
        except BaseException:
            self.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        for process in reversed(self.processes):
            stop(process)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _spawn(self, *command):
        process = subprocess.Popen(
            command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self.processes.append(process)
        return process

    def _start_display(self):
        screen = "{}x{}x24".format(*self.size)
        server = self._spawn(
            *("Xvfb", "-displayfd", "1", "-screen", "0", screen, "-dpi", "96"),
            *("-nolisten", "tcp", "-noreset", "-r", "-extension", "GLX"),
        )
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        self.env["DISPLAY"] = f":{number}"

        config, ready = self.folder / "openbox.xml", self.folder / "openbox-ready"
        config.write_text(WINDOW_MANAGER_CONFIG)
        self._spawn("openbox", "--config-file", config, "--startup", f"touch {ready}")
        wait_until(ready.exists, "the window manager")
        self.park_pointer()

    def set_text_scale(self, scale):
        """For programs that start from now on. GNOME's Large Text is 1.25."""
        resources = ("-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER")
        subprocess.run(["xprop", "-root", *resources, f"Xft.dpi: {96 * scale}"], env=self.env, check=True)

    def park_pointer(self):
        """Moves it to where it brings up no tooltip."""
        self.xdotool("mousemove", self.size[0] - 1, 0)

    def _start_bus(self):
        config = self.folder / "bus.xml"
        config.write_text(BUS_CONFIG.format(folder=self.folder))
        daemon = self._spawn("dbus-daemon", "--nofork", "--print-address", "--config-file", config)
        address = daemon.stdout.readline().strip()
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self.env["AT_SPI_BUS_ADDRESS"] = address
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION, None, None
        )
        self._spawn("/usr/libexec/at-spi2-registryd")
        wait_until(lambda: self.owner_of("org.a11y.atspi.Registry"), "the accessibility registry")

    def call(self, name, path, method, signature="()", *args):
        """Calls a D-Bus method, given with its interface, and returns its results as a tuple."""
        interface, member = method.rsplit(".", 1)
        return self.bus.call_sync(
            *(name, path, interface, member, GLib.Variant(signature, args), None),
            *(Gio.DBusCallFlags.NO_AUTO_START, int(TIMEOUT * 1000), None),
        ).unpack()

    def ask_bus(self, member, name):
        bus = "org.freedesktop.DBus"
        try:
            return self.call(bus, "/", f"{bus}.{member}", "(s)", name)[0]
        except GLib.Error:
            return None

    def owner_of(self, name):
        return self.ask_bus("GetNameOwner", name)

    def xdotool(self, *args, check=True):
        command = ["xdotool", *map(str, args)]
        return subprocess.run(
            command, env=self.env, check=check, capture_output=True, text=True, timeout=TIMEOUT
        ).stdout.strip()
