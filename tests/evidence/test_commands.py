"""receipt, verify, export, restore and backup, as they are typed."""

import shutil

import pytest

from journal import Campaign, Refusal
from journal.evidence.backup import LATEST_KEPT, backup
from journal.evidence.export import export_lines
from journal.evidence.receipt import receipt
from journal.evidence.restore import restore
from journal.evidence.saving import save
from journal.evidence.verify import verify_campaign


@pytest.fixture
def full(evening, tmp_path):
    save(tmp_path / "full.jsonl", export_lines(evening, "gm"))
    return tmp_path / "full.jsonl"


def test_a_player_verifies_an_export_with_no_campaign(journal, folder, tmp_path, receipts):
    kept = journal("-c", folder, "receipt").out
    assert kept == f"{receipts[15]}\n"
    journal("-c", folder, "export", "-o", tmp_path / "players.jsonl")
    shutil.rmtree(folder)
    assert journal("verify", "players.jsonl", cwd=tmp_path).out == (
        "History is internally consistent up to entry 15 (41 events).\n"
        "Rolls: 3 verified against their seed, 1 sealed, 1 typed, 1 withheld.\n"
        "Players can check a sealed roll once its session ends; a secret roll stays sealed.\n"
        "1 entry is secret or the GM's alone: only its fingerprints are there.\n"
        "1 public event is withheld by `hide`.\n"
        "Only a receipt kept from earlier shows that it was not rewritten or cut: "
        "add --receipt RECEIPT\n"
    )
    (tmp_path / "reçu.txt").write_text(kept, "utf-16")
    run = journal("verify", "players.jsonl", "--receipt", "reçu.txt", "--lang", "fr", cwd=tmp_path)
    assert run.out.startswith("Le reçu concorde : rien n'a changé jusqu'à l'entrée 15")


def test_a_failure_exits_1_with_its_entry(journal, folder, tamper):
    tamper(folder, "UPDATE stored_events SET state = 'x' WHERE topic = 'note.written'")
    report = journal("-c", folder, "verify", "--json", code=1).json
    assert (report["ok"], [problem["entry"] for problem in report["problems"]]) == (False, [13])
    assert "#13 An event cannot be read." in journal("verify", folder, code=1).out


def test_half_a_receipt_is_refused_rather_than_ignored(journal, folder, receipts):
    run = journal("-c", folder, "verify", "--json", "--receipt", receipts[3][:-5], code=1)
    assert run.json["error"]["code"] == "not-a-receipt"


def test_only_the_full_export_holds_secrets_and_seeds(journal, folder, evening):
    first, live = evening.stream.events_of(["seed.kept"], 1, 15)
    secrets = ["CONFIDENTIEL", first["secret"], live["open"], live["secret"]]
    full, players = journal("-c", folder, "export", "--as", "mj"), journal("-c", folder, "export")
    assert all(secret in full.out for secret in secrets) and "Do not give" in full.err
    assert "écoutille" in players.out and first["open"] in players.out and not players.err
    others = [
        players.out,
        b"".join(export_lines(evening, "Kor")).decode(),
        journal("-c", folder, "export", "--format", "csv").out,
        journal("-c", folder, "verify", "--json").out,
    ]
    assert [secret for secret in secrets if secret in "".join(others)] == []


def test_a_csv_name_is_enough(journal, folder, tmp_path):
    journal("-c", folder, "export", "-o", tmp_path / "jets.CSV")
    assert (tmp_path / "jets.CSV").read_text("utf-8-sig").startswith("Entry,Session,")


def test_a_failed_export_leaves_the_old_file(tmp_path):
    def failing():
        yield b"half"
        raise OSError(28, "No space left on device")

    (tmp_path / "out").write_bytes(b"old")
    with pytest.raises(Refusal, match="No space left"):
        save(tmp_path / "out", failing())
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out", b"old")]


