"""Foundry's cards: dice that only their HTML holds, and parts that only the GM saw."""

import json
from urllib.parse import quote

import pytest

from journal.importers.recording import record
from journal.importers.records import Die
from tests.importers.logs import FAULTS, drawn, message, nedb, plus, roll, term

D20 = roll("1d20 + 3", 15, term(20, 12), *plus(3))
D20_DRAWN = drawn("1d20 + 3", 15, 20, 12)
D6_DRAWN = drawn("1d6", 4, 6, 4)


def rolls(found):
    return [([(die.sides, die.face) for die in one.dice], one.total) for one in found]


def only(read, *stored, **keys):
    (found,) = read(nedb(message("a", "Ysa", *stored, **keys))).records
    return found


def hundred(*tens, units):
    faces = "".join(f'<li class="roll die d10 {mark}">{face}</li>' for face, mark in tens)
    return (
        f'<div class="ten-dice"><ol class="dice-rolls">{faces}</ol></div><div class="unit-die">'
        f'<ol class="dice-rolls"><li class="roll die d10">{units}</li></ol></div>'
    )


def test_dice_that_only_a_card_holds_are_read(read):
    (found,) = read(FAULTS / "dice-only-in-card.json").records
    assert rolls(found.rolls) == [([(20, 20)], 24), ([(6, 5)], 7)]
    assert (found.label, found.text, found.rolls[0].formula) == ("Spear", "", "1d20 + 4")


@pytest.mark.parametrize(
    ("stored", "card", "expected"),
    [
        ([D20], D20_DRAWN + D6_DRAWN, [([(20, 12)], 15), ([(6, 4)], 4)]),
        ([D20], D20_DRAWN * 2, [([(20, 12)], 15)]),
        ([D20], drawn("1d20", 15, 10, 12), [([(20, 12)], 15)]),
        ([D20], drawn("2d20", 20, 20, 12, 8), [([(20, 12)], 15), ([(20, 8)], None)]),
        ([D20], D20_DRAWN + drawn("1d12", 12, 12, 12), [([(20, 12)], 15), ([(12, 12)], 12)]),
        ([], D6_DRAWN * 2, [([(6, 4)], 4)] * 2),
        ([roll("0", 0)], D6_DRAWN, [([(6, 4)], 4)]),
        ([], drawn("2d6", 7, 6), [([], 7)]),
    ],
)
def test_no_die_comes_twice_and_none_is_lost(read, stored, card, expected):
    assert rolls(only(read, *stored, content=card).rolls) == expected


def test_two_throws_side_by_side_each_have_their_total(read):
    column = (
        '<div class="dice-row-item"><ol class="dice-rolls"><li class="roll d20">{}</li></ol></div>'
    )
    totals = '<h4 class="dice-total ignored">6<span>4</span></h4><h4 class="dice-total">13</h4>'
    card = f'<div class="dice-roll">{column.format(4)}{column.format(11)}{totals}</div>'
    found = only(read, content=card).rolls
    assert [one[:2] for one in found] == [((Die(4, 20, True),), 6), ((Die(11, 20),), 13)]


def test_what_cannot_be_read_is_counted(table, tmp_path):
    log = nedb(
        message("a", content=drawn("1dt", "!", "t", "!")),
        message("b", flags={"module": {"saves": [json.dumps(D20)]}}),
        message("c", "Ysa", D20, flags={"module": {"copy": D20}}),
    )
    (path := tmp_path / "log.db").write_text(log)
    report = table.run("import", path, "--dry-run", "--json").json
    assert (report["rolls"], report["rolls_unread"]) == (1, 2)
    assert [one["code"] for one in report["unread"]] == ["illegible-dice", "in-module-data"]
    assert "2 rolls left unread:\n  line 1: its card draws" in table.run("import", path).out
    assert table.run("import", path, "--json").json["rolls_already_present"] == 1


def test_the_gms_part_of_a_card_reaches_no_player(table, read):
    report = record(table.campaign, read(FAULTS / "foundry-cards.json"))
    players, gm = (json.dumps(list(table.campaign.entries(one))) for one in ("players", "gm"))
    for secret in ("LEAK1", "LEAK2", "LEAK3", "LEAK4", "LEAK5", "HELD"):
        assert secret in gm and secret not in players
    assert "Unknown creature" in players and "Touch" in players
    assert "no list is complete" in report.warnings[0].say("en")


@pytest.mark.parametrize(
    "attribute",
    ['class="x-GM-Only"', 'class="owner-only"', 'data-visibility="gm"', 'style="display:none"'],
)
def test_other_ways_to_hide_words(read, attribute):
    found = only(read, content=f"<p>A ring.</p><div {attribute}>Cursed.</div>")
    assert (found.text, found.aside) == ("A ring.", "Cursed.")


@pytest.mark.parametrize("stored", [[], [D20]])
def test_a_roll_that_only_the_gm_was_shown_is_the_gms(table, read, stored):
    blank = '<div class="dice-roll"><h4 class="dice-total">?</h4></div>'
    card = f'<div class="gm-visible-only">{D20_DRAWN}</div>{blank}'
    record(table.campaign, read(nedb(message("a", "Ysa", *stored, content=card))))
    seen = [len(list(table.view(one).events_of("roll.made"))) for one in ("gm", "players")]
    assert seen == [1, 0]


