"""A hundred evenings, against one, and against the first release."""

import compileall
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median

from journal import Campaign
from tests.bench.campaigns import ROOT, play
from tests.bench.timing import compare, journal, report, row, seconds

RELEASE = "39c7f25"


def reading(built):
    one, hundred = built.evenings(1), built.evenings(100)
    for name, arguments in (("status --as NAME", ("status", "--as", "Ysa")), ("stats", ["stats"])):
        runs = journal(hundred, *arguments), journal(one, *arguments)
        first = seconds(runs[0])
        compare(f"`{name}`, 100 evenings against 1", 1.5, *runs, 21)
        row(f"The first `{name}`, with no `views.db`", f"{first * 1000:,.0f} ms")
        (hundred / "views.db").unlink()
    fixed = copy(hundred)
    journal(fixed, "fix", 5, ":", "Un autre titre")()
    runs = (journal(folder, "recap", "--all") for folder in (fixed, hundred))
    compare("`recap --all` after fixing entry 5, against before", 1.5, *runs, 3)


def publishing(built):
    hundred, released = built.evenings(100), release(built)
    journal(copy(built.evenings(1)), "publish", built.scratch / "warm-up")()
    first, old = [], []
    for _ in range(3):
        folder = copy(hundred)
        first.append(seconds(journal(folder, "publish", folder / "site")))
        old += [seconds(released)] if released else []
    name = f"First `publish`, against {RELEASE}"
    if released:
        report(name, 0.5, median(first), median(old))
    else:
        row(name, "not measured", "≤ 0.5×", None, f"`git archive {RELEASE}` failed")
    with Campaign.open(folder) as campaign:
        play(campaign, skipped=100, evenings=1)
    again = []
    for _ in range(7):
        later = copy(folder)
        before = stamps(later / "site")
        again.append(seconds(journal(later, "publish", later / "site")))
    report(
        "`publish` after one more evening, against the first", 0.15, *map(median, (again, first))
    )
    after = stamps(later / "site")
    pages = [name for name in after if name.endswith(".html")]
    rewritten = sum(after[name] != before.get(name) for name in pages)
    share, count = rewritten / len(pages), f"{rewritten} of {len(pages)}"
    row("The pages that it writes", f"{share:.0%}", "≤ 10%", share <= 0.1, count)
    (later / "views.db").unlink()
    journal(later, "publish", later / "fresh")()
    is_same = contents(later / "site") == contents(later / "fresh")
    row("Its bytes, against a fresh one's", "same" if is_same else "different", "same", is_same)


def release(built):
    """What publishes the same evenings with the release's code; None if git cannot give that."""
    code, folder = built.scratch / RELEASE, built.scratch / "released"
    try:
        archive = ["git", "-C", ROOT, "archive", RELEASE, "journal", "projections", "templates"]
        packed = subprocess.run(archive, check=True, capture_output=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
    with tarfile.open(fileobj=io.BytesIO(packed)) as files:
        files.extractall(code, filter="data")
    compileall.compile_dir(code, quiet=1)

    def run(*arguments):
        command, path = [sys.executable, "-m", "journal", *arguments], {"PYTHONPATH": str(code)}
        subprocess.run(command, check=True, capture_output=True, cwd=code, env=os.environ | path)

    run("new", folder, "--system", "mahamoth", "--lang", "fr")
    run("-c", folder, "play", built.evenings(100).with_suffix(".txt"))
    return lambda: run("-c", folder, "publish", tempfile.mkdtemp(dir=built.scratch))


def copy(folder):
    place = Path(tempfile.mkdtemp(dir=folder.parent))
    return shutil.copytree(folder, place, dirs_exist_ok=True)


def stamps(site):
    return {path.name: path.stat().st_mtime_ns for path in site.iterdir()}


def contents(site):
    return {path.name: path.read_bytes() for path in site.iterdir()}
