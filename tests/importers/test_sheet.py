import pytest

from journal.importers.records import Die
from journal.importers.sheet.headings import read_map
from tests.importers.logs import write_ods, write_xlsx

SHEET = """Date,Heure,Personnage,Compétence,Dé,Naturel,Total,Secret
2026-03-14,20:15,Noé d'Arç,Discrétion,d20,12,15,non
2026-03-14,20:31,Ysa,Perception,d20,1,-2,oui
"""


def rolls(reading):
    return [(list(record.rolls[0].dice), record.rolls[0].total) for record in reading.records]


def skipped(reading):
    return [(place.say("en"), reason.code) for place, reason in reading.skipped]


def test_french_headings_are_recognised(read):
    first, second = read(SHEET).records
    assert (first.speaker, first.label, first.private) == ("Noé d'Arç", "Discrétion", False)
    assert f"{first.time.astimezone():%Y-%m-%d %H:%M}" == "2026-03-14 20:15"
    assert (second.rolls[0].dice, second.rolls[0].total) == ((Die(1, 20),), -2)
    assert second.private


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode("utf-8-sig"),
        SHEET.replace("\n", "\r\n").encode("cp1252"),
        SHEET.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + SHEET.replace(",", ";"),
        "Nos jets, saison 2\n\n" + SHEET.replace("\n", "\n,,,\n\n"),
        SHEET.replace("Noé d", "Noé\xa0d").replace(",15,", ",\u202f15\xa0,"),
        SHEET.replace(",-2", ",−2").replace(",12,", ",12.0,"),
        SHEET.replace("2026-03-14", "14/03/2026").replace("20:15", "20h15"),
        SHEET.replace("2026-03-14", "samedi 14 mars 2026"),
        SHEET.replace("2026-03-14", '"March 14, 2026"').replace("20:15", "8:15 PM"),
        SHEET.replace("2026-03-14", "46095"),
        SHEET.replace(",15,", ",１５,"),
        SHEET.replace("2026-03-14,20:31", ",20:31"),
    ],
    ids=range(13),
)
def test_a_sheet_reads_the_same_however_it_was_saved(read, saved):
    assert read(saved).records == read(SHEET).records


def test_curly_quotes_read_like_straight_ones(read):
    straight = SHEET.replace("Perception", '"Voir, entendre"')
    curly = SHEET.replace("Perception", "“Voir, entendre”").replace("'", "’")
    assert read(curly).records == read(straight).records


@pytest.mark.parametrize("write", [write_xlsx, write_ods])
def test_a_workbook_has_a_tab_an_episode(read, tmp_path, write):
    header = ["Character", "Natural Value", "Total Value"]
    book = tmp_path / "book"
    write(book, E1=[header, ["Ysa", 20.0, "Nat20"]], E2=[header, ["Kor", 3, 5]], Memo=[["Pizza"]])
    reading = read(book, die=20)
    assert [record.episode for record in reading.records] == ["E1", "E2"]
    assert rolls(reading) == [([Die(20, 20)], None), ([Die(3, 20)], 5)]
    assert skipped(reading) == [("tab “Memo”", "other-tab")]


@pytest.mark.parametrize(
    ("sheet", "dice", "total"),
    [
        ("Qui;Jet;Dés;Total\nYsa;2d6+1;4,5;10", [Die(4, 6), Die(5, 6)], 10),
        ("Qui;Jet;Dé 1;Dé 2;Bonus\nYsa;Tir;4;5;+1", [Die(4, 8), Die(5, 8)], 10),
        ("Who,d20,d6,Total\nYsa,4,5,9", [Die(4, 20), Die(5, 6)], 9),
        ("Who,Die,Result\nYsa,d12,4", [Die(4, 12)], 4),
        ("Who,Dice,Result\nYsa,2d6,7", [], 7),
        ("Who,Faces,Total\nYsa,(2) 5 6,11", [Die(2, 8, True), Die(5, 8), Die(6, 8)], 11),
        ("Who,Total,Notes\nYsa,Nat1,Disregarded", [Die(1, 8, True)], None),
        ("Who,Natural,Total\nYsa,Unknown,Unknown", [], None),
        ("Who,Natural,Total\nYsa,9,1 250", [Die(9, None)], 1250),
        ("# one face a line\n3", [Die(3, 8)], 3),
        ("Nos jets\n\n3\n4", [Die(3, 8)], 3),
    ],
)
def test_cells_tell_what_a_vague_heading_means(read, sheet, dice, total):
    assert rolls(read(sheet, die=8))[0] == (dice, total)


