"""--sessions, --since and --previously."""

import json
import re

import pytest
from PIL import Image

from journal.cli import main
from tests.chromium import browser as browser


@pytest.fixture
def table(new_table):
    table = new_table(title="Moors")
    table.play("pc Ysa hp=9", "pc Lia hp=9 player=Marc", "npc Orsk : an innkeeper")
    for number, absent in enumerate(["", "", "absent=Lia", "absent=Lia"], 1):
        table.play(f"session start date=2026-03-0{number} {absent} : Night {number}")
        table.play(f"note Clue {number} points at [[Lia]].", f"secret note Canary {number}.")
        table.play(*["quote Orsk : Hm."] * (number == 3), f"session end : Dawn {number}")
    return table


@pytest.fixture
def recap(table, capsys):
    def run(*words):
        with pytest.raises(SystemExit):
            main(["-c", str(table.folder), "recap", *map(str, words)])
        return capsys.readouterr().out

    return run


def nights(text):
    return sorted({int(number) for number in re.findall(r"Clue (\d)", text)})


@pytest.mark.parametrize(
    ("words", "told"),
    [
        *(("--sessions 2-3", [2, 3]), ("--sessions 3-", [3, 4]), ("--sessions -2", [1, 2])),
        *(("--sessions 4,1", [1, 4]), ("--sessions 2", [2]), ("--since Lia", [3, 4])),
        *(("--since marc", [3, 4]), ("--since Orsk", [4]), ("--since Ysa", [])),
        *(("--previously", [4]), ("--previously --session 2", [2])),
        *(("--previously --since Lia", [3, 4]), ("--previously --all", [1, 2, 3, 4])),
    ],
)
def test_which_sessions_are_told(recap, words, told):
    assert nights(recap(*words.split())) == told


@pytest.mark.parametrize("format", ["md", "html", "discord"])
@pytest.mark.parametrize("words", ["--sessions 3-4", "--since Lia", "--previously"])
def test_in_every_format_and_for_each_audience(recap, words, format):
    theirs, gms = (recap(*words.split(), "--format", format, "--as", who) for who in ("Lia", "gm"))
    assert "Dawn 4" in theirs and "Canary" not in theirs
    assert "Canary 4" in gms and "holds secrets" in gms


@pytest.mark.parametrize(
    ("words", "code"),
    [
        *(("--sessions 2-9", "unknown-session"), ("--sessions 3-2", "backwards")),
        *(("--sessions two", "bad-sessions"), ("--sessions -", "bad-sessions")),
        *(("--sessions 1 --since Lia", "one-choice"), ("--since Nobody", "unknown-name")),
    ],
)
def test_a_bad_choice_is_refused(recap, words, code):
    assert json.loads(recap("--json", *words.split()))["error"]["code"] == code


def test_a_session_only_just_opened_does_not_count(table, recap):
    table.play("session start", "scene The road")
    assert nights(recap("--previously")) == [4] and nights(recap("--since", "Lia")) == [3, 4]
    assert "Ysa has missed no session" in recap("--since", "Ysa")


def test_previously_takes_a_minute_however_long_the_evening(table, recap):
    table.play("session start", *(f"quest Errand{n} : {'far ' * 30}" for n in range(9)))
    table.play(*["note The wind blows over the empty moor."] * 50, "session end : Home at last")
    text = recap("--previously", "--format", "discord")
    assert 100 < len(text.split()) < 175 and "Home at last." in text


def test_a_range_prints_as_a_book(table, recap, browser, tmp_path):
    Image.new("RGB", (40, 40), "red").save(tmp_path / "ysa.png")
    table.campaign.play("picture Ysa file=ysa.png", files=tmp_path)
    recap("--sessions", "2-4", "-o", tmp_path / "book.html")
    page = browser.new_page()
    page.goto((tmp_path / "book.html").as_uri())
    assert page.locator(".book-cover h1").inner_text() == "Moors"
    assert page.evaluate("[...document.images].map(one => one.naturalWidth)") == [40, 40]
    targets = page.evaluate(
        "[...document.links].map(one => document.querySelectorAll(one.hash).length)"
    )
    assert set(targets) == {1} and page.locator("nav a").count() == 4
    pages = re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))
    assert len(pages) == 6  # the cover, the contents, the portraits and three sessions
