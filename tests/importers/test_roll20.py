import json

import pytest

from journal.importers.records import Die
from tests.importers.logs import EVENING, FAULTS, block, inline, msgdata, rendered


def thrown(sides, *faces, **more):
    return {"type": "R", "sides": sides, "results": [{"v": face} for face in faces], **more}


def rolled(*terms, total=0, kind="rollresult", **more):
    content = json.dumps({"rolls": list(terms), "total": total})
    return {".priority": EVENING, "type": kind, "who": "Ysa", "content": content, **more}


def test_data_is_ordered_by_priority_and_preferred_to_the_page(read):
    late = {".priority": EVENING + 5, "type": "general", "who": "Noé (GM)", "content": "Bravo"}
    first = rolled(thrown(20, 9), {"type": "C", "text": " grimpe"}, total=9, origRoll="d20 grimpe")
    page = msgdata(a=late, b=first) + rendered("b", block("d20", 9, 20, 9))
    roll, chat = read(page).records
    assert (roll.label, roll.rolls[0][:3]) == ("grimpe", ((Die(9, 20),), 9, "d20"))
    assert (chat.speaker, chat.text) == ("Noé", "Bravo")


def test_a_dropped_group_drops_its_dice(read):
    kept = {"type": "R", "sides": 6, "results": [{"v": 1, "d": True}, {"v": 5}]}
    group = {
        "type": "G",
        "rolls": [[thrown(8, 2)], [kept]],
        "results": [{"v": 2, "d": True}, {"v": 5}],
    }
    (record,) = read(msgdata(a=rolled(group))).records
    assert record.rolls[0].dice == (Die(2, 8, True), Die(1, 6, True), Die(5, 6))


def test_odd_dice_in_the_data_have_no_size(read):
    terms = (
        thrown(3, 1, fate=True),
        thrown(5, 2, table="loot"),
        thrown(4, 3, mods={"compounding": {}}),
    )
    (record,) = read(msgdata(a=rolled(*terms))).records
    assert [die.sides for die in record.rolls[0].dice] == ["F", None, None]


def test_a_sheet_template_gives_its_name_and_its_inline_rolls(read):
    inlines = [
        {"expression": "1d20+2", "results": {"rolls": [thrown(20, 7)], "total": 9}},
        {"expression": "2", "results": {"rolls": [{"type": "M", "expr": 2}], "total": 2}},
    ]
    content = "{{rname=Stealth}} {{r1=$[[0]]}} {{mod=$[[1]]}}"
    (record,) = read(
        msgdata(a={"type": "general", "content": content, "inlinerolls": inlines})
    ).records
    assert (record.label, record.text) == ("Stealth", "rname: Stealth · r1: 9 · mod: 2")
    assert [roll.dice for roll in record.rolls] == [(Die(7, 20),)]


@pytest.mark.parametrize("kind", ["gmrollresult", "secretrollresult", "whisper", "api"])
def test_all_but_the_known_public_types_are_private(read, kind):
    assert read(msgdata(a=rolled(thrown(6, 1), kind=kind))).records[0].private


def test_a_run_shares_its_speaker_and_a_whisper_names_its_listener(read):
    page = (
        rendered("a", "Bonjour", by="Ysa")
        + rendered("b", "à tous")
        + rendered("c", "Il pleut.", "desc")
        + rendered("d", "psst", "private whisper", by="(To Kor)")
        + rendered("e", "oui ?", "private whisper", by="(From Kor)")
    )
    records = read(page).records
    assert [(record.speaker, record.private, record.text) for record in records] == [
        ("Ysa", False, "Bonjour"),
        ("Ysa", False, "à tous"),
        ("", False, "Il pleut."),
        ("", True, "(To Kor) psst"),
        ("Kor", True, "oui ?"),
    ]
    assert f"{records[0].time:%Y-%m-%d %H:%M %Z}" == "2024-02-24 18:13 UTC"


