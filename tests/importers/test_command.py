import os
import sys

import pytest

from tests.importers.logs import message, nedb, roll, term

SHEET = "Héros;Chiffre\nYsa;4\nKor;quatre\nKor;6\n"
MAP = ("--map", "character=Héros", "--map", "faces=Chiffre", "--die", "d6")


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "jets d'été.csv"
    path.write_text(SHEET, "cp1252")
    return path


def test_json_says_what_was_added_present_and_skipped(table, sheet):
    assert table.run("import", sheet, *MAP, "--dry-run", "--json").json["added"] == 2
    first, again = (table.run("import", sheet, *MAP, "--json").json for _ in range(2))
    assert (first["added"], first["already_present"]) == (2, 0)
    assert (again["added"], again["already_present"]) == (0, 2)
    assert first["dice"] == {"d6": {"count": 2, "sum": 10}}
    assert first["skipped"] == [
        {"place": "line 3", "code": "bad-faces", "reason": "“quatre” is not a list of faces"}
    ]


def test_the_report_in_french(new_table, sheet):
    assert new_table(lang="fr").run("import", sheet, *MAP).out.splitlines() == [
        "Tableau de jets : 2 entrées ajoutées, jusqu'à #2.",
        "2 jets · 1 nouvelle séance",
        "Dés : d6 × 2",
        "Nouveaux personnages : Ysa, Kor",
        "1 élément ignoré :",
        "  ligne 3 : « quatre » n'est pas une liste de faces",
        "Pour réunir deux noms d'un même personnage : journal fusionne NOM AUTRE",
        "Pour annuler tout l'import : journal annule 3",
    ]


@pytest.mark.parametrize(
    ("options", "hint"),
    [((), "--map"), (("--die", "big"), "--die d20"), (("--map", "Héros"), "FIELD=HEADING")],
)
def test_a_refusal_says_what_to_type_and_writes_nothing(table, sheet, options, hint):
    assert hint in table.run("import", sheet, *options, code=1).err
    assert table.status()["entry"] == 0


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_only_a_terminal_gets_a_progress_bar(table, tmp_path):
    import pexpect

    log = tmp_path / "messages.db"
    log.write_text(nedb(message("a", "Ysa", roll("d6", 2, term(6, 2)))))
    impatient = "from journal.cli import main, progress; progress.PATIENCE = 0; main()"
    arguments = ["-c", impatient, "-c", str(table.folder), "import", str(log)]
    shown = pexpect.spawn(sys.executable, arguments, env=os.environ | {"TERM": "xterm"}).read()
    assert b"Importing" in shown and b"1 entry added" in shown
    assert table.run("import", log).err == ""
