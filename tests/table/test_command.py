"""A line becomes a Command, which is stored, printed, and what a fix edits."""

from random import Random

import pytest

from journal import Refusal
from journal.events.story import NoteWritten
from journal.table.command import Command
from tests.evenings import cast, random_line
from tests.seeding import over_systems


def apart_from_the_line(played):
    return [
        event | {"text": ""} if event["type"] == "line.typed" else event for event in played.events
    ]


def abbreviated(random, line):
    words = line.split()
    at = random.randrange(len(words))
    return " ".join([*words[:at], words[at][:4].lower(), *words[at + 1 :]])


@pytest.mark.parametrize("lang", [pytest.param("en", marks=pytest.mark.long), "fr"])
@over_systems(quick="generic")
def test_playing_what_was_understood_gives_the_same_entry(new_table, system, lang):
    typed, exact = tables = [new_table(system, lang) for _ in range(2)]
    random, compared = Random(lang), 0
    for table in tables:
        table.campaign.entropy = lambda size: bytes(size)
        table.campaign.clock = lambda: "2026-03-14T21:00:00+01:00"
        table.play(*cast(system))
    for _ in range(350):
        line = random_line(random, typed)
        try:
            played = typed.campaign.play(abbreviated(random, line) if compared % 3 == 0 else line)
        except Refusal:
            continue
        again = exact.play(played.understood)
        assert apart_from_the_line(again) == apart_from_the_line(played), line
        assert again.understood == played.understood
        compared += 1
    assert compared > 120


@pytest.mark.parametrize(
    ("lang", "line", "understood"),
    [
        ("en", "ko vig hard 45 : the hatch", "roll Kor vigor hard 45 : the hatch"),
        ("fr", "ko vig adv dice=4,5,1", "jet Kor vigueur avantage des=4,5,1"),
        ("en", "?a gar 56", 'secret attack Kor "Garde rouge" 56'),
        ("en", "secret pour=ko note Psst.", "secret to=Kor note : Psst."),
        ("en", "ko vig vs=gar.esp 45", 'roll Kor vigor 45 vs="Garde rouge.mind"'),
        ("en", "gain ko obj=«clé de jade» 2", 'gain Kor 2 item="clé de jade"'),
        ("en", "a gar 56 ; d gar 3", 'attack Kor "Garde rouge" 56 ; damage "Garde rouge" 3'),
        ("en", "i", 'initiative Kor "Garde rouge"'),
        ("en", "fix 3 ko 9", 'fix 3 initiative Kor 9 "Garde rouge" 3'),
    ],
)
def test_what_was_understood_has_whole_names_and_words(new_table, lang, line, understood):
    table = new_table("mahamoth", lang)
    table.play("pc Kor vigor=3", 'npc "Garde rouge"', "initiative Kor 8 gar 3")
    assert table.play(line).as_json()["understood"] == understood


def test_the_command_is_stored_with_ids_and_shown_to_the_gm_alone(new_table):
    table = new_table("mahamoth")
    table.play("pc Kor", "ko vig dice=4,5")
    stored = next(table.campaign.entries(first=2))["events"][-1]["command"]
    expected = Command("roll", who=("c1",), terms=("vigor",), options=(("dice", (4, 5)),))
    assert Command.from_json(stored) == expected
    assert "command" not in str(list(table.campaign.entries("players")))


@pytest.mark.parametrize("is_format_1", [False, True])
@pytest.mark.parametrize("later", ["pc Kolya", "rename Kor Brann", "fix 1 pc Brann"])
def test_an_abbreviation_stays_fixable_whoever_joins(new_table, monkeypatch, is_format_1, later):
    table = new_table("mahamoth")
    with monkeypatch.context() as patch:
        if is_format_1:
            patch.setattr(Command, "as_json", lambda command: None)
        table.play("pc Kor", "ko vig 45")
    assert ("command" in table.view().entry(2).events[0]) != is_format_1
    assert table.play(later, "fix 2 +1").roll["total"] == 10


def test_a_fix_of_two_acts_changes_the_one_that_it_fits(new_table):
    table = new_table("mahamoth")
    table.play("pc Kor vigor=1", "npc Garde", "attack Kor Garde 56 ; damage Garde 3")
    assert table.refusal("fix 3 45").code == "which-act"
    table.play("fix 3 protection=1")
    assert table["Garde"]["vitality"] == 8


def test_an_act_after_the_free_text_is_pointed_out(table):
    table.play("pc Kor hp=9")
    assert table.warnings("wound Kor 1 : a fall ; heal Kor 1") == ["act-in-text"]
    assert table.warnings("wound Kor 1 : a fall ; a bad one") == []


def test_two_acts_are_as_secret_as_the_more_secret(new_table):
    table = new_table("mahamoth")
    table.play("pc Kor", "npc Garde", "secret attack Kor Garde 56")
    table.play("gain Kor item=key ; damage Garde 3")
    assert table.status("players")["characters"]["Kor"]["items"] == {}


def test_emit_refuses_a_key_that_is_not_declared(table):
    with pytest.raises(TypeError, match="has no key txet"):
        table.campaign.record(lambda scribe: scribe.emit(NoteWritten, txet="a"))
    assert table.status()["entry"] == 0


@pytest.mark.parametrize(
    ("system", "sheet", "key", "changed", "figures"),
    [
        ("mahamoth", "vigor=1", "vitality", {"base_vitality": 20}, (11, 21)),
        ("wod", "kind=vampire", "blood", {"generations": {13: (7, 1)}}, (10, 7)),
    ],
)
def test_a_new_edition_of_a_formula_leaves_old_sheets_be(
    new_table, monkeypatch, system, sheet, key, changed, figures
):
    table = new_table(system)
    table.play(f"pc Old {sheet}")
    editions = __import__(f"journal.rules.{system}.sheet", fromlist=["EDITIONS"]).EDITIONS
    monkeypatch.setitem(editions, 2, editions[1]._replace(**changed))
    monkeypatch.setattr(table.campaign.system, "edition", 2)
    table.play(f"pc New {sheet}", f"set Old {sheet}")
    folded = table.view().state(3)
    assert tuple(one.pools[key] for one in folded.cast()) == figures
