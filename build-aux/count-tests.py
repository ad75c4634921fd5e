"""Adds up the test cases in Meson's logs, where a whole program counts as one test.

Usage: count-tests.py [--failed N] TESTLOG.JSON...
"""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path

TAP_CASE = re.compile(r"^(ok|not ok) \d+(.*# SKIP)?", re.MULTILINE)
PYTEST_SUMMARY = re.compile(r"^(\d+ \w+.*) in [\d.]+s", re.MULTILINE)
PYTEST_OUTCOME = re.compile(r"(\d+) (passed|failed|error|skipped)")


def count_program(output: str, result: str) -> Counter[str]:
    cases: Counter[str] = Counter()
    if summaries := PYTEST_SUMMARY.findall(output):
        for number, outcome in PYTEST_OUTCOME.findall(summaries[-1]):
            cases["failed" if outcome == "error" else outcome] += int(number)
    else:
        for verdict, skip in TAP_CASE.findall(output):
            cases["failed" if verdict != "ok" else "skipped" if skip else "passed"] += 1

    if result not in ("OK", "SKIP"):
        # A crash, a leak or a timeout need not be blamed on any case.
        cases["failed"] = max(cases["failed"], 1)
    elif not cases:
        cases["passed" if result == "OK" else "skipped"] = 1
    return cases


def count_log(log: Path) -> Counter[str]:
    if not log.exists():
        print(f"{log} is missing: its tests did not run", file=sys.stderr)
        return Counter(failed=1)
    programs = map(json.loads, log.read_text().splitlines())
    return sum((count_program(p["stdout"], p["result"]) for p in programs), Counter())


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--failed", type=int, default=0, help="failures outside the logs")
    parser.add_argument("logs", type=Path, nargs="+")
    options = parser.parse_args()
    cases = sum(map(count_log, options.logs), Counter(failed=options.failed))
    if cases["skipped"]:
        print(f"{cases['skipped']} skipped")
    print(f"{cases['passed']} passed, {cases['failed']} failed")
    return 1 if cases["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
