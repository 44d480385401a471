"""Nothing lost: real processes that race, die, and meet a full, locked or damaged disk."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from journal import Campaign
from journal.evidence.backup import backup
from journal.evidence.verify import verify_campaign

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")

# The real command, in a process that first does something to itself.
_AFTER = "import sys; from journal.cli import main\n{}\nmain(sys.argv[1:])"
# Root ignores permissions. Once it is nobody, it may be unable to read the code: load that first.
_AS_NOBODY = """
import difflib, os, journal.cli.verify
import journal.rules.generic, journal.rules.mahamoth, journal.rules.wod
from journal.messages import catalogue, topics
[catalogue("en", topic) for topic in topics()]
if os.getuid() == 0:
    os.setgid(65534); os.setuid(65534)
"""


def run_after(prelude, folder, *arguments, input=""):
    command = [sys.executable, "-c", _AFTER.format(prelude), "-c", folder, "--json", *arguments]
    done = subprocess.run(command, input=input, capture_output=True, text=True, check=False)
    assert not done.stderr, done.stderr
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def start(folder, *arguments, stdin=subprocess.PIPE):
    command = [sys.executable, "-m", "journal", "-c", folder, "--json", *arguments]
    return subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, text=True)


def feed(process, lines):
    process.stdin.write("".join(f"{line}\n" for line in lines))
    process.stdin.flush()


def stored(folder):
    with Campaign.open(folder) as campaign:
        return {one["entry"]: contents(one) for one in campaign.entries()}


def contents(entry):
    return [(event.get("text"), event.get("roll")) for event in entry["events"] if "roll" in event]


def test_eight_writers_lose_and_duplicate_nothing(table):
    writers = [start(table.folder, "play") for _ in range(8)]

    for writer in writers:  # all are up before the race starts
        feed(writer, ["roll 1d6"])
    answers = [json.loads(writer.stdout.readline()) for writer in writers]
    for rank, writer in enumerate(writers):
        feed(writer, (f"roll 2d6 : {rank}-{turn}" for turn in range(25)))
    for writer in writers:
        answers += map(json.loads, writer.communicate()[0].splitlines())
        assert writer.returncode == 0
    assert sorted(answer["entry"] for answer in answers) == list(range(1, 209))
    assert stored(table.folder) == {answer["entry"]: contents(answer) for answer in answers}
    findings = verify_campaign(table.folder)
    assert (findings.problems, findings.rolls["sealed"]) == ([], 208)


def test_retries_with_one_key_record_once_even_at_the_same_time(table):
    retries = [start(table.folder, "roll", "3d1000", "--key", "msg-1") for _ in range(3)]
    answers = [json.loads(retry.communicate()[0]) for retry in retries]
    assert [(one["entry"], one["roll"]) for one in answers] == [(1, answers[0]["roll"])] * 3
    other = table.run("roll", "1d6", "--key", "msg-1", "--json", code=1)
    assert (other.json["error"]["code"], table.status()["entry"]) == ("key-reused", 1)


def test_a_killed_writer_leaves_every_acknowledged_entry_and_no_partial_one(tmp_path):
    Campaign.create(tmp_path, "generic").close()
    acknowledged, script = {}, tmp_path / "rolls.txt"
    script.write_text("roll 2d6\n" * 3000)  # too long for a Windows pipe that nobody empties
    for delay in (0, 0.003, 0.011, 0.029, 0.071):
        with script.open() as lines, start(tmp_path, "play", stdin=lines) as writer:
            first = writer.stdout.readline()
            time.sleep(delay)
            writer.kill()
            whole = [line for line in (first, *writer.stdout) if line.endswith("\n")]
        assert 0 < len(whole) < 3000
        acknowledged |= {one["entry"]: contents(one) for one in map(json.loads, whole)}
        entries = stored(tmp_path)
        assert acknowledged == {entry: entries[entry] for entry in acknowledged}
        assert all(len(rolls) == 1 for rolls in entries.values())
        assert verify_campaign(tmp_path).problems == []


@pytest.mark.parametrize(
    ("prelude", "code"),
    [
        pytest.param(
            "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))",
            "disk-error",
            marks=posix,
            id="the system refuses to write",
        ),
        pytest.param(
            "from journal.store.database import Database as D; check = D.check_format\n"
            "D.check_format = lambda self: (check(self), self.all('PRAGMA max_page_count = 30'))",
            "disk-full",
            id="SQLite runs out of pages",
        ),
    ],
)
def test_a_full_disk_refuses_lines_and_keeps_the_earlier_ones(tmp_path, prelude, code):
    Campaign.create(tmp_path, "generic").close()
    status, answers = run_after(prelude, tmp_path, "play", input=f"note {'x' * 9000}\n" * 12)
    kept = [answer["entry"] for answer in answers if "entry" in answer]
    assert status == 1 and 0 < len(kept) < 12
    assert {answer["error"]["code"] for answer in answers if "error" in answer} == {code}
    assert list(stored(tmp_path)) == kept
    with Campaign.open(tmp_path) as campaign:
        assert campaign.play("note De la place").entry == len(kept) + 1
    assert verify_campaign(tmp_path).ok


def test_a_locked_campaign_can_be_read_and_says_why_it_cannot_be_written(table):
    impatient = "from journal.store import database; database.LOCK_DEADLINE = 0.2"
    with table.campaign.transaction():
        table.play("note Pas encore validé")
        status, (answer,) = run_after(impatient, table.folder, "roll", "1d6")
        assert (status, answer["error"]["code"]) == (1, "locked")
        assert table.run("verify", "--json").json["entry"] == 0
    assert table.run("roll", "1d6", "--json").json["entry"] == 2


@posix
@pytest.mark.parametrize("folder_mode", [0o555, 0o777])
def test_a_read_only_campaign_can_be_read_and_says_why_it_cannot_be_written(folder_mode):
    with tempfile.TemporaryDirectory() as name:  # tmp_path is closed to other users
        folder = Path(name)
        with Campaign.create(folder, "generic") as campaign:
            campaign.play("pc Ysa")
        (folder / "journal.db").chmod(0o444)
        folder.chmod(folder_mode)
        status, (answer,) = run_after(_AS_NOBODY, folder, "roll", "1d6")
        assert (status, answer["error"]["code"]) == (1, "read-only")
        assert run_after(_AS_NOBODY, folder, "verify")[1][0]["ok"]
        assert [path.name for path in folder.iterdir()] == ["journal.db"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: bytes(100) + data[100:],
        lambda data: b"",
    ],
    ids=["cut", "overwritten", "no header", "emptied"],
)
def test_a_damaged_journal_is_named_and_a_backup_brings_it_back(table, damage):
    table.play("pc Ysa", "roll Ysa 2d6")
    before, copy, path = table.status(), backup(table.campaign), table.folder / "journal.db"
    table.campaign.close()
    path.write_bytes(damaged := damage(path.read_bytes()))
    for arguments in (["roll", "1d6"], ["verify"]):
        run = table.run(*arguments, code=1)
        assert "journal.db" in run.out + run.err and "backups/" in run.out + run.err
    assert path.read_bytes() == damaged
    shutil.copy(copy, path)
    with Campaign.open(table.folder) as campaign:
        assert campaign.status() == before
    assert verify_campaign(table.folder).ok


def test_a_newer_format_is_refused_and_left_alone(table):
    table.campaign.close()
    path = table.folder / "journal.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    for arguments in (["roll", "1d6"], ["verify"]):
        assert table.run(*arguments, "--json", code=1).json["error"]["code"] == "newer-format"
    assert path.read_bytes() == before


def test_a_path_may_hold_what_a_uri_cannot(journal, tmp_path):
    folder = "Été 100%/partie #2" + " ?" * (os.name == "posix")
    journal("new", folder, "--system", "generic", cwd=tmp_path)
    journal("-c", folder, "play", input="roll 1d6\nsession end\n", cwd=tmp_path)
    journal("-c", folder, "export", "--as", "gm", "-o", f"{folder}/%41#.jsonl", cwd=tmp_path)
    journal("restore", f"{folder}/%41#.jsonl", f"{folder} bis", cwd=tmp_path)
    assert verify_campaign(tmp_path / f"{folder} bis").rolls["verified"] == 1
    assert len(list((tmp_path / folder / "backups").iterdir())) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["Été 100%"]


def test_the_environment_cannot_redirect_or_encrypt_the_store(table, tmp_path):
    elsewhere = str(tmp_path / "elsewhere.db")
    env = {f"{prefix}SQLITE_DBNAME": elsewhere for prefix in ("", "CAMPAIGN_", "APPLICATION_")}
    env |= {"PERSISTENCE_MODULE": "eventsourcing.popo", "CIPHER_KEY": "A" * 43 + "="}
    table.run("note", "En clair", env=env | {"COMPRESSOR_TOPIC": "zlib"})
    assert b"En clair" in list(table.campaign.stream.raw_rows())[-1][2]
    assert not Path(elsewhere).exists()
