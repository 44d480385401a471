"""journal.db in a synced folder: copied, or replaced, while the table is open."""

import os
import shutil
from contextlib import closing

import pytest

from journal import Campaign, Refusal
from journal.evidence.verify import verify_campaign
from journal.store.files import open_file

renames = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody rename over an open file")


def notes(folder):
    assert verify_campaign(folder).ok
    with Campaign.open(folder) as campaign:
        return [event["text"] for event in campaign.view().events_of("note.written")]


@pytest.fixture
def copied(tmp_path):
    """journal.db alone, as another computer gets it."""

    def copy(table, *lines):
        folder = tmp_path / f"copy{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        shutil.copy(table.folder / "journal.db", folder)
        with Campaign.open(folder) as campaign:
            for line in lines:
                campaign.play(line)
        return folder

    return copy


def test_the_file_alone_is_whole_after_every_line(table, copied):
    for count in range(1, 4):
        table.play("note Un")
        assert len(notes(copied(table))) == count
        assert (table.folder / "journal.db-wal").stat().st_size == 0


@pytest.mark.parametrize("then", ["the reader leaves", "the prompt looks again"])
def test_it_is_whole_again_once_a_long_reading_ends(table, copied, then):
    with Campaign.open(table.folder) as reader:
        reader.stream.database.all("BEGIN")
        reader.status()
        table.play("note Un")
        if then == "the prompt looks again":
            reader.stream.database.all("COMMIT")
            table.campaign.stream.head()
            assert notes(copied(table)) == ["Un"]
    assert notes(copied(table)) == ["Un"]


@pytest.mark.parametrize("theirs", [0, 1, 60], ids=["older", "as long", "longer"])
@pytest.mark.parametrize("put", [shutil.move, shutil.copy2], ids=["renamed", "overwritten"])
def test_a_replaced_file_is_noticed_before_anything_is_written(table, copied, put, theirs):
    table.play("note Commun")
    other = copied(table, *["note Là-bas"] * theirs) / "journal.db"
    table.play("note Ici")
    arrived = other.read_bytes()
    put(other, table.folder / "journal.db")
    for attempt in (lambda: table.campaign.play("note Perdu"), table.status) * 2:
        with pytest.raises(Refusal, match="was replaced"):
            attempt()
    table.campaign.close()
    assert (table.folder / "journal.db").read_bytes() == arrived
    assert notes(table.folder) == ["Commun", *["Là-bas"] * theirs]


@renames
def test_what_a_replaced_file_held_is_kept_beside_the_new_one(table, copied):
    other = copied(table, "note Là-bas")
    table.play("note Ici")
    head = table.campaign.stream.head()
    (other / "journal.db").replace(table.folder / "journal.db")
    with pytest.raises(Refusal) as caught:
        table.campaign.play("note Perdu")
    (kept,) = table.folder.glob("journal-replaced-*.db")
    assert f'journal join "{kept}"' in caught.value.hint
    with closing(open_file(kept, "read")) as stream:
        assert stream.head() == head


@renames
def test_a_script_is_not_stored_in_a_file_replaced_meanwhile(table, copied):
    other = copied(table, "note Là-bas")
    with pytest.raises(Refusal, match="was replaced"), table.campaign.transaction():
        table.play("note Ici")
        (other / "journal.db").replace(table.folder / "journal.db")
    assert notes(table.folder) == ["Là-bas"]


def test_a_file_overwritten_and_then_added_to_is_noticed(table, copied):
    other = copied(table, "note Là-bas")
    table.play("note Ici")
    shutil.copy(other / "journal.db", table.folder)
    with Campaign.open(table.folder) as second:
        second.play("note Ensuite")
    with pytest.raises(Refusal, match="was replaced"):
        table.campaign.play("note Perdu")
    assert notes(table.folder) == ["Là-bas", "Ensuite"]


def test_a_sound_file_beside_another_copys_log_is_not_called_damaged(table, copied):
    other = copied(table, *[f"note {'x' * 9000}"] * 5)
    table.play("note Ici")
    shutil.copy(other / "journal.db", table.folder)
    with pytest.raises(Refusal) as caught:
        Campaign.open(table.folder)
    assert caught.value.code == "stale-log"


def test_another_terminal_or_a_new_date_is_no_replacement(table):
    table.play("note Un")
    with Campaign.open(table.folder) as second:
        second.play("note Deux")
    (table.folder / "journal.db").touch()
    assert table.play("note Trois").entry == 3