def test_an_export_never_overwrites_a_journal(evening):
    for path in (evening.folder / "journal.db", backup(evening)):
        with pytest.raises(Refusal, match="would destroy"):
            save(path, [b"{}"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_restored_campaign_is_the_same_and_plays_on(evening, full, tmp_path, encoding):
    original = full.read_bytes()
    full.write_text(original.decode(), encoding, newline="\r\n")
    with restore(full, tmp_path / "again") as again:
        assert (receipt(again), again.status()) == (receipt(evening), evening.status())
        assert b"".join(export_lines(again, "gm")) == original
        assert again.play("roll Ysa 3d1000").roll == evening.play("roll Ysa 3d1000").roll
    assert verify_campaign(tmp_path / "again").ok


@pytest.mark.parametrize(
    ("system", "lines"),
    [
        ("mahamoth", ["pc Ysa", "time +10min", "roll Ysa 56", "wound Ysa 12", "stabilise Ysa"]),
        ("wod", ["pc Max", "wound Max 2"]),
    ],
)
def test_a_campaign_is_restored_whatever_it_ends_with(new_table, tmp_path, system, lines):
    table = new_table(system)
    for line in lines:
        last = table.play(line).events[-1]
        save(tmp_path / "full.jsonl", export_lines(table.campaign, "gm"))
        with restore(tmp_path / "full.jsonl", tmp_path / str(last["entry"])) as again:
            assert (receipt(again), again.status()) == (receipt(table.campaign), table.status())
    assert last["type"] in table.campaign.system.events


def test_what_a_killed_export_left_is_swept_by_the_next(tmp_path):
    (tmp_path / ".out[1].4242.part").write_bytes(b"since hidden")
    save(tmp_path / "out[1]", [b"new"])
    assert [path.name for path in tmp_path.iterdir()] == ["out[1]"]


def test_restore_prints_the_receipt(journal, full, tmp_path, receipts):
    assert receipts[15] in journal("restore", full, tmp_path / "again").out
    assert "already a campaign" in journal("restore", full, tmp_path / "again", code=1).err


def test_restore_creates_nothing_from_a_bad_export(evening, export_of, tmp_path):
    exports = {"partial-export": export_of(evening, "players")}
    exports |= {code: export_of(evening, "gm") for code in ("faulty-export", "truncated-export")}
    exports["faulty-export"].remove(7)
    exports["truncated-export"].remove(15)
    unplayable = export_of(evening, "gm")
    del unplayable.event(1, "character.created")["name"]
    unplayable.rechain()
    for code, export in [*exports.items(), ("faulty-export", unplayable)]:
        (tmp_path / "bad.jsonl").write_text(export.text, "utf-8")
        with pytest.raises(Refusal) as caught:
            restore(tmp_path / "bad.jsonl", tmp_path / "new" / "campaign")
        assert (caught.value.code, (tmp_path / "new").exists()) == (code, False)


def test_a_backup_holds_what_is_still_in_the_log(evening, journal, tmp_path):
    with Campaign.open(evening.folder) as reader:
        reader.stream.database.all("BEGIN")
        reader.status()
        evening.play("note Tout juste écrit")
        assert (evening.folder / "journal.db-wal").stat().st_size > 0
        path = journal("-c", evening.folder, "backup", "--json").json["path"]
    (tmp_path / "copy").mkdir()
    shutil.copy(path, tmp_path / "copy" / "journal.db")
    with Campaign.open(tmp_path / "copy") as copy:
        assert receipt(copy) == receipt(evening)
        assert copy.stream.database.one("PRAGMA journal_mode")[0] == "wal"


def test_the_latest_backups_are_kept_and_the_last_of_each_month(evening):
    folder = evening.folder / "backups"
    folder.mkdir()
    old = [f"journal-2026-{day}T200000Z-000001.db" for day in ("01-05", "01-19", "02-02")]
    recent = [f"journal-2026-03-{day:02}T200000Z-000002.db" for day in range(1, LATEST_KEPT)]
    for name in ("journal-avant-la-fin.db", *old, *recent):
        (folder / name).touch()
    evening.clock = lambda: "2026-04-01T00:30:00+02:00"
    assert backup(evening).name == "journal-2026-03-31T223000Z-000015.db"
    assert sorted(path.name for path in folder.iterdir()) == [
        *old[1:],
        *recent,
        "journal-2026-03-31T223000Z-000015.db",
        "journal-avant-la-fin.db",
    ]
