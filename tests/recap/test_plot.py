"""Where they went, whom they met, what they learnt and promised, and what is still open."""

import pytest
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from projections.site import publish

EVENING = (
    *("pc Kor hp=9", 'prep place "Black Tower"', "prep note The mage is long dead."),
    *("place Tungour", "session start", "scene The inn at Tungour", "npc Orsk : an innkeeper"),
    *("npc Mila : his daughter", "quote Orsk : Find her.", 'quest "Find Mila" : gone three days'),
    *('promise "spare the dog"', "roll Kor 1d20 dc=10 dice=12 : decipher the diary"),
    *("note the diary speaks of a door", "wound Kor 2", "gain Kor item=locket"),
    *("quest Mila : she is alive", "session end : They find Mila"),
)


@pytest.fixture
def evening(table):
    table.play(*EVENING)
    return table


def plot_of(chapter):
    return " ".join(
        f"{one.title} {' '.join(s.text for s in one.sentences)}" for one in chapter.plot
    )


def test_the_gist_and_what_is_still_open(evening, read):
    recap = read.recap()
    assert {fact.key: fact.sentence.text for fact in recap.gist} == {
        "places": "Tungour",
        "met": "Orsk (an innkeeper)",
        "quests": "Find Mila (open), spare the dog (promised)",
        "won": "locket",
        "hurt": "Kor (2 damage)",
    }
    assert [one.text for one in recap.threads] == [
        "Find Mila: she is alive.",
        "Spare the dog (promise).",
    ]
    assert "A promise is made to spare the dog." in read.story()


@pytest.mark.parametrize("format", ["md", "html", "discord"])
@pytest.mark.parametrize("whole", [False, True])
def test_the_plot_and_the_ending_are_told_with_no_summary(evening, read, format, whole):
    story = read.text(format, whole=whole).partition("<details")[0]
    for words in ("Kor manages to decipher the diary", "The diary speaks of a", "They find Mila."):
        assert words in story
    assert "Still open" in story
    assert not any(words in story for words in ("routine roll", "The mage", "Black Tower"))


def test_on_the_site_a_name_in_the_gist_leads_to_its_page(evening, tmp_path):
    evening.play('rename Orsk "<Orsk>"')
    publish(evening.campaign, "players", tmp_path / "site")
    page = LexborHTMLParser((tmp_path / "site/session-1.html").read_text("utf-8"))
    links = {one.text(): one.attributes["href"] for one in page.css(".recap-gist span a")}
    assert list(links) == ["Tungour", "<Orsk>", "Find Mila", "spare the dog"]
    assert all((tmp_path / "site" / address).is_file() for address in links.values())


def test_a_recap_keeps_what_was_open_that_night(evening, read):
    evening.play("session start", "quest Mila done : home again", "session end")
    assert len(read.recap(1).threads) == 2
    (thread,) = read.recap(2).threads
    assert thread.entry in {line.entry for line in read.recap(2).log}
    assert read.summary().threads == [thread]
    assert read.story(2) == ["The quest “Find Mila” is accomplished: home again."]


@pytest.mark.parametrize("audience", ["players", "gm"])
def test_preparation_is_told_when_it_is_played(evening, read, audience):
    evening.play("session start", 'place "Black Tower"', "reveal 3")
    assert read.story(2, audience) == [
        "The party reaches the Black Tower.",
        "The mage is long dead.",
    ]
    assert "The mage is long dead." not in read.story(1, audience)


def test_a_secret_quest_is_open_for_the_gm_alone(evening, read):
    before = read.recap().threads
    evening.play(
        "session start", "secret quest Treason", "prep quest Later", "secret quest Mila : X"
    )
    assert read.recap().threads == before
    secrets = [one.text for one in read.recap(audience="gm").threads if one.secret]
    assert secrets == ["Find Mila — X.", "Treason."]


def test_a_chapter_of_a_long_evening_is_short_and_keeps_its_quests(table, read):
    table.play("session start")
    for number in range(8):
        table.play(f"scene Room {number}", *["note The wind blows over the empty moor."] * 6)
    table.play("quest Escape", f"note {'Dust lies here. ' * 20}They learn the password.")
    plot = plot_of(read.summary().sessions[0])
    assert len(plot.split()) <= 130
    assert all(words in plot for words in ("Room 0", "Room 7", "Escape", "password"))


def test_rolls_under_one_label_share_a_sentence(table, read):
    table.play("pc Ysa", "pc Kor", "pc Noé")
    for name, face in (("Ysa", 3), ("Kor", 12), ("Noé", 15)):
        table.play(f"roll {name} 1d20 dc=10 dice={face} : perception")
    table.play(*["roll Ysa 1d20 dc=10 dice=2 : pick the lock"] * 3)
    table.play(*(f"roll Kor 1d20 dc=10 dice={face} : pick the lock" for face in (2, 12)))
    assert read.story() == [
        "Perception: Ysa fails; Kor and Noé succeed.",
        "Pick the lock: Ysa fails, three times over; Kor succeeds, on the last of two tries.",
    ]


def test_successes_that_lose_a_contest_achieve_nothing(new_table, reader_of):
    table = new_table("wod")
    table.play("pc Max", "npc Odile", "roll Odile dice=8,8,9")
    table.play("roll Max against=Odile dice=7,2 : read her mind")
    assert reader_of(table).story() == [
        "Max tries to read her mind, and scores 1 success.",
        "Max is outdone.",
    ]


