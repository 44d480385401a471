"""`verify` on journal.db itself: its rows, its columns and its snapshots."""

import json
import sys
import zlib

import pytest

from journal import Campaign
from journal.evidence.proof import proof_of
from journal.evidence.verify import verify_campaign
from projections.index import rebuild

OF_ENTRY = "CAST(state AS TEXT) LIKE '%%\"entry\":%d,%%'"
TYPED_ROLL = f"topic = 'roll.made' AND {OF_ENTRY % 7}"


def found(folder):
    return [(entry, cause.code) for entry, cause in verify_campaign(folder).problems]


def replacing(old, new, where):
    change = "state = replace(CAST(state AS TEXT), ?, ?)"
    return f"UPDATE stored_events SET {change} WHERE {where}", old, new


@pytest.mark.parametrize(
    ("statement", "first"),
    [
        (replacing('"faces":[3,4]', '"faces":[6,4]', TYPED_ROLL), (7, "altered")),
        (replacing('"entry":7', '"entry":700', TYPED_ROLL), (7, "misplaced")),
        (replacing('"entry":7', '"entry":"7"', TYPED_ROLL), (7, "unreadable")),
        (replacing('"players"', '"gm"', TYPED_ROLL), (7, "altered")),
        (replacing('"event":', '"event":{},"event":', TYPED_ROLL), (7, "unreadable")),
        (replacing('"generic"', '"os.path"', "originator_version = 1"), (0, "altered")),
        (replacing('"lang"', '"tongue"', "originator_version = 1"), (0, "altered")),
        (f"UPDATE stored_events SET topic = 'note.written' WHERE {TYPED_ROLL}", (7, "mislabelled")),
        (f"UPDATE stored_events SET topic = x'ff' WHERE {TYPED_ROLL}", (7, "mislabelled")),
        (f"UPDATE stored_events SET state = NULL WHERE {TYPED_ROLL}", (7, "unreadable")),
        (f"UPDATE stored_events SET state = x'fffe00' WHERE {TYPED_ROLL}", (7, "unreadable")),
        (f"UPDATE stored_events SET originator_version = 'x' WHERE {TYPED_ROLL}", (7, "missing")),
        (f"UPDATE stored_events SET originator_id = 'x' WHERE {TYPED_ROLL}", (0, "file-damaged")),
        (f"DELETE FROM stored_events WHERE {OF_ENTRY % 7}", (7, "missing")),
        ("DELETE FROM stored_events WHERE originator_version = 1", (0, "missing")),
        ("DELETE FROM stored_events", (0, "no-beginning")),
    ],
)
def test_whatever_is_done_to_a_row_is_reported(folder, tamper, statement, first):
    tamper(folder, statement)
    assert found(folder)[0] == first


def test_two_swapped_rows(folder, tamper):
    move = "UPDATE stored_events SET originator_version = ? WHERE originator_version = ?"
    tamper(folder, (move, -1, 3), (move, 3, 6), (move, 6, -1))
    assert found(folder)[0] == (1, "misplaced")


def test_each_roll_has_a_state_of_proof(evening):
    view = evening.view()
    states = {event["entry"]: proof_of(view, event) for event in view.events_of("roll.made")}
    assert states == dict.fromkeys((5, 6, 9, 11, 12), "verified") | {
        7: "typed",
        8: "sealed",
        15: "sealed",
    }


@pytest.mark.parametrize("entry", [6, 8, 15])
def test_an_altered_roll_has_failed_even_while_sealed(evening, entry):
    view = evening.view()
    event = next(view.events_of("roll.made", first=entry))
    event["roll"]["faces"][0] += 1
    assert proof_of(view, event) == "failed"


@pytest.fixture
def long(table, monkeypatch):
    """Snapshots at 10, 20 and 30, with corrections that reach behind them."""
    table.play("pc Ysa", "secret npc Ombre")
    monkeypatch.setattr("journal.campaign.SNAPSHOT_EVERY", 10**6)
    for entry in range(3, 35):
        table.play({11: "undo", 22: "void 4"}.get(entry, "gain Ysa counter=or 1"))
        if entry % 10 == 0:
            table.campaign.keep_snapshots(entry)
    return table


