"""What scripts can rely on: released actions and options may gain company, but never go."""

import subprocess

from driver import APP_ID, APP_PATH, PROGRAM

# After a colon, the type of the action's parameter.
APP_ACTIONS = "about color-scheme:s exact-numbers help new-window quit restore-tabs shortcuts"
WINDOW_ACTIONS = """
    back clear-recents close-other-tabs close-tab copy-picture detach-tab duplicate-tab
    export-cachegrind export-callgrind export-csv export-folded export-json export-markdown
    export-picture forward new-tab open open-example open-folder open-recent:u open-side:s parts record
    reload reopen-tab restore-tabs save-workspace save-workspace-as search swap view:s
"""
OPTIONS = "--example --new-window --standalone --version --vs"


def list_actions(app, path):
    described = app.desktop.call(APP_ID, path, "org.gtk.Actions.DescribeAll")[0]
    return {f"{name}:{parameter}".rstrip(":") for name, (_, parameter, _) in described.items()}


def test_actions(launch):
    app = launch()
    assert set(APP_ACTIONS.split()) - list_actions(app, APP_PATH) == set()
    assert set(WINDOW_ACTIONS.split()) - list_actions(app, f"{APP_PATH}/window/1") == set()


def test_options(desktop):
    usage = subprocess.run([PROGRAM, "--help"], env=desktop.env, capture_output=True, text=True)
    assert set(OPTIONS.split()) - set(usage.stdout.split()) == set()
