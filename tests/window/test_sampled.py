"""Sampled profiles and repeated runs in the window."""

import re

from tiny_profiles import write_profile


def test_sampling_error(launch, tmp_path):
    (tmp_path / "old").write_text("main;parse 400\nmain;draw 500\n")
    (tmp_path / "new").write_text("main;parse 420\nmain;draw 900\n")
    app = launch(tmp_path / "old", tmp_path / "new")
    app.wait(re.compile("sampling error of 900 and 1,?320 samples.*lower bound"))
    app.wait(re.compile("±"))


def test_repeated_runs(launch, tmp_path):
    runs = [write_profile(tmp_path / str(cost), cost) for cost in (100, 140, 110, 150)]
    app = launch(*runs[:2], "--vs", *runs[2:])
    app.wait(re.compile("means of 2 and 2 runs"))
    app.wait(re.compile("within the noise", re.IGNORECASE))
