"""Timing two things against each other, and printing the row."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

JOURNAL = Path(sys.executable).with_name("journal")
# Asked of a fresh parent, since a child starts with its parent's peak.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(name, target, work, floor, runs):
    """Runs the two in turn, so that a busy moment falls on both; compares their medians."""
    pairs = [(seconds(work), seconds(floor)) for _ in range(runs)]
    report(name, target, *map(statistics.median, zip(*pairs, strict=True)))


def compare_once(name, target, work, floor):
    """For work so long that it averages busy moments out. The floor runs before and after it."""
    before = [seconds(floor) for _ in range(2)]
    measured = seconds(work)
    report(name, target, measured, statistics.median([*before, seconds(floor), seconds(floor)]))


def report(name, target, measured, against):
    ratio = measured / against
    times = f"{measured * 1000:,.1f} ms against {against * 1000:,.1f} ms"
    row(name, f"{ratio:.2f}×", f"≤ {target}×", ratio <= target, times)


def row(name, measured, target="", is_met=None, details=""):
    verdict = {True: "met", False: "**missed**", None: ""}[is_met]
    print(f"| {name} | {measured} | {target} | {verdict} | {details} |", flush=True)


def journal(folder, *arguments):
    command = [JOURNAL, "-c", folder, *map(str, arguments)]
    return lambda: subprocess.run(command, check=True, capture_output=True)


def peak_megabytes(folder, *arguments):
    """Of its largest process."""
    command = [sys.executable, "-c", _PEAK, JOURNAL, "-c", folder, *arguments]
    return int(subprocess.check_output(command)) / (2**20 if sys.platform == "darwin" else 2**10)
