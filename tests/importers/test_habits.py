"""Sheets as people keep them: remarks, merged cells, slips, and corrections made later."""

import pytest

from journal.importers.recording import record
from journal.importers.records import Die
from tests.importers.logs import EVENING, write_ods, write_xlsx
from tests.importers.test_untidy_sheets import codes, edited, faces


def warnings(found):
    return {one.code: one.say("en") for one in found.warnings}


@pytest.mark.parametrize("heading", ["Naturel", "Résultat"])
@pytest.mark.parametrize(
    ("cell", "face"),
    [
        ("1 (fumble)", 1),
        ("20!", 20),
        ("Nat 20 !!", 20),
        ("1 échec critique", 1),
        ("20 crit", 20),
        ("7 (relancé)", 7),
    ],
)
def test_a_remark_beside_a_face_does_not_cost_it(read, heading, cell, face):
    reading = read(f"Qui;Dé;{heading}\nYsa;d20;{cell}\nKor;d20;3\n")
    assert (faces(reading), reading.records[0].label) == ([face, 3], cell)


@pytest.mark.parametrize("cell", ["3 succès", "12 (écarté)", "12 (secret)", "2 ou 3 !"])
def test_words_that_change_what_a_number_means_are_no_remark(read, cell):
    assert codes(read(f"Qui;d20\nYsa;{cell}\nKor;3\n").skipped) == ["bad-faces"]


@pytest.mark.parametrize(
    ("dice", "cell", "thrown", "total"),
    [
        ("3d10", "1, 8, 10", [1, 8, 10], 19),
        ("2D6+1", "6 et 4", [6, 4], None),
        ("2d6", "6,4", [6, 4], 10),
        ("2d6", "7", [], 7),
        ("1d20", "12,5", [], 12.5),
    ],
)
def test_results_may_list_each_die(read, dice, cell, thrown, total):
    reading = read(f"Nom;Dés;Résultats\nYsa;{dice};{cell}\n")
    assert (faces(reading), reading.records[0].rolls[0].total) == (thrown, total)


@pytest.mark.parametrize(
    "sheet", ["Qui;d100\nYsa;00", "Qui;Dé;Résultat\nYsa;d%;0", "Qui;Jet;Naturel\nYsa;1d100;00"]
)
def test_double_zero_is_a_hundred(read, sheet):
    assert read(sheet).records[0].rolls[0][:2] == ((Die(100, 100),), 100)


def test_a_row_read_by_its_habits_moves_no_other_id(read):
    def ids(middle):
        return [one.id for one in read(f"Qui;d20\nYsa;4\n{middle}Kor;5\n").records]

    assert ids("Ysa;20!\n")[::2] == ids("")


@pytest.mark.parametrize("heading", ["Horodatage", "Heure"])
@pytest.mark.parametrize("stamp", [EVENING, EVENING // 1000, f"{EVENING // 1000}.0"])
def test_unix_time_is_a_date(read, heading, stamp):
    (found,) = read(f"{heading};Qui;d6\n{stamp};Ysa;4\n").records
    assert (found.time.timestamp(), found.episode) == (EVENING / 1000, "")


def test_a_merged_cell_holds_for_all_its_rows(table, read, tmp_path):
    rows = [["d20", "Who", "Secret"], [4, "Warden", "yes"], [5, "", ""], [6, "Ysa", ""]]
    write_xlsx(xlsx := tmp_path / "xlsx", Rolls=rows)
    record(table.campaign, read(xlsx))
    merged = '<mergeCells><mergeCell ref="B2:B3"/><mergeCell ref="C2:C3"/></mergeCells>'
    edited(xlsx, "xl/worksheets/1.xml", "</sheetData>", f"</sheetData>{merged}")
    write_ods(ods := tmp_path / "ods", Rolls=rows)
    for top in ('"Warden"', '"yes"'):
        edited(ods, "content.xml", top, f'{top} table:number-rows-spanned="2"')
    for book in (xlsx, ods):
        found = [(one.speaker, one.private) for one in read(book).records]
        assert found == [("Warden", True), ("Warden", True), ("Ysa", False)]
        again = record(table.campaign, read(book))
        assert again.added == [] and "#2" in warnings(again)["now-private"]


@pytest.mark.parametrize(
    ("heading", "cell", "private"),
    [
        ("Remarques", "Jet secret !", True),
        ("Remarques", "trouve un passage secret", False),
        ("Jet caché ?", "x", True),
        ("Jet caché ?", "non", False),
        ("MJ seulement", "oui", True),
    ],
)
def test_other_ways_to_say_secret(read, heading, cell, private):
    assert read(f"Qui;d20;{heading}\nYsa;4;{cell}\n").records[0].private == private


def test_the_gms_notes_stay_the_gms(read):
    (found,) = read("Qui;d20;Test;Notes (MJ)\nYsa;4;Fouille;rate le piège\n").records
    assert (found.private, found.label, found.aside) == (False, "Fouille", "rate le piège")


def test_each_slip_is_named_with_its_row(read):
    sheet = "Date;Qui;d20\n12/03/2024;Ysa;4\n;;5\n19/03/2204;Kor;6\n26/03/2024;Kor;23\n"
    told = warnings(read(sheet))
    assert told.keys() == {"nameless-rows", "stray-dates", "misfits"}
    assert "line 3" in told["nameless-rows"]
    assert "line 4, in 2204" in told["stray-dates"]
    assert "23, line 5" in told["misfits"]


def test_columns_that_were_not_read_are_named(table, tmp_path):
    (path := tmp_path / "sheet.csv").write_text("Who,What for,d20,Empty\nYsa,Climb,4,\n")
    assert "Column not read: What for." in table.run("import", path).out


def test_a_corrected_row_names_the_entry_that_it_doubles(table, read):
    sheet = "Séance;Qui;d20\n1;Ysa;4\n1;Kor;{}\n"
    record(table.campaign, read(sheet.format(5)))
    record(table.campaign, read("Séance;Qui;d20\n1;Noé;9\n"))
    longer = record(table.campaign, read(sheet.format("5\n1;Ysa;6")), dry_run=True)
    assert warnings(longer) == {}
    corrected = record(table.campaign, read(sheet.format(15)))
    assert "the file: #2." in warnings(corrected)["rows-changed"]
    table.play("void 2")
    assert warnings(record(table.campaign, read(sheet.format("15\n1;Ysa;6")))) == {}
