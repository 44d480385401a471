"""`make bench`: every figure is a ratio of two things timed in this one run, on POSIX."""

import compileall
import json
import os
import platform
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from journal import Campaign
from journal.messages import render
from projections.echo import echo
from projections.terminal.table_bar import table_bar
from tests.bench import seats
from tests.bench.campaigns import ROOT, SIZES, Built, foundry_log
from tests.bench.evenings import copy, publishing, reading
from tests.bench.timing import compare, compare_once, journal, peak_megabytes, report, row

QUICK, SLOW = 21, 3  # runs of each


def select_and_parse(folder):
    with closing(sqlite3.connect(folder / "journal.db")) as connection:
        for (state,) in connection.execute("SELECT state FROM stored_events"):
            json.loads(state)


def whole_history(built):
    large = built.sized("large")
    bare = copy(large)
    with Campaign.open(bare) as campaign:
        campaign.snapshots.clear()

    def fold():
        with Campaign.open(bare) as campaign:
            campaign.view()

    def floor():
        select_and_parse(large)

    compare("Folding the whole history, against SELECT + `json.loads`", 3, fold, floor, 5)
    compare("`verify`, against the same", 6, journal(large, "verify"), floor, 5)
    compare("`rebuild`, against the same", 8, journal(large, "rebuild"), floor, 5)
    for command in ("verify", "rebuild"):  # each runs in two processes
        report_peak(command, 2 * peak_megabytes(large, command), "twice its larger process")


def report_peak(command, peak, details=""):
    row(f"Peak memory of `{command}`", f"{peak:.0f} MB", "≤ 200 MB", peak <= 200, details)


def at_the_table(built):
    small, large = built.sized("small"), built.sized("large")
    middle = {}
    for folder in (small, large):
        with Campaign.open(folder) as campaign:
            rolls = [event["entry"] for event in campaign.view().events_of("roll.made")]
            middle[folder] = rolls[len(rolls) // 2]

    def against_small(name, arguments):
        runs = (journal(folder, *arguments(folder)) for folder in (large, small))
        compare(f"{name}, large against small", 1.3, *runs, QUICK)

    against_small("`status`", lambda folder: ["status"])
    against_small("`status --at`", lambda folder: ["status", "--at", middle[folder]])
    against_small("`audit N`", lambda folder: ["audit", middle[folder]])
    against_small("The latest recap", lambda folder: ["recap"])
    roll = ["roll", "Ysa", "agilite"]
    against_small("`roll`", lambda folder: roll)
    against_small("`undo`", lambda folder: ["undo"])
    with Campaign.open(small) as one, Campaign.open(large) as other:
        lines = prompt_line(other), prompt_line(one)
        compare("A line at the prompt, large against small", 1.3, *lines, 301)
    bare = [sys.executable, "-c", "import click, sqlite3"]
    name = "`roll` on the large campaign, against `import click, sqlite3`"
    compare(name, 2.2, journal(large, *roll), lambda: subprocess.run(bare, check=True), 2 * QUICK)


def prompt_line(campaign):
    def type_line():
        played = campaign.play("ysa agi")
        view = campaign.view()
        return echo(played), [render(row, "fr") for row in table_bar(view)]

    return type_line


def with_seats(built):
    times = seats.measure(built.sized("small"), built.sized("large"))
    report("A seat's roll, large against small", 1.3, times["large"], times["small"])
    report("The same, against a request that does nothing", 10, times["large"], times["nothing"])
    row("From a seat's roll until all ten screens know", f"{times['told'] * 1000:.0f} ms")


def ten_times_the_size(built):
    large, medium, peaks = built.sized("large"), built.sized("medium"), []

    def fresh(*arguments):
        def work():
            folder = Path(tempfile.mkdtemp(dir=built.scratch))
            Campaign.create(folder, "mahamoth", "fr").close()
            journal(folder, *arguments)()
            shutil.rmtree(folder)

        return work

    def log(size):
        path = built.scratch / f"{size}.db"
        path.write_text("".join(foundry_log(SIZES[size] // 3)))
        return path

    def publish(folder):
        def work():
            (folder / "views.db").unlink(missing_ok=True)
            peaks.append(peak_megabytes(folder, "publish", tempfile.mkdtemp(dir=built.scratch)))

        return work

    plays = (fresh("play", folder.with_suffix(".txt")) for folder in (large, medium))
    compare_once("`play FILE`, at 10× the size", 12, *plays)
    imports = (fresh("import", log(size)) for size in ("large", "medium"))
    compare("`import`, at 10× the size", 12, *imports, SLOW)
    compare_once("`publish`, at 10× the size", 12, publish(large), publish(medium))
    verifies = (journal(folder, "verify") for folder in (large, medium))
    compare("`verify`, at 10× the size", 12, *verifies, SLOW)
    report_peak("publish", max(peaks))


def main():
    parts = (at_the_table, with_seats, whole_history, ten_times_the_size, reading, publishing)
    by_name = {part.__name__: part for part in parts}
    if not set(sys.argv[1:]) <= by_name.keys():
        sys.exit(f"The parts are {', '.join(by_name)}.")
    for package in ("journal", "projections", "templates"):
        compileall.compile_dir(ROOT / package, quiet=1)
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, ", end="")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Measured | Target | | Times |\n|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        built = Built(Path(folder))
        for name in sys.argv[1:] or by_name:
            by_name[name](built)


main()
