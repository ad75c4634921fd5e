"""Profiles so small that a test can tell from one number which of them a window shows."""

import os
import re

from desktop import wait_until


def write_profile(path, cost, written_at=None):
    """main (11) calls work (`cost`), which calls leaf (7)."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        "events: Ir\nfl=tiny.c\n"
        f"fn=main\n1 11\ncfn=work\ncalls=1 5\n2 {cost + 7}\n"
        f"fn=work\n5 {cost}\ncfn=leaf\ncalls=1 9\n6 7\n"
        "fn=leaf\n9 7\n"
    )
    if written_at:
        os.utime(path, (written_at, written_at))
    return path


def write_pair(folder):
    """old.out and new.out, which costs 234 more. By name, they sort the wrong way round."""
    return write_profile(folder / "old.out", 100, 1000), write_profile(folder / "new.out", 334, 2000)


def wait_title(app, title):
    wait_until(
        lambda: title in [window.name for window in app.windows()],
        lambda: f"the title {title!r} among {app.windows()}",
    )


def wait_comparison(app, title, delta):
    wait_title(app, title)
    app.wait(re.compile(re.escape(delta) + r"\b"))
