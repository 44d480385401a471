"""What the published pages hold, and what they must not."""

import json
import re
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from journal.rules import SYSTEMS
from journal.script import play_script
from projections import bookmarks
from projections.site.charts import Reading, chart

EXAMPLES = sorted((Path(__file__).parents[2] / "campaigns/examples").glob("*.*.txt"))


def read(path):
    return LexborHTMLParser(path.read_text("utf-8"))


def texts(node, selector):
    return [" ".join(one.text().split()) for one in node.css(selector)]


def everything(site):
    return b"".join(path.read_bytes() for path in site.iterdir()).decode(errors="replace")


def broken_links(site):
    pages = {path.name: read(path) for path in site.glob("*.html")}
    for name, page in pages.items():
        for node in page.css("[href], [src]"):
            address = node.attributes.get("href") or node.attributes["src"]
            file, _, anchor = address.partition("#")
            exists = "/" not in file and (site / (file or name)).is_file()
            if not exists or (anchor and not pages[file or name].css_first(f"#{anchor}")):
                yield name, address


@pytest.mark.parametrize("script", EXAMPLES, ids=lambda path: path.stem)
def test_every_link_of_the_examples_leads_somewhere_in_the_folder(new_table, published, script):
    table = new_table(*script.stem.split("."))
    play_script(table.campaign, script.read_text("utf-8"), files=script.parent)
    site = published(table)
    assert (site / "replay-1.html").is_file()
    assert list(broken_links(site)) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_empty_campaign_has_a_site(new_table, published, system):
    site = published(new_table(system, "fr", "Été"))
    assert texts(read(site / "index.html"), "h1") == ["Été"]
    assert list(broken_links(site)) == []


def test_a_page_tells_a_characters_story(story, published):
    site = published(story)
    kor, sarn = (read(site / f"character-{id}.html") for id in ("c2", "c3"))
    assert "frost key" in texts(kor, "main li")
    assert texts(kor.css_first(".chart"), "td") == ["1", "13", "9", "9", "2", "9", "9", "9"]
    assert texts(sarn, ".lead") == ["Harbour mistress."]
    assert texts(sarn, ".appearances li > a") == ["The bell", "The sweepers"]
    assert not sarn.css(".meter, .chart")
    assert "Recurring characters" in texts(read(site / "characters.html"), "h2")


def test_a_chart_steps_down_with_a_wound_and_gives_sessions_equal_room():
    drawn = chart([Reading(1, 10, 10), Reading(1, -10, 10), Reading(2, 5, 10)])
    assert (drawn.low, drawn.high) == (-10, 10)
    assert drawn.line == "M0 0.0V0.0H250.0V100.0H500.0V25.0H1000.0"


def test_each_roll_and_each_dispute_has_an_audit(story, published):
    story.play("dispute 12 : the armour", "ruling 12 : upheld")
    page = read(published(story) / "rolls-1.html")
    assert [one.id for one in page.css(".audit")] == ["e7", "e8", "e12"]
    assert texts(page, "#e7 s.die") == ["2 (dropped)"]
    assert "upheld" in page.css_first("#e12").text()


def test_the_dice_page_counts_the_faces(story, published):
    d6 = read(published(story) / "dice.html").css_first(".histogram")
    assert texts(d6, "td:nth-child(2)") == ["0", "1", "0", "0", "1", "1"]


def test_the_replay_tells_the_corrected_story(story, published):
    story.play("fix 12 wound Kor 1", "void 7", "note session=1 An afterthought.")
    site = published(story)
    page = read(site / "replay-1.html")
    assert texts(page, "#e12 .moved") == ["Kor: hit points 13 → 12"]
    assert page.css("#e7 .voided")
    assert "An afterthought." in page.css(".steps > li")[-1].text()
    assert texts(page, "#cards .meter b") == ["11", "12"]  # Ysa's wound is of session 2
    assert list(broken_links(site)) == []


def test_a_step_holds_only_the_cards_that_it_changes(story, published):
    page = read(published(story) / "replay-1.html")
    slots = {
        step: [one.attributes["data-slot"] for one in page.css(f"#{step} > template")]
        for step in ("e4", "e7", "e12", "e13")
    }
    assert slots == {"e4": ["c1", "c2"], "e7": [], "e12": ["c2"], "e13": []}


def test_secrets_reach_only_their_own_editions(story, published):
    story.play("secret npc Xanthe hp=77 : Poisoner", "reveal Xanthe as=Shade", "roll Xanthe 1d6")
    story.play("secret note Arsenic", "secret to=Ysa note Whisper", "secret roll Kor 1d6 : Omen")
    story.play(f"hide {story.play('note Blunder').entry}")
    words = ("Shade", "Whisper", "Xanthe", "Poisoner", "Arsenic", "Omen", "Blunder")
    seeds = list(story.campaign.stream.events_of(["seed.kept"], 0, 99))
    unrevealed = (seeds[0]["secret"], seeds[1]["secret"], seeds[1]["open"])
    # One folder, so that each edition must also clear away the one before.
    for audience, count in (("gm", 7), ("Ysa", 2), ("Kor", 1), ("players", 1)):
        text = everything(published(story, audience))
        assert [word for word in words if word in text] == list(words[:count])
        assert seeds[0]["open"] in text
        assert not any(seed in text for seed in unrevealed)