def test_inline_rolls_are_unescaped_and_modifiers_understood(read):
    inline, repeated, raised, forged = (
        one.rolls for one in read(FAULTS / "foundry-cards.json").records[5:9]
    )
    assert [one.formula for one in inline + repeated] == ["1d6[dégâts d’épée]"] * 2
    assert (raised[0].dice, raised[0].computed) == ((Die(4, 20),), 10)
    assert (forged[0].total, forged[0].computed) == (99, 9)


def test_an_inline_roll_may_be_utf_8(read):
    encoded = quote(json.dumps(roll("1d6[épée]", 4, term(6, 4)), ensure_ascii=False))
    found = only(read, content=f'<a class="inline-roll" data-roll="{encoded}">4</a>')
    assert found.rolls[0].formula == "1d6[épée]"


def test_links_give_their_words_and_tags_stay_apart(read):
    said, rolled = read(FAULTS / "link-codes.json").records
    assert (said.text, rolled.label) == ("Ysa is now Dazed.", "Climb Move Strength +2 Trained +5")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("@Check[type:reflex|dc:20]", "reflex"),
        ("@Damage[2d6[fire]]", "2d6[fire]"),
        ("@Actor[Maître Orsk]", "Maître Orsk"),
        ("@UUID[Actor.aaaaaaaaaaaaaaaa]", "…"),
        ("[[/r 1d4]]{a few} &amp;Reference[prone]", "a few prone"),
        ("me@home [sic]", "me@home [sic]"),
    ],
)
def test_other_codes(read, code, words):
    assert only(read, content=code).text == words


def test_tens_and_units_are_one_d100(read):
    assert rolls(read(FAULTS / "percentile.json").records[0].rolls) == [([(100, 11)], 11)]
    zeros = roll("1dt + 1d10", 10, term(10, 10, kind="CoC7DecaderDie"), term(10, 10))
    assert rolls(only(read, zeros).rolls) == [([(100, 100)], 100)]


@pytest.mark.parametrize("is_stored", [False, True])
def test_the_card_says_which_tens_were_kept(read, is_stored):
    stored = [roll("2dt + 1d10", 113, term(10, 7, 4, kind="CoC7DecaderDie"), term(10, 3))]
    card = f'<div class="dice-roll">{hundred((70, "discarded"), (40, ""), units=3)}</div>'
    (found,) = only(read, *stored[:is_stored], content=card).rolls
    assert found[:2] == ((Die(73, 100, True), Die(43, None)), 43)


def test_a_tangle_of_tags_costs_one_message(read):
    reading = read(nedb(message("a", content="<div></b>" * 100_000), message("b", content="Hi")))
    assert [one.text for one in reading.records] == ["Hi"]
    assert [reason.code for _, reason in reading.skipped] == ["tangled"]


@pytest.mark.parametrize(
    "card",
    [
        '<img src="systems/x/icons/dice/red/d10_7.svg"><img src="systems/x/dice/d6-1_fail.png">',
        '<p><span class="die d10">7</span><b class="dice d6"><i class="die d6">1</i></b></p>',
    ],
)
def test_a_systems_own_dice_are_read_if_they_say_their_size_and_face(read, card):
    assert rolls(only(read, content=card).rolls) == [([(10, 7), (6, 1)], None)]
    assert rolls(only(read, D20, content=card).rolls) == [([(20, 12)], 15)]
    kept = only(read, content=f'Hm.<div class="gm-only">{card}</div>')
    assert (kept.rolls, len(kept.secret_rolls)) == ((), 1)


@pytest.mark.parametrize(
    ("card", "sound", "count"),
    [
        ('<div><p class="roll-result">18 + 1</p></div>' * 2, "", 2),
        ('<p><img class="roll-img" src="hit.png"><img class="roll-img" src="miss.png"></p>', "", 1),
        ("<p>Dodge: 43 against 55</p>", "sounds/dice.wav", 1),
        ("<p>Dodge: 43 against 55</p>", "sounds/drums.wav", 0),
        ("<p>Roll 2d6</p>", "sounds/dice.wav", 0),
        ("<p>2</p>", "sounds/dice.wav", 0),
        ('<div class="dice-roll">Cost: 2</div>', "sounds/dice.wav", 0),
        ('<div class="dice-roll"><h4 class="dice-total">Frightened 1</h4></div>', "", 0),
        ('<img src="icons/dice/d20black.svg"><p class="roll-result"></p>', "", 0),
    ],
)
def test_a_systems_other_rolls_are_counted_as_unread(read, card, sound, count):
    found = only(read, content=card, sound=sound)
    assert (found.rolls, [one.code for one in found.unread]) == ((), ["own-markup"] * count)
    assert only(read, D20, content=card, sound=sound).unread == ()


def test_foundrys_greeting_makes_no_character(read):
    (found,) = read(nedb(message("a", "Foundry Virtual Tabletop", content="Welcome"))).records
    assert (found.speaker, found.text) == ("", "Welcome")
