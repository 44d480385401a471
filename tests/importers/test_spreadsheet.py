import csv
import io

import pytest

from journal.importers.recording import record
from projections.spreadsheet import rolls_csv

EVENING = (
    "pc Noé",
    'pc "=Ysa()"',
    "roll Noé 3d6kh2+1 dice=2,5,6 : escalade; « vite », l'été",
    'roll "=Ysa()" 1d20+2d4-30 dice=17,1,4 : @SUM(A1:A9)',
    "roll Noé 4dF",
    "roll Noé total=11",
    "secret roll Noé 1d100 dice=42 : CONFIDENTIEL",
    "roll Noé 1d8 dice=3 : faute de frappe",
    "undo",
)


@pytest.fixture(params=["en", "fr"])
def table(new_table, request):
    table = new_table(lang=request.param)
    table.play(*EVENING)
    return table


def rolls(table, audience="gm"):
    view = table.view(audience)
    return [
        (
            view.name(event["who"]),
            event.get("text"),
            [event["roll"][key] for key in ("faces", "sides", "dropped", "total")],
        )
        for entry in view.entries()
        for event in entry.standing
        if event["type"] == "roll.made"
    ]


def test_excel_finds_its_mark_its_separator_and_no_formula(table):
    data = rolls_csv(table.view())
    assert data.startswith(b"\xef\xbb\xbf")
    delimiter = ";" if table.campaign.lang == "fr" else ","
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))
    assert [len(row) for row in rows] == [13] * 6
    assert rows[1][6:9] == ["3d6", "[(2) 5 6]", "12"]
    assert rows[2][3:5] == ["'=Ysa()", "'@SUM(A1:A9)"]
    assert [cell for row in rows for cell in row[:8] if cell.startswith(tuple("=+-@"))] == []


def test_the_players_export_has_no_secret(table):
    assert b"CONFIDENTIEL" in rolls_csv(table.view())
    assert b"CONFIDENTIEL" not in rolls_csv(table.view("players"))


def test_it_imports_again_with_the_same_dice_and_the_same_secrets(table, new_table, read):
    copy = new_table()
    report = record(copy.campaign, read(rolls_csv(table.view())))
    assert (report.skipped, report.warnings) == ([], [])
    assert rolls(copy) == rolls(table)
    assert rolls(copy, "players") == rolls(table, "players")


def test_a_journal_knows_its_own_export(table, read):
    report = record(table.campaign, read(rolls_csv(table.view())))
    assert (report.added, report.already_present) == ([], 5)