def test_each_disputed_entry_is_marked_and_leads_to_its_audit(scripted, tmp_path):
    read = scripted("disputes-mahamoth")
    page = LexborHTMLParser(read.text("html"))
    marks = [one.attributes["href"] for one in page.css("a.recap-mark")]
    assert marks == ["#audit-6", "#audit-27"]
    assert "agreed, it was only tricky" in page.css_first("#audit-6").text()
    assert "[disputed](#audit-27)" in read.text() and '<a id="audit-27">' in read.text()
    assert "journal audit 27" in read.text("discord")
    publish(read.table.campaign, "players", tmp_path / "site")
    session = LexborHTMLParser((tmp_path / "site/session-1.html").read_text("utf-8"))
    for mark in session.css("a.recap-mark"):
        name, anchor = mark.attributes["href"].split("#")
        audit = LexborHTMLParser((tmp_path / "site" / name).read_text("utf-8")).css_first(
            f"#{anchor}"
        )
        marks.remove(f"#audit-{anchor[1:]}")
        assert "Dispute" in audit.text()
    assert marks == []


def test_a_dispute_marks_a_routine_roll_from_a_later_session_until_it_is_struck(table, read):
    table.play("pc Ysa", "roll Ysa 1d20 dice=9", "session start", "dispute 2 : cocked")
    assert read.story(1) == ["Ysa rolls 9."] and read.recap(1).audits[0].entry == 2
    table.play("undo")
    assert read.story(1) == []


def test_a_picture_comes_where_the_table_saw_it(table, read, tmp_path):
    for name in ("red", "blue"):
        Image.new("RGB", (8, 6), name).save(tmp_path / f"{name}.png")
    table.play("session start", "secret npc Orsk")
    for line in ("picture Orsk file=red.png", "prep picture file=blue.png : The map"):
        table.campaign.play(line, files=tmp_path)
    assert "data:image" not in read.text("html") + read.text("html", whole=True)
    table.play("note First.", "screen 4", "screen 4", "note Then.", "reveal Orsk")
    assert read.story() == ["First.", "The map", "Then.", "Orsk appears.", "Orsk"]
    assert read.text("html").count('src="data:image/webp') == 2
    assert "*Picture: The map*" in read.text("discord")


def test_an_imported_log_holds_its_talk_and_its_gm_is_no_character(table, read, tmp_path):
    talk = [("Marc (GM)", "The door gives way onto a flooded crypt."), ("Bob", "I go in first")]
    log = "".join(
        f"[1/5/2020, 8:0{n}:00 PM] {who}\n{text}\n{'-' * 27}\n"
        for n, (who, text) in enumerate(talk)
    )
    (tmp_path / "log.txt").write_text(log)
    table.run("import", tmp_path / "log.txt", "--dates", "mdy", "--public")
    assert read.story() == [text for _, text in talk]
    assert [one.name for one in read.recap().present] == ["Bob"]
    summary = read.summary()
    assert "flooded crypt" in plot_of(summary.sessions[0]) and summary.others == []


def test_a_session_of_secrets_is_not_said_to_be_yet_to_come(table, read):
    table.play("session start", "secret note Hush.")
    assert read.recap().nothing == "Nothing has happened yet."
    table.play("session end")
    assert read.recap().nothing == "There is nothing to tell of this session."


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["lieu Tungour"], "Le groupe rejoint Tungour."),
        (["lieu Ys", "lieu Ys", "lieu Tungour"], "Le groupe rejoint Ys, puis Tungour."),
        (["lieu Tungour dit=Mine"], ""),
        (['faction "Les Cendres" : Des voleurs.'], "Il est question des Cendres. Des voleurs."),
        (["Kor promet de ramener Mila"], "Kor promet de ramener Mila."),
        (
            ["promesse à Orsk : le payer", "promesse Orsk tenue"],
            "Une promesse est faite à Orsk : le payer. La promesse faite à Orsk est tenue.",
        ),
        (["Kor glisse et perd 2 pv"], "Kor glisse et subit 2 points de dégâts."),
        (["jet Kor vigueur des=4,4", "note La porte cède."], "Kor réussit. La porte cède."),
        (
            ["jet Kor des=5,4 : persuasion, calmer le garde"],
            "Kor réussit à calmer le garde (persuasion).",
        ),
    ],
)
def test_the_world_is_told_as_it_was_said(french, lines, told):
    assert french(*lines) == told


def test_a_promise_made_between_two_sessions_opens_the_next(french):
    story = french("seance fin", "lieu Tungour : Une ville.", "promesse Payer Orsk", "seance debut")
    assert "payer Orsk" in story
    assert "Tungour" not in story


def test_a_fight_that_fells_nobody_tells_each_cost_once(french):
    story = french(
        *("pnj Racketteur pv=9", "combat debut", "initiative Kor 9 Racketteur 3"),
        *("blessure Racketteur 4", "depense Kor heroisme 1", "le racketteur se rend", "combat fin"),
    )
    assert story.count("dépense") == 1
    assert "Le racketteur se rend. Le combat prend fin." in story
    assert story.endswith("Le Racketteur a subi 4 points de dégâts.")
