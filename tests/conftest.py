"""A table to play lines at, and the real command, both on real SQLite files."""

import gc
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from journal import Campaign, Refusal
from journal.rules import SYSTEMS
from projections.echo import echo
from tests.shapes import faults_of

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or each full collection of garbage walks through every module and test again."""
    gc.freeze()
    gc.set_threshold(20_000)


class Table:
    def __init__(self, folder, system, lang, title):
        """`system` may also be one of generic's games, such as d20."""
        self.folder = folder
        system, game = (system, None) if system in SYSTEMS else ("generic", system)
        self.campaign = Campaign.create(folder, system, lang, title, game)
        # Waiting for the disk is tested once, with real processes; here it only costs time.
        self.campaign.stream.database.all("PRAGMA synchronous = OFF")

    def play(self, *lines):
        """Gives what the last line recorded."""
        for line in lines:
            played = self.campaign.play(line)
            for event in played.events:
                assert not faults_of(event, self.campaign.system), line
        return played

    def refusal(self, line):
        """Also checks that nothing was written, and that both languages have words for it."""
        before = self.campaign.stream.head()
        with pytest.raises(Refusal) as caught:
            self.campaign.play(line)
        assert self.campaign.stream.head() == before
        refusal = caught.value
        for refusal.lang in ("en", "fr", self.campaign.lang):
            assert refusal.message and refusal.hint
        return refusal

    def warnings(self, line):
        return [warning["code"] for warning in self.play(line).warnings]

    def echo(self, line):
        played = self.play(line)
        return "\n".join(echo(played))

    def view(self, audience="gm"):
        return self.campaign.view(audience)

    def status(self, audience="gm", at=None):
        return self.campaign.status(audience, at)

    def __getitem__(self, name):
        return self.status()["characters"][name]

    def run(self, *arguments, **options):
        return run_journal("-c", self.folder, *arguments, **options)


class Run:
    def __init__(self, process):
        self.code = process.returncode
        self.out = process.stdout.decode(errors="replace").replace("\r\n", "\n")
        self.err = process.stderr.decode(errors="replace").replace("\r\n", "\n")

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


def run_journal(*arguments, input=b"", cwd=None, env=None, code=0):
    """Runs `journal` in a process of its own, and checks its exit code unless that is None."""
    inherited = {key: value for key, value in os.environ.items() if key != "JOURNAL_CAMPAIGN"}
    process = subprocess.run(
        [sys.executable, "-m", "journal", *map(str, arguments)],
        input=input.encode() if isinstance(input, str) else input,
        capture_output=True,
        cwd=cwd,
        env=inherited
        | {"LC_ALL": "C.UTF-8", "PYTHONUTF8": "1", "JOURNAL_DEBUG": "1"}
        | (env or {}),
        check=False,
    )
    run = Run(process)
    assert "Traceback" not in run.err, run.err
    assert code is None or run.code == code, run.out + run.err
    return run


@pytest.fixture(scope="session")
def journal():
    return run_journal


@pytest.fixture
def new_table(tmp_path):
    tables = []

    def new(system="generic", lang="en", title=None):
        tables.append(Table(tmp_path / f"campaign{len(tables)}", system, lang, title))
        return tables[-1]

    yield new
    for table in tables:
        table.campaign.close()


@pytest.fixture
def table(new_table):
    """A rule system's own tests override this one."""
    return new_table()


@pytest.fixture(scope="session")
def scripts():
    """Evenings written for testing, with the right results in their comments."""
    return Path(__file__).parent / "scripts"


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference folder ../shared is absent")
    return folder
