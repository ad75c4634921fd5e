"""Stands in for a file manager: a small window from which the given files can be dragged."""

import sys

import gi

gi.require_versions({"Gtk": "4.0", "Gdk": "4.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402


def on_begin(_source, drag):
    drag.connect("notify::selected-action", lambda *_: report(drag))
    print("began", flush=True)


def report(drag):
    if drag.get_selected_action():
        print("accepted", flush=True)


def main():
    uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
    content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode()))
    source = Gtk.DragSource(actions=Gdk.DragAction.COPY, content=content)
    source.connect("drag-begin", on_begin)
    source.connect("drag-end", lambda *_: print("ended", flush=True))
    window = Gtk.Window(title="Drag source", decorated=False, default_width=90, default_height=90)
    window.add_controller(source)
    window.present()
    GLib.MainLoop().run()


if __name__ == "__main__":
    main()
