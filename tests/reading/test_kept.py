"""What is kept in views.db spares a reading of the history, and changes no answer."""

import pytest

from journal import Campaign
from journal.store.stream import Stream
from projections import bookmarks, kept_state

EVENING = ("session start", "roll Ysa 2d6", "roll Garde 1d6", "wound Ysa 1", "session end")


@pytest.fixture
def evenings(table, monkeypatch):
    monkeypatch.setattr(bookmarks, "_LEAF", 4)
    monkeypatch.setattr(kept_state, "SPARSE", 0)
    monkeypatch.setattr(kept_state, "SNAPSHOT_EVERY", 2)
    table.play("pc Ysa hp=50", "pc Kor hp=9", "npc Garde", "secret wound Kor 2", *EVENING * 12)
    table.campaign.keep_snapshots(64)
    return table


@pytest.fixture
def counted(evenings, read, monkeypatch):
    """Gives what a command printed, and how many entries it read."""
    entries, seen = Stream.entries, []
    monkeypatch.setattr(
        Stream, "entries", lambda *span: (seen.append(one) or one for one in entries(*span))
    )

    def run(command):
        seen.clear()
        return read(evenings, command).out, len(seen)

    return run


@pytest.mark.parametrize("command", ["stats", "status --as Ysa"])
def test_a_second_reading_reads_only_what_is_new(evenings, counted, command):
    first, cost = counted(command)
    again, less = counted(command)
    assert again == first
    assert cost > 55 and less < 10


@pytest.mark.parametrize("command", ["stats --as players", "status --as Ysa"])
def test_what_was_kept_gives_way_to_any_later_entry(evenings, counted, command):
    later = ("reveal 4 to=Ysa", "fix 8 5", "hide 6", "void 13", "undo", "merge Garde Kor")
    for line in (*later, "rename Kor Korin", "roll Ysa 1d20"):
        counted(command)
        evenings.play(line)
        kept, _ = counted(command)
        (evenings.folder / "views.db").unlink()
        assert kept == counted(command)[0]


def test_reading_as_a_character_leaves_the_journal_as_it_is(evenings, counted):
    before = (evenings.folder / "journal.db").read_bytes()
    counted("status --as Ysa")
    assert (evenings.folder / "journal.db").read_bytes() == before
    with Campaign.open(evenings.folder) as campaign:
        assert set(campaign.snapshots.seals()[64]) == {"gm", "players"}


def test_an_early_fix_does_not_make_the_summary_fold_each_session_afresh(evenings, counted):
    _, before = counted("recap --all")
    evenings.campaign.keep_snapshots(evenings.play("fix 1 hp=40").entry)
    assert counted("recap --all")[1] < 1.5 * before
