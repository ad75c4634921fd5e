"""Writes small profiles whose numbers a test can state."""


def profile_text(costs, event="Ir", pid=1, dump=1, trigger="Program termination"):
    """`main` costs 10 itself, and calls each function of `costs` once."""
    lines = ["# callgrind format", "version: 1", "creator: callgrind-3.19.0", f"pid: {pid}"]
    lines += ["cmd: ./app", f"part: {dump}", f"desc: Trigger: {trigger}", f"events: {event}"]
    lines += ["ob=app", "fl=app.c", "fn=main", "1 10"]
    for name, cost in costs.items():
        lines += [f"cfn={name}", "calls=1 1", f"1 {cost}"]
    for name, cost in costs.items():
        lines += [f"fn={name}", f"1 {cost}"]
    return "\n".join([*lines, f"totals: {10 + sum(costs.values())}", ""])


# Totals 610, 620, 920 and 820. `parse` jumps in v3, and `emit` falls in v10.
RELEASES = {
    "v1": {"parse": 100, "emit": 500},
    "v2": {"parse": 110, "emit": 500},
    "v3": {"parse": 410, "emit": 500},
    "v10": {"parse": 410, "emit": 400},
}


def write_releases(folder):
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{name}.callgrind" for name in RELEASES]
    for path, costs in zip(paths, RELEASES.values()):
        path.write_text(profile_text(costs))
    return paths