def test_the_command_is_for_players_unless_told_otherwise(story, tmp_path):
    story.play("secret to=Ysa note Whisper")
    assert story.run("publish", tmp_path / "all").err == ""
    assert "Ysa" in story.run("publish", tmp_path / "hers", "--as", "ysa").err
    assert ["Whisper" in everything(tmp_path / one) for one in ("all", "hers")] == [False, True]


def test_imported_sessions_are_published_without_their_whispers(table, published, tmp_path):
    messages = [
        {"_id": "a", "content": "Aloud", "whisper": []},
        {"_id": "b", "content": "Hushed", "whisper": ["gm"]},
    ]
    common = {"timestamp": 1_600_000_000_000, "speaker": {"alias": "Brune"}}
    (tmp_path / "chat.db").write_text("".join(json.dumps(one | common) + "\n" for one in messages))
    table.play("pc Ysa hp=9")
    table.run("import", tmp_path / "chat.db")
    site = published(table)
    page = read(site / "replay-1.html")
    assert "Brune: Aloud" in page.text() and "Hushed" not in everything(site)
    assert not page.css(".card")  # today's sheets say nothing of that evening
    assert list(broken_links(site)) == []


def test_hostile_text_stays_text(new_table, published):
    name = "../<script>{{7*7}}"
    words = "</script><img src=x onerror=alert(1)> {{ 7*7 }} [a](javascript:alert(1)) ../"
    table = new_table(title=words)
    table.play(f'pc "{name}" hp=5 : {words}', f"session start : {words}", f"scene {words}")
    table.play(f"note {words}", f'quote "{name}" : {words}', f'roll "{name}" 1d6 : {words}')
    table.play("combat start", f'initiative "{name}" 3', f'gain "{name}" item="{name}"')
    site = published(table)
    assert all(re.fullmatch(r"\.?[a-z0-9-]+\.[a-z]+", path.name) for path in site.iterdir())
    assert list(broken_links(site)) == []
    assert texts(read(site / "character-c1.html"), "h1, .lead") == [name, words]
    for path in (*site.glob("*.html"), site / "search-index.js", site / "export.js"):
        assert not re.search("<img src=x|<script>", path.read_text("utf-8")), path.name


def test_publishing_reads_each_entry_a_bounded_number_of_times(new_table, published, monkeypatch):
    """For a character, who has no snapshots, and with a correction that reaches to the start."""
    monkeypatch.setattr(bookmarks, "_LEAF", 4)

    def events_read(sessions):
        table = new_table()
        table.play("pc Ysa hp=9", "wound Ysa 1")
        table.play(*["session start", *["roll Ysa 1d6"] * 8] * sessions, "fix 2 wound Ysa 2")
        stream, read = table.campaign.stream, []
        entries = stream.entries
        stream.entries = lambda *span: (read.append(one) or one for one in entries(*span))
        published(table, "Ysa", f"site{sessions}")
        return len(read)

    assert events_read(40) < 5 * events_read(10)


def test_another_evening_leaves_alone_the_pages_that_it_does_not_concern(story, published):
    story.play(*["roll Sarn 30d6"] * 2, "session end", "session start", "roll Kor 30d6")
    story.play("session end")
    before = {path.name: path.read_bytes() for path in published(story).glob("*.html")}
    story.play("session start", "roll Ysa 60d6", "roll Ysa 90d4", "note Rain.", "session end")
    site = published(story)
    assert {name for name, old in before.items() if (site / name).read_bytes() != old} == {
        *("index.html", "characters.html", "timeline.html", "dice.html", "verify.html"),
        *("character-c1.html", "character-c2.html"),
        *("session-3.html", "replay-3.html", "rolls-3.html"),  # which lead to the next
    }


def test_a_chart_ends_on_what_changed_since_the_last_session(story, published):
    story.play("session end", "heal Kor 2")
    site = published(story)
    assert texts(read(site / "character-c2.html"), "tr:last-child td")[:4] == [
        *("Since", "11", "11", "11")
    ]
    assert "Since" not in texts(read(site / "character-c1.html"), "td")
    assert list(broken_links(site)) == []


def test_a_crowded_chart_keeps_a_point_for_each_sessions_lowest():
    readings = [Reading(1 + n // 30, abs(n % 30 - 7), 30, n) for n in range(60)]
    assert [point.entry for point in chart(readings).points] == [7, 37]


def test_a_character_has_all_their_quotes_with_the_older_ones_folded(story, published):
    story.play(*(f"quote Sarn : Line {number}" for number in range(7)))
    page = read(published(story) / "character-c3.html")
    assert len(page.css("blockquote")) == 8 and len(page.css("details blockquote")) == 3
    assert "3 earlier quotes" in texts(page, "summary")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_rule_is_told_in_words(new_table, system, lang):
    table = new_table(system, lang)
    for setting in table.campaign.system.settings:
        assert "_" not in table.echo(f"rule {setting.name}={setting.default}")


def test_quotes_and_points_lead_to_their_step_whichever_session_holds_it(story, published):
    story.play("session end", "heal Kor 2", "quote Kor : Later.", "quote Kor session=1 : Earlier.")
    story.play("session start", "wound Ysa 1", "session start", "session end", "heal Ysa 1")
    assert list(broken_links(published(story))) == []


def test_built_in_templates_give_the_same_pages_in_the_sandbox(story, published):
    story.play('note <b>"A" & B</b>', "quote Kor : 1 < 2", 'rename Kor "K<o>r & Co"')
    trusted = everything(published(story))
    (story.folder / "templates").mkdir()
    assert everything(published(story)) == trusted