@pytest.mark.parametrize(
    ("body", "dice"),
    [
        (block("2d20kh1", 17, 20, 3, 17, dropped=[0]), [(3, 20, True), (17, 20, False)]),
        (block("3dF", 0, 6, "+", "0", "-"), [(1, "F", False), (0, "F", False), (-1, "F", False)]),
        (block("2d4!!", 8, 4, 7, 1), [(7, None, False), (1, None, False)]),
        (block("1d(4+2)", 3, 6, 3), [(3, 6, False)]),
        (inline("1d8+1d6[d4 fire]", 9, [4], [5]), [(4, 8, False), (5, 6, False)]),
        (inline("1t[loot]+d20cs>19", 9, [4], [5]), [(4, None, False), (5, 20, False)]),
        (inline("d%", 9, [9]).replace("title", "original-title"), [(9, 100, False)]),
        (inline("1d20+0d4+1d6", 9, [4], [5]), [(4, 20, False), (5, 6, False)]),
    ],
    ids=range(8),
)
def test_drawn_dice_take_their_size_from_the_formula(read, body, dice):
    assert list(read(rendered("a", body)).records[0].rolls[0].dice) == dice


def test_the_words_after_a_formula_are_its_label(read):
    (record,) = read(rendered("a", block("1d20 + 2 pour grimper", 9, 20, 7))).records
    assert (record.rolls[0].formula, record.label, record.text) == ("1d20 + 2", "pour grimper", "")


def test_a_repeated_id_is_skipped_only_if_the_message_is_the_same(read):
    reading = read(rendered("a", "un") * 2 + rendered("a", "deux"))
    assert len({record.id for record in reading.records}) == 2
    assert [reason.code for _, reason in reading.skipped] == ["repeated"]


def test_the_fake_messages_of_script_templates_are_ignored(read):
    page = f'<script type="text/html">{rendered("x", "fake")}</script>{rendered("a", "real")}'
    assert [record.text for record in read(page).records] == ["real"]


def test_half_a_message_is_left_for_a_complete_copy(read):
    reading = read(rendered("a", "whole") + rendered("b", block("2d6", 7, 6, 3, 4))[:-120])
    assert [record.text for record in reading.records] == ["whole"]
    assert [reason.code for _, reason in reading.skipped] == ["cut-short"]


def test_a_page_that_stops_between_two_messages_is_reported(read):
    page = "<html><body>" + rendered("a", "whole")
    assert [reason.code for _, reason in read(page).skipped] == ["cut-short"]
    assert read(page + "</body></html>").skipped == []


def test_a_hidden_message_is_private(read):
    records = read(FAULTS / "roll20-hidden.html").records
    assert [(one.speaker, one.private) for one in records] == [
        ("Kor", False),
        ("Masked Duke", True),
    ]


def test_a_sheets_key_and_a_tables_item_are_put_in_words(read):
    skill, loot = read(FAULTS / "roll20-labels.html").records
    assert (skill.label, loot.text) == ("Athletics", "You find a silver key")


def test_a_roll_relayed_from_elsewhere_gives_its_dice(read):
    (found,) = read(FAULTS / "roll20-relayed.html").records[0].rolls
    assert found[:3] == ((Die(11, 20),), 15, "1d20 + 4")
    expression = "24 + 1d0cs>0cf>1 [2d20kh1 + 4] = (20~ + 3~) + 4"
    inlines = [{"expression": expression, "results": {"rolls": [thrown(0, 0)], "total": 24}}]
    (record,) = read(msgdata(a={"content": "$[[0]]", "inlinerolls": inlines})).records
    assert record.rolls[0].dice == (Die(20, 20), Die(3, 20, True))


def test_an_inline_roll_with_no_faces_is_counted(read):
    reading = read(rendered("a", inline("2d6", 7) + inline("3+0d4", 3)))
    assert [one.reason.code for one in reading.unread] == ["no-faces"]


def test_tags_left_open_stay_in_their_message(read):
    page = rendered("a", "<div>un") + rendered("b", "<div></b>" * 5000)
    reading = read(page + rendered("c", inline("d6", 4, [4])))
    assert [len(one.rolls) for one in reading.records] == [0, 1]
    assert [reason.code for _, reason in reading.skipped] == ["tangled"]
