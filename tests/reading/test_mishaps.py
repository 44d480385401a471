"""One entry that cannot be shown stops nothing else, and the GM is told."""

import pytest

from journal.messages import Message

PLACEHOLDER = "cannot be shown"


@pytest.fixture(params=["raises", "cannot be said"])
def spoilt(request, table, read, monkeypatch):
    """Entry 3 holds a roll that no code can put into words."""
    table.play("session start", "note Before", "roll 1d20 dice=20 : cursed", "note After")
    monkeypatch.delenv("JOURNAL_DEBUG")

    def spoil(*arguments):
        if request.param == "raises":
            raise ValueError("SECRET CAUSE")
        return Message("reading.no-such-words")

    monkeypatch.setattr("projections.narration.narrate_roll", spoil)
    return table


@pytest.mark.parametrize("line", ["log", "replay", "recap", "log --as players"])
def test_a_reading_goes_on_and_marks_the_place(spoilt, read, line):
    out, err = read(spoilt, line)
    assert out.index("Before") < out.index(PLACEHOLDER) < out.index("After")
    assert "#3 could not be shown" in err and "SECRET CAUSE" not in out


def test_a_sentence_that_cannot_be_written_spares_its_scene(table, read, monkeypatch):
    table.play("pc Ysa", "note Before", "roll Ysa 1d20 dice=20", "note After")
    monkeypatch.delenv("JOURNAL_DEBUG")
    monkeypatch.setattr("projections.recap.wording.attempt_text", None)
    out, err = read(table, "recap --format discord")
    assert out.index("Before") < out.index(PLACEHOLDER) < out.index("After")
    assert "#3 could not be shown" in err


def test_the_site_is_published_around_it(spoilt, read, tmp_path):
    assert "#3 could not be shown" in read(spoilt, ["publish", str(tmp_path / "site")]).err
    pages = {path.name: path.read_text("utf-8") for path in (tmp_path / "site").iterdir()}
    assert all(word in pages["replay-1.html"] for word in ("Before", PLACEHOLDER, "After"))
    assert PLACEHOLDER in pages["rolls-1.html"] and "After" in pages["search-index.js"]
    assert "SECRET CAUSE" not in "".join(pages.values())


def test_a_page_that_cannot_be_made_spares_the_others(evening, read, monkeypatch, tmp_path):
    monkeypatch.delenv("JOURNAL_DEBUG")
    monkeypatch.setattr("projections.site.pages.footnotes", None)
    assert "dice.html could not be shown" in read(evening, ["publish", str(tmp_path / "s")]).err
    assert "could not be made" in (tmp_path / "s/dice.html").read_text("utf-8")
    assert "climbing" in (tmp_path / "s/replay-1.html").read_text("utf-8")


def test_whoever_debugs_gets_the_fault(spoilt, read, monkeypatch):
    monkeypatch.setenv("JOURNAL_DEBUG", "1")
    with pytest.raises((ValueError, KeyError)):
        read(spoilt, "replay")
