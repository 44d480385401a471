"""A rule system brings all that it needs: nothing outside its folder knows a word of this one."""

import json
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import journal.rules
from journal import Campaign, Refusal
from tests.web.servers import InProcess

FOLDER = Path(__file__).parent / "systems"
ROOT = Path(__file__).parents[2]
_MAIN = f"""
import sys, journal.rules
journal.rules.__path__.append({str(FOLDER)!r})
from journal.__main__ import start
start()
"""
EVENING = """\
pc Ysa lance=2
pc Kor lance=0
session start
salute Ysa
roll Kor dice=1 : mounting
roll Ysa dice=5
initiative Ysa 5 Kor 3
attack Ysa Kor dice=8
shield Kor dice=6
next
attack Kor Ysa dice=3
next
attack Ysa Kor dice=4
damage Kor
combat end
session end
"""
TUMBLE, SPLINTER, SHIELD = 5, 8, 9  # entries


def command(*arguments):
    words = [sys.executable, "-X", "utf8", "-c", _MAIN, *map(str, arguments)]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", cwd=ROOT, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    (folder / "evening.txt").write_text(EVENING)
    command("new", folder / "campaign", "--system", "joust", "--lang", "en")
    command("-c", folder / "campaign", "play", folder / "evening.txt")
    return lambda *arguments: command("-c", folder / "campaign", *arguments)


@pytest.fixture
def table(new_table):
    journal.rules.__path__.append(str(FOLDER))
    table = new_table("joust")
    table.play("pc Ysa lance=2", "pc Kor lance=0")
    yield table
    journal.rules.__path__.remove(str(FOLDER))


def test_the_product_has_none_of_its_words():
    words = re.compile(r"\b(joust|tumble|splinter|unhorsed)\b")
    files = [
        one for top in ("journal", "projections", "templates") for one in (ROOT / top).rglob("*.*")
    ]
    sources = [one for one in files if one.suffix in (".py", ".json", ".html", ".md", ".js")]
    assert len(sources) > 200
    assert [one for one in sources if words.search(one.read_text("utf-8"))] == []


def test_it_is_no_system_while_its_folder_is_off_the_path(tmp_path):
    with pytest.raises(Refusal) as caught:
        Campaign.create(tmp_path / "lists", "joust")
    assert caught.value.code == "unknown-system"


def test_it_plays_in_its_own_words(table):
    assert table.echo("roll Ysa dice=8").endswith("Ysa · 8 +2 = 10 · splinter")
    table.play("attack Ysa Kor dice=4", "damage Kor")
    assert (table["Kor"]["seat"], table["Kor"]["state"]) == (0, "unhorsed")


def test_its_defence_answers_the_waiting_attack(table):
    assert table.refusal("shield Kor").code == "no-blow"
    table.play("attack Ysa Kor dice=4")
    shield = table.play("shield Kor dice=6")
    assert table.refusal("damage Kor").code == "no-touch"
    table.play(f"fix {shield.entry} dice=2", "damage Kor")
    assert table["Kor"]["state"] == "unhorsed"
    assert table.refusal("damage Kor").code == "no-blow"


def test_what_answers_an_attack_falls_with_it_and_is_as_secret(table):
    attack = table.play("secret attack Ysa Kor dice=4")
    table.play("damage Kor")
    assert (table["Kor"]["seat"], table.status("players")["characters"]["Kor"]["seat"]) == (0, 3)
    table.play(f"void {attack.entry}")
    assert table["Kor"]["seat"] == 3


def test_an_audit_gives_its_rule_its_chances_and_its_defence(read):
    audit = json.loads(read("audit", SPLINTER, "--json"))
    lines = {line["kind"]: line for line in audit["lines"]}
    assert audit["consistent"] is True
    assert lines["detail"]["text"] == "A d8 and the lance must reach 6."
    assert lines["chance"]["text"] == (
        "success 62.5% · of which touch 50% · of which splinter 12.5% · tumble 12.5% · wide 25%"
    )
    assert lines["followed"]["entry"] == SHIELD


def test_it_gives_odds(read):
    expected = {"success": 3 / 8, "tumble": 1 / 8, "wide": 4 / 8, "touch": 2 / 8, "splinter": 1 / 8}
    assert json.loads(read("odds", "Kor", "--json")) == expected


def test_statistics_count_the_outcomes_that_succeed(read):
    luck = json.loads(read("stats", "--json"))["successes"]["typed"]
    assert (luck["rolls"], luck["successes"], luck["expected"]) == (6, 4, 3 * 5 / 8 + 3 * 3 / 8)


def test_a_recap_weighs_its_outcomes_and_tells_them_in_its_phrases(read):
    recap = json.loads(read("recap", "--json"))
    assert [(one["entry"], one["turning_point"]) for one in recap["turning_points"]] == [
        (TUMBLE, "disaster"),
        (SPLINTER, "triumph"),
        (14, "fall"),
    ]
    (scene,) = recap["scenes"]
    opening, fight = scene["blocks"]
    assert [one["text"] for one in opening["sentences"]] == [
        "Ysa bows to the stands.",
        "Mounting: Kor takes a tumble.",
    ]
    assert fight["title"] == "A joust"
    assert [one["text"] for block in fight["blocks"] for one in block["sentences"]][1:5] == [
        "Ysa breaks a lance on Kor.",
        "Shield: Kor holds firm.",
        "Ysa strikes Kor, who bites the dust.",
        "The fight ends after two rounds.",
    ]


def test_it_speaks_french(read):
    assert "Ysa brise une lance sur Kor" in read("recap", "--lang", "fr")


def test_its_site_tells_its_good_rolls_from_its_bad(read, tmp_path):
    read("publish", tmp_path / "site")
    pages = "".join(one.read_text("utf-8") for one in (tmp_path / "site").rglob("*.html"))
    tones = re.findall(r'class="[^"]*\b(good|bad)\b.*?class="outcome">(\w+)', pages, re.S)
    assert set(tones) == {
        ("good", "touch"),
        ("good", "splinter"),
        ("bad", "wide"),
        ("bad", "tumble"),
    }
    assert "Ysa breaks a lance on Kor" in pages


def test_it_verifies_and_its_verbs_are_found_in_the_log(read):
    assert json.loads(read("verify", "--json"))["ok"] is True
    assert (
        json.loads(read("log", "--type", "shield", "--as", "players", "--json"))["entry"] == SHIELD
    )


def test_a_system_that_declares_no_buttons_still_gets_a_seat_and_a_form(table):
    with closing(InProcess(table.folder)) as server:
        gm, first = server.seat("gm"), next(iter(table.view().now.cast()))
        form = gm.get(f"/ui/sheet/{first.id}").text
        assert all(f'data-key="{key}"' in form for key in table.campaign.system.sheet_keys)
        assert first.name in gm.get("/").text
        assert f'data-head="roll {first.name}"' in server.seat(first.name).get("/").text
