import json
from urllib.parse import quote

import pytest

from journal.importers.records import Die
from tests.importers.logs import EXPORT, message, nedb, plus, roll, term

D20 = roll("1d20 + 3", 15, term(20, 12), *plus(3))


def only_roll(read, data):
    (record,) = read(nedb(message("a", "Ysa", data))).records
    (found,) = record.rolls
    return found


def test_a_roll_keeps_its_speaker_time_label_and_faces(read):
    (record,) = read(
        nedb(message("a", "Noé", D20, flavor="<b>Discré</b>tion", content="15"))
    ).records
    assert (record.speaker, record.label, record.text) == ("Noé", "Discrétion", "")
    assert record.time.isoformat() == "2023-11-14T22:13:20+00:00"
    assert record.rolls[0][:3] == ((Die(12, 20),), 15, "1d20 + 3")


def test_later_lines_replace_and_delete_and_time_gives_the_order(read):
    log = nedb(
        message("late", content="first draft", at=9),
        message("gone", content="oops"),
        message("early", content="hello", at=1),
        {"$$deleted": True, "_id": "gone"},
        message("late", content="goodbye", at=9),
        {"$$indexCreated": {"fieldName": "_id"}},
    )
    reading = read(log)
    assert [record.text for record in reading.records] == ["hello", "goodbye"]
    assert reading.skipped == []


@pytest.mark.parametrize(
    ("keys", "private"),
    [({"whisper": ["gm"]}, True), ({"blind": True}, True), ({"type": 4}, False)],
)
def test_only_whisper_and_blind_make_a_message_private(read, keys, private):
    assert read(nedb(message("a", content="psst", **keys))).records[0].private is private


def test_the_secret_section_of_a_public_card_is_set_apart(read):
    content = '<p>A ring.</p><section class="secret"><p class="secret">Cursed.</p></section>'
    (record,) = read(nedb(message("a", content=content))).records
    assert (record.text, record.aside) == ("A ring.", "Cursed.")


def test_version_0_6_lists_its_dice_apart(read):
    dice = [{"faces": 20, "rolls": [{"roll": 4, "discarded": True}, {"roll": 17}]}]
    old = json.dumps({"formula": "2d20kh", "dice": dice, "parts": ["_d0"], "total": 17})
    (record,) = read(nedb(message("a", roll=old, content="2d20kh"))).records
    assert (record.rolls[0].dice, record.text) == ((Die(4, 20, True), Die(17, 20)), "")


def test_a_pool_counts_its_dice_and_not_its_totals(read):
    pool = {
        "class": "PoolTerm",
        "rolls": [roll("1d8", 3, term(8, 3)), roll("1d6", 5, term(6, 5))],
        "results": [{"result": 3, "active": False}, {"result": 5, "active": True}],
    }
    assert only_roll(read, roll("{1d8,1d6}kh", 5, pool)).dice == (Die(3, 8, True), Die(5, 6))


def test_dice_in_brackets_count_once_wherever_they_are_stored(read):
    inner = term(4, 2)
    brackets = {"class": "ParentheticalTerm", "roll": roll("1d4", 2, inner)}
    for terms, dice in [([plus(2)[1]], [inner]), ([brackets], []), ([brackets], [inner])]:
        assert only_roll(read, roll("(1d4)", 2, *terms, dice=dice)).dice == (Die(2, 4),)


def test_dice_are_found_in_a_tree_of_terms(read):
    total = {"class": "ArithmeticExpression", "operands": [term(8, 5), plus(4)[1]]}
    pool = {"class": "InstancePool", "rolls": [roll("(1d8+4)", 9, {"term": total})]}
    assert only_roll(read, roll("{(1d8+4)[fire]}", 9, pool)).dice == (Die(5, 8),)


def test_fate_dice_and_coins_are_no_d3_or_d2(read):
    mixed = roll("2dF + 1dc", 1, term(3, -1, 1, kind="FateDie"), term(2, 1, kind="Coin"))
    assert only_roll(read, mixed).dice == (Die(-1, "F"), Die(1, "F"), Die(1, None))


def test_inline_rolls_count_but_a_card_that_repeats_the_roll_does_not(read):
    links = "".join(
        f'<a class="inline-roll" data-roll="{quote(json.dumps(one))}">{one["total"]}</a>'
        for one in (D20, roll("1d6", 4, term(6, 4)))
    )
    card = '<div class="dice-tooltip"><li class="roll die d20">12</li></div>'
    (record,) = read(nedb(message("a", "Ysa", D20, content=card + links))).records
    assert [found.dice for found in record.rolls] == [(Die(12, 20),), (Die(4, 6),)]


def test_a_total_that_disagrees_with_its_faces_is_kept_beside_theirs(read):
    found = only_roll(read, roll("2d6 * 2 - 1", 19, term(6, 3, 4), *plus(2, "*"), *plus(1, "-")))
    assert (found.total, found.computed) == (19, 13)


def test_a_count_of_successes_is_not_checked_as_a_sum(read):
    assert only_roll(read, roll("2d10cs>5", 1, term(10, 3, 8, modifiers=["cs>5"]))).computed is None


def test_an_archive_reads_like_the_database(read):
    messages = [message("a", "Ysa", D20), message("b", content="Bravo", at=1)]
    assert read(json.dumps(messages, indent=2)).records == read(nedb(*messages)).records


def test_a_world_names_the_players_who_speak_as_themselves(read, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/chat.db").write_text(nedb(message("a", None, author="u1", content="Hi")))
    (tmp_path / "data/users.db").write_text(nedb({"_id": "u1", "name": "Léa"}))
    assert read(tmp_path).records[0].speaker == "Léa"


def test_damaged_lines_are_named_and_the_rest_is_read(read):
    log = nedb(message("a", content="Hi"), message("b", rolls=["{oops"])) + '???\n{"_id": "c", "ti'
    reading = read(log)
    assert len(reading.records) == 1
    assert sorted((place.say("en"), reason.code) for place, reason in reading.skipped) == [
        ("line 2", "bad-roll"),
        ("line 3", "bad-json"),
        ("line 4", "cut-short"),
    ]


def test_text_cannot_drive_a_terminal(read):
    (record,) = read(nedb(message("a", "Y\x1b[31msa\ud83d", content="a\x07b"))).records
    assert (record.speaker, record.text) == ("Ysa", "ab")


def test_the_text_export_is_the_gms_unless_told_otherwise(read):
    assert [record.private for record in read(EXPORT).records] == [True, True]
    assert [record.private for record in read(EXPORT, public=True).records] == [False, False]


def test_the_text_export_shows_only_the_faces_of_single_dice(read):
    chat, rolled = read(EXPORT).records
    assert (chat.speaker, chat.text) == ("Ysa", "Je fouille la cale.")
    assert f"{chat.time.astimezone():%Y-%m-%d %H:%M}" == "2026-08-15 18:55"
    assert (rolled.text, rolled.rolls[0][:2]) == ("", ((Die(5, 6),), 15))


def test_the_roll_of_0_that_a_module_stores_for_its_sound_is_no_roll(read):
    (record,) = read(nedb(message("a", "Orc", roll("0", 0), content="Speak with Plants"))).records
    assert (record.rolls, record.text) == ((), "Speak with Plants")