@pytest.mark.parametrize(
    ("row", "computed"),
    [
        ("1d20,12,3,17", 15),
        ("1d20 + 3,12,3,15", 15),
        ("2d20,(4) 12,-1,11", 11),
        ("1d20,12,,15", None),
        ("1d20+1d4+3,12,3,17", None),
        ("2d20kh1,4 12,3,15", None),
        ("1d20,,3,15", None),
    ],
)
def test_a_modifier_lets_a_total_be_worked_out_again(read, row, computed):
    (record,) = read(f"Who,Formula,Faces,Modifier,Total\nYsa,{row}\n").records
    assert record.rolls[0].computed == computed


def test_map_names_the_columns_that_are_not_recognised(read, refusal):
    sheet = "Héros,Chiffre\nYsa,4\n"
    assert refusal(sheet).code == "no-roll-column"
    assert refusal(sheet, columns={"faces": "Chifre"}).hint.startswith("Did you mean Chiffre?")
    (record,) = read(sheet, columns=read_map(["personnage=heros,Chiffre=faces"]), die=6).records
    assert (record.speaker, record.rolls[0].dice) == ("Ysa", (Die(4, 6),))


def test_columns_of_a_sheet_with_no_header_go_by_number(read):
    reading = read("Ysa,4\nKor,6\n", columns=read_map(["character=1", "faces=2"]), die=6)
    assert rolls(reading) == [([Die(4, 6)], 4), ([Die(6, 6)], 6)]


def test_faces_of_no_known_die_get_a_warning(read):
    assert [warning.code for warning in read("Who,Natural\nYsa,4\n").warnings] == ["unsized"]


def test_an_ambiguous_date_is_not_guessed(read, refusal):
    sheet = "Date,Who,Total\n01/02/2026,Ysa,4\n"
    assert refusal(sheet).code == "ambiguous-date"
    assert read(sheet, day_first=False).records[0].time.month == 1
    assert read(sheet + "13/02/2026,Kor,5\n").records[0].time.month == 2


def test_an_evening_runs_past_midnight(read):
    late, later = read("Date,Heure,Qui,Total\n14/03/2026,23:50,Ysa,4\n,00:10,Kor,5\n").records
    assert (later.time - late.time).total_seconds() == 20 * 60


def test_rows_that_hold_no_roll_are_named(read):
    reading = read("Who,Natural,Total\nYsa,4,5\nKor,quatre,5\nPause,,\nYsa,1,2,3\nTotal,5,10\n")
    assert len(reading.records) == 1
    assert skipped(reading) == [
        ("line 3", "bad-faces"),
        ("line 4", "no-roll"),
        ("line 5", "extra-cells"),
        ("line 6", "summary-row"),
    ]


def test_a_last_row_cut_short_or_an_open_quote_is_named(read):
    sheet = "Who,Natural,Total\nYsa,4,5\nYsa,6,7\n"
    assert skipped(read(sheet + "Kor,1")) == [("line 4", "cut-short")]
    assert skipped(read(sheet + '"Kor,1,2\nYsa,3,4\n')) == [("line 4", "open-quote")]


def test_a_longer_save_keeps_its_ids_and_another_sheet_shares_none(read):
    def ids(sheet):
        return [record.id for record in read("Who,Total\n" + sheet).records]

    first = ids("Ysa,4\nYsa,4\nKor,5\n")
    assert ids("Ysa,4\nYsa,4\nKor,5\nYsa,4\n")[:3] == first
    assert len({*first, *ids("Kor,5\nYsa,4\n")}) == 5