def snapshot(table, audience, entry):
    where = "WHERE originator_id = ? AND originator_version = ?"
    sql = f"SELECT state FROM stored_snapshots {where}"
    text = zlib.decompress(table.campaign.stream.database.one(sql, audience, entry)[0])
    return text, f"UPDATE stored_snapshots SET state = ? {where}"


def test_every_snapshot_is_compared_with_a_replay(long):
    findings = verify_campaign(long.folder)
    assert (findings.problems, findings.snapshots) == ([], 6)


def test_a_replay_longer_than_memory_goes_back_to_the_file(long, monkeypatch):
    monkeypatch.setattr("journal.store.recent._HELD", 3)
    monkeypatch.setattr("journal.evidence.snapshot_check._RECENT_STATES", 1)
    long.play("void 15")
    long.campaign.keep_snapshots(35)
    findings = verify_campaign(long.folder)
    assert (findings.problems, findings.snapshots) == ([], 8)


@pytest.mark.parametrize("audience", ["gm", "players"])
@pytest.mark.parametrize("entry", [10, 30])
def test_an_edited_snapshot_is_named(long, tamper, audience, entry):
    text, update = snapshot(long, audience, entry)
    edited = zlib.compress(text.replace(b'{"or":', b'{"or":9'))
    tamper(long.folder, (update, edited, audience, entry))
    assert found(long.folder) == [(entry, "snapshot-edited")]
    assert audience in long.run("verify", code=1).out


def test_a_snapshot_is_compared_by_meaning(long, tamper):
    text, update = snapshot(long, "gm", 20)
    respelled = json.dumps(json.loads(text), indent=1, sort_keys=True).encode()
    tamper(long.folder, (update, zlib.compress(respelled), "gm", 20))
    assert found(long.folder) == []


@pytest.mark.parametrize("junk", [b"junk", None, zlib.compress(b"[]"), zlib.compress(b"{}")])
def test_an_unreadable_snapshot_is_named_and_never_used(long, tamper, junk):
    before = long.status()
    tamper(long.folder, (snapshot(long, "gm", 30)[1], junk, "gm", 30))
    assert found(long.folder) == [(30, "snapshot-unreadable")]
    with Campaign.open(long.folder) as campaign:
        assert campaign.status() == before


def test_a_snapshot_planted_for_a_character_is_checked_too(long):
    stamp = long.view("Ysa").history.stamp
    long.campaign.snapshots.save("c1", 30, stamp, long.view().state(30))
    assert found(long.folder) == [(30, "snapshot-edited")]


def test_a_snapshot_that_a_hide_made_stale_is_no_problem(long):
    long.play("hide 15")
    findings = verify_campaign(long.folder)
    assert (findings.problems, findings.snapshots) == ([], 4)


@pytest.fixture
def in_two_processes(monkeypatch):
    monkeypatch.setattr("journal.alongside.WORTH_IT", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)


def test_two_processes_find_what_one_does(long, tamper, monkeypatch, request):
    alone = vars(verify_campaign(long.folder))
    request.getfixturevalue("in_two_processes")
    with monkeypatch.context() as patch:
        patch.setattr("journal.evidence.verify._inspect", None)
        assert vars(verify_campaign(long.folder)) == alone
    text, update = snapshot(long, "players", 20)
    tamper(long.folder, (update, zlib.compress(text.replace(b'"or":', b'"or":9')), "players", 20))
    assert found(long.folder) == [(20, "snapshot-edited")]


@pytest.mark.parametrize("python", [sys.executable, "no-such-python"])
def test_a_rebuild_keeps_nothing_of_an_edited_snapshot(
    long, tamper, in_two_processes, monkeypatch, python
):
    monkeypatch.setattr("sys.executable", python)
    text, update = snapshot(long, "gm", 30)
    tamper(long.folder, (update, zlib.compress(text.replace(b'"Ysa"', b'"Yza"')), "gm", 30))
    with Campaign.open(long.folder) as campaign:
        assert "Yza" in campaign.status()["characters"]
        rebuild(campaign)
        assert "Yza" not in campaign.status()["characters"]
    assert found(long.folder) == []
    assert b"Yza" not in (long.folder / "views.db").read_bytes()
