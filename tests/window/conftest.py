"""Fixtures of the window tests: one desktop for the run, and a fresh home for each test."""

import contextlib

import pytest

from desktop import Desktop
from driver import App


@pytest.fixture(scope="session")
def desktop():
    with Desktop() as running:
        yield running


@pytest.fixture
def launch(desktop, tmp_path_factory):
    """launch(*arguments, env=, dark=, size=, cwd=, stdin=) starts the program and returns its App.

    The test fails if the program crashes or logs a warning. Launches in one test share a home, so
    quit one before starting the next.
    """
    home = tmp_path_factory.mktemp("home")
    with contextlib.ExitStack() as running:

        def start(*args, **options):
            app = App(desktop, home, args, **options)
            running.callback(app.quit)
            return app

        yield start
        desktop.park_pointer()
