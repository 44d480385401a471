import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from journal import Campaign, Refusal
from projections import index
from projections.annals import Annals
from projections.audit.ledger import Ledger
from tests.seeding import over_seeds

AUDIENCES = ("gm", "players", "Ysa")
LINES = """
    roll Ysa 2d6 | secret roll Noé 3d6kh2 | wound Ysa 3 | heal Ysa 2 | damage Garde1 1d6 | undo
    void {n} | void {n} | fix {n} wound Noé 1 | reveal {n} | hide {n} | reveal {n} to=Ysa
    secret note plot{n} | secret to=Noé roll Assassin 1d6 | rename Noé Noé{n} | merge Noé Ysa
    reveal Assassin as=Ombre | reveal Assassin | session end | session start absent=Noé
    combat start | initiative Ysa 5 Assassin 9 Garde1 3 | next | combat end | dispute {n} : no
"""
READINGS = ("log", "log --json --as players", "search ysa --as Ysa", "status --at 9", "audit 7")


def query(table, sql):
    with closing(sqlite3.connect(table.folder / "views.db")) as db, db:
        return db.execute(sql).fetchall()


def catch_up(table):
    for audience in AUDIENCES:
        index.select(table.campaign, audience, index.Selection())


def dump(table):
    names = ("characters", "sessions", "rolls", "dice", "entries")
    names += ("entries_as_players", "entries_as_c1")
    query(table, "INSERT INTO entries_fts (entries_fts, rank) VALUES ('integrity-check', 1)")
    return {name: query(table, f"SELECT * FROM {name}") for name in names}


@over_seeds(6, quick=2)
def test_catching_up_line_by_line_equals_rebuilding(table, seed):
    chance, lines = random.Random(seed), LINES.strip().replace("\n", "|").split("|")
    table.play("pc Ysa hp=9", "pc Noé hp=9", "npc Garde count=2 hp=6", "secret npc Assassin")
    for _ in range(5):
        for _ in range(14):
            head = table.view().head
            with suppress(Refusal):
                table.play(chance.choice(lines).format(n=chance.randint(4, head)))
                catch_up(table)
        caught_up = dump(table)
        assert not index.mend(table.campaign)
        assert query(table, "PRAGMA foreign_key_check") == []
        index.rebuild(table.campaign)
        catch_up(table)
        assert dump(table) == caught_up
    for view in map(table.view, AUDIENCES):
        for entry in view.entries():
            alone = Annals(view).entry(entry.number)
            assert alone._replace(before=entry.before, after=entry.after) == entry
        ledger = Ledger(view, view.character("Ysa"), "hp")
        moves = [move for move in ledger.moves() if not move.voided]
        assert sum(move.after - move.before for move in moves) == ledger.value


def test_the_tables_join_up(evening, read):
    read(evening, "log")
    sql = """SELECT name, title, face, kept FROM dice JOIN rolls ON roll = rolls.id
             JOIN characters ON character = characters.id JOIN entries ON entry = entries.number
             JOIN sessions ON session = sessions.number WHERE label = 'climbing'"""
    assert query(evening, sql) == [("Ysa", "Les soutes", *die) for die in ((4, 1), (1, 0), (3, 1))]


def test_only_new_entries_are_projected(evening, read):
    read(evening, "log")
    query(evening, "UPDATE entries SET text = 'untouched' WHERE number = 7")
    evening.play("note more", "undo")
    read(evening, "log")
    assert query(evening, "SELECT text FROM entries WHERE number = 7") == [("untouched",)]


def test_deleting_every_cache_changes_no_output(evening, read):
    with evening.campaign.transaction():
        evening.play(*["roll Ysa 1d6"] * 170)
    before = [read(evening, line) for line in READINGS]
    (evening.folder / "views.db").unlink()
    evening.campaign.stream.database.all("DROP TABLE stored_snapshots")
    assert [read(evening, line) for line in READINGS] == before
    assert read(evening, "rebuild --json").json == {"entries": 190}
    for view in map(evening.view, ("gm", "players")):
        assert [view.history.unsnapshotted(at) for at in (80, 165, 190)] == [0, 5, 0]
    assert [read(evening, line) for line in READINGS] == before


DAMAGE = {
    "garbage": lambda table, path: path.write_bytes(b"not a database" * 99),
    "cut": lambda table, path: path.write_bytes(path.read_bytes()[:9000]),
    "foreign": lambda table, path: query(table, "PRAGMA application_id = 7"),
    "outdated": lambda table, path: query(table, "PRAGMA user_version = 0"),
    "no-table": lambda table, path: query(table, "DROP TABLE entries_fts"),
    "nonsense": lambda table, path: query(table, "UPDATE checkpoints SET entry = 'x'"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_file_is_rebuilt_silently(evening, read, damage):
    before = read(evening, "search ysa")
    query(evening, "DELETE FROM dice")
    DAMAGE[damage](evening, evening.folder / "views.db")
    assert read(evening, "search ysa") == before
    assert query(evening, "SELECT count(*) FROM dice") == [(4,)]


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM entries WHERE number = 6",
        "DELETE FROM entries_as_players WHERE number = 6",
        "DELETE FROM entries_fts WHERE rowid = 6",
        "DELETE FROM checkpoints",
        "DELETE FROM dice",
    ],
)
def test_a_deleted_row_is_noticed_by_the_next_reading(evening, read, sql):
    lines = ("log", "search gaia", "search gaia --as players")
    before = [read(evening, line) for line in lines], query(evening, "SELECT * FROM dice")
    query(evening, sql)
    after = [read(evening, line) for line in lines]
    read(evening, "log")
    assert (after, query(evening, "SELECT * FROM dice")) == before


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM entries WHERE number = 6",
        "UPDATE entries SET session = 9 WHERE number = 6",
        "UPDATE entries_as_players SET words = '' WHERE number = 6",
        "UPDATE dice SET face = 6",
        "DELETE FROM entries_fts_data WHERE id > 10",
    ],
)
def test_verify_makes_a_changed_index_again(evening, read, sql):
    catch_up(evening)
    evening.play("void 7", "rename Noé Noah", "reveal 17", "roll Ysa 2d6")
    catch_up(evening)
    before = dump(evening)
    assert read(evening, "verify --json").json["views_rebuilt"] is False
    query(evening, sql)
    assert "views.db" in read(evening, "verify").out
    catch_up(evening)
    assert dump(evening) == before


def test_it_reads_where_views_cannot_be_written(evening, read):
    (evening.folder / "views.db").mkdir()
    assert read(evening, "search gaia --json").entries == [6]
    assert read(evening, "rebuild --json", 1).json["error"]["code"] == "cannot-rebuild"


@pytest.mark.parametrize("since", [[], ["note new"], ["note new", "note newer"]])
def test_an_older_backup_takes_the_index_back(table, read, tmp_path, since):
    table.play("note first")
    table.campaign.stream.database.all("VACUUM INTO ?", str(tmp_path / "backup.db"))
    table.play("note lost")
    assert read(table, "search lost --json").entries == [2]
    table.campaign.close()
    shutil.copy(tmp_path / "backup.db", table.folder / "journal.db")
    table.campaign = Campaign.open(table.folder)
    for line in since:
        table.play(line)
    assert read(table, "search lost --json").entries == []
    assert len(read(table, "search new --json").entries) == len(since)


def test_readers_at_once_all_get_the_answer(evening):
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: evening.run("search", "gaia", "--json"), range(4)))
    assert [run.json["entry"] for run in runs] == [6] * 4
