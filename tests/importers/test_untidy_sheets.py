"""One bad cell costs one row at most, and what a workbook hides stays hidden."""

import io
import json
import re
import zipfile

import pytest

from journal.importers.recording import record
from journal.importers.sheet.headings import read_map
from journal.importers.sheet.workbook import prepare
from tests.importers.logs import FAULTS, write_ods, write_xlsx

ROWS = [["Who", "d20", "Notes"], ["Ysa", 4, "one"], ["Warden", 20, "two"]]


def faces(reading):
    return [die.face for one in reading.records for die in one.rolls[0].dice]


def codes(remarks):
    return [remark.reason.code for remark in remarks]


def edited(path, part, old, new):
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    assert old in parts[part]
    with zipfile.ZipFile(path, "w") as book:
        for name, xml in parts.items():
            book.writestr(name, xml.replace(old, new) if name == part else xml)
    return path


def test_a_mistyped_time_gets_a_warning(read):
    reading = read(FAULTS / "mistyped-time.csv", die=20)
    assert faces(reading) == [7, 14, 9]
    (warning,) = reading.warnings
    assert (warning.code, "line 3" in warning.say("en")) == ("odd-times", True)


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("01/02/2026", "doubtful-date"),
        ("2026-13-45", "bad-date"),
        ("20266-01-05", "bad-date"),
        ('"2026', "open-quote"),
    ],
)
def test_one_bad_date_costs_one_row(read, cell, code):
    reading = read(f'Date,Who,d6\n2026-01-05,Ysa,1\n{cell},Ysa,2\n2026-01-06,"Kor, Jr",3\n')
    assert (faces(reading), codes(reading.skipped)) == ([1, 3], [code])


def test_a_note_may_span_lines(read):
    assert faces(read('Who,Notes,d6\nYsa,"two\nlines",1\nKor,,2\n')) == [1, 2]


def test_dates_that_date_nothing_are_episodes(read):
    reading = read("Day,Who,d6\nMonday,Ysa,1\n,Ysa,2\nFriday,Kor,3\n")
    assert [one.episode for one in reading.records] == ["Monday", "Monday", "Friday"]


def test_a_column_that_numbers_the_rows_is_no_roll(read):
    reading = read(FAULTS / "row-counter.csv", die=6)
    assert [one.rolls[0].total for one in reading.records] == [9, 8, 6]
    gapped = read("Roll,Die 1,Die 2\n1,4,5\n2,6,2\n4,3,3\n", die=6)
    assert [one.rolls[0].total for one in gapped.records] == [9, 8, 6]
    assert faces(read("Roll #,Result\n7,6\n8,2\n9,5\n", die=6)) == [6, 2, 5]
    assert faces(read("Who,Roll\nYsa,1\nYsa,2\nYsa,3\n", die=6)) == [1, 2, 3]


@pytest.mark.parametrize(
    "turns", [["Red Blue"], ["Red", "Blue"], ["Red", "Red Blue", "Blue"], ["Blue Red", "Red"]]
)
def test_each_column_of_dice_comes_once_in_any_order(table, read, turns):
    for turn in turns * 2:
        columns = read_map(f"faces={name}" for name in turn.split())
        record(table.campaign, read(FAULTS / "column-a-die.csv", die=6, columns=columns))
    thrown = [face for one in table.view().events_of("roll.made") for face in one["roll"]["faces"]]
    assert sorted(thrown) == [3, 3, 4, 6]


def test_a_column_of_dice_left_out_is_reported(read):
    (unread,) = read(FAULTS / "column-a-die.csv", die=6, columns={"faces": "Red"}).unread
    assert (unread.rolls, "“Blue”" in unread.reason.say("en")) == (2, True)


def test_a_hidden_row_is_secret_and_a_date_is_no_dice(table, read):
    report = record(table.campaign, read(FAULTS / "date-as-dice.xlsx"))
    assert [one.rolls[0].dice[0].face for one in report.added] == [17, 3, 20]
    assert codes(report.skipped) == ["date-as-dice"]
    assert [warning.code for warning in report.warnings] == ["hidden-rows"]
    seen = json.dumps([*table.campaign.entries("players"), table.status("players")])
    assert "HIDDEN ROW" not in seen and "Warden" not in seen


@pytest.mark.parametrize(
    ("column", "expected"), [(3, (False, "", "one")), (1, (True, "one", ""))], ids=["notes", "who"]
)
def test_a_hidden_column_stays_the_gms(read, tmp_path, column, expected):
    write_xlsx(xlsx := tmp_path / "xlsx", Rolls=ROWS)
    hidden = f'<cols><col min="{column}" max="{column}" hidden="1"/></cols><sheetData>'
    edited(xlsx, "xl/worksheets/1.xml", "<sheetData>", hidden)
    write_ods(ods := tmp_path / "ods", Rolls=ROWS)
    hidden = (
        "<table:table-column/>" * (column - 1) + '<table:table-column table:visibility="collapse"/>'
    )
    edited(ods, "content.xml", '"Rolls">', f'"Rolls">{hidden}')
    for book in (xlsx, ods):
        first = read(book).records[0]
        assert (first.private, first.label, first.aside) == expected


def test_a_filtered_row_of_an_open_document_is_secret(read, tmp_path):
    write_ods(book := tmp_path / "book", Rolls=ROWS)
    cell = '><table:table-cell office:value-type="string" office:string-value="Warden"'
    edited(book, "content.xml", cell, f' table:visibility="filter"{cell}')
    assert [one.private for one in read(book).records] == [False, True]


def test_a_far_cell_is_drawn_in_and_keeps_its_number(read):
    with zipfile.ZipFile(io.BytesIO(prepare((FAULTS / "far-cell.xlsx").read_bytes())[0])) as book:
        cells = re.findall(r'<c r="(\w+)"', book.read("xl/worksheets/sheet1.xml").decode())
    assert cells == ["A1", "A2", "Z3"]
    reading = read(FAULTS / "far-cell.xlsx")
    assert faces(reading) == [7] and "row 1048576" in reading.skipped[0].place.say("en")
