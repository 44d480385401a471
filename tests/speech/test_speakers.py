"""Secrets, players and corrections, in plain speech."""

import json
import random

import pytest

from journal import Refusal
from journal.rules import SYSTEMS, load_system
from journal.speech import spans
from journal.speech.vocabulary import vocabulary_of


@pytest.fixture
def table(new_table):
    table = new_table("mahamoth")
    table.play("pc Ysa agility=2", "pc Kor vigor=3", "npc Garde", "session start")
    return table


def seen(table, audience="players"):
    return json.dumps(list(table.campaign.entries(audience)), ensure_ascii=False)


@pytest.mark.parametrize(
    "opening",
    [
        "MJ :",
        "mj",
        "(secret)",
        "?",
        "secrète :",
        "secret",
        "privée -",
        "[GM]",
        ": (MJ)",
        "pour Kor :",
    ],
)
def test_a_note_that_speaks_of_secrecy_is_made_secret_and_says_so(table, opening):
    assert table.warnings(f"note {opening} Orsk ment") == ["made-secret"]
    assert "Orsk ment" in seen(table, "gm")
    assert "Orsk" not in seen(table) + seen(table, "Ysa")


@pytest.mark.parametrize(
    "text",
    [
        "Orsk ment (secret)",
        ": Orsk lies, GM only",
        "Orsk ment - privé",
        "ne pas dire aux joueurs qu'Orsk ment",
        "Orsk lies, don't tell the players",
    ],
)
def test_a_note_is_made_secret_wherever_it_asks_to_be(table, text):
    assert table.warnings(f"note {text}") == ["made-secret"]
    assert "Orsk" in seen(table, "gm")
    assert "Orsk" not in seen(table) + seen(table, "Ysa")


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("Ysa ouvre le passage secret", ["ends-in-secret"]),
        ("Le secret d'Orsk éclate", []),
        ("à bord : rien", []),
    ],
)
def test_another_note_stays_public_and_whole(table, text, warnings):
    assert table.warnings(f"note {text}") == warnings
    assert text in seen(table)


@pytest.mark.parametrize(
    "secrets",
    [
        ["secret npc Ombre", "reveal Ombre", "secret merge Ombre Garde"],
        ["secret set Garde aka=Ombre"],
    ],
)
def test_a_secret_name_keeps_its_line_secret(table, secrets):
    table.play(*secrets)
    before = seen(table)
    assert table.play("Ombre fait 4 et 5 en agilité").understood.startswith("secret roll")
    assert seen(table) == before


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        ("agilité 4 5", "roll Ysa agility dice=4,5"),
        ("je perds 2 pv", "wound Ysa 2"),
        ("-1 heroisme", "spend Ysa heroism 1"),
        ("j'attaque le garde, 5 et 6", "attack Ysa Garde dice=5,6"),
        ("I find a rope", "gain Ysa item=rope"),
    ],
)
def test_a_player_may_leave_their_name_out(table, typed, exact):
    assert table.campaign.play(typed, player="Ysa").understood == exact


def test_speech_gives_a_player_no_more_rights(table):
    with pytest.raises(Refusal) as caught:
        table.campaign.play("Kor perd 3 pv", player="Ysa")
    assert caught.value.code == "not-allowed"


@pytest.mark.parametrize(
    "typed",
    [
        "j'attaque Assassin",
        "Assasin perd 2 pv",
        "je tire sur ass 4 5",
        "qui est Assassin",
        "agilité + espion 4 5",
        "gar perd 2 pv",
    ],
)
def test_a_players_answer_is_the_same_whatever_is_hidden(new_table, typed):
    def answer(*secrets):
        table = new_table("mahamoth")
        table.play("pc Ysa", "npc Garde", "session start", *secrets)
        with pytest.raises(Refusal) as caught:
            table.campaign.play(typed, player="Ysa")
        return caught.value.as_json()

    assert answer("secret npc Assassin career=espion:2", "secret npc Gardien") == answer()


def test_a_fix_takes_a_whole_line_of_speech(table):
    wound = table.play("Kor perd 3 pv").entry
    assert table.play(f"fix {wound} Ysa perd 2 pv").understood == f"fix {wound} wound Ysa 2"
    assert (table["Kor"]["vitality"], table["Ysa"]["vitality"]) == (13, 8)


def test_a_fix_of_a_few_words_is_not_heard_as_a_whole_line(table):
    roll = table.play("Kor vigueur difficile 4 et 5").entry
    assert table.refusal(f"fix {roll} 5 et 6").code != "ambiguous"


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_part_of_a_pattern_is_a_role_that_some_system_has(system):
    def parts(sequence):
        for part in sequence:
            yield from (one for choice in part.choices for one in parts(choice))
            yield part.role.partition(".")[0]

    every = [vocabulary_of(load_system(name)) for name in SYSTEMS]
    known = {role for one in every for roles in one.roles.values() for role in roles}
    known |= {group for one in every for group in one.patterns.groups}
    known |= {*spans.SPANS, *spans.UNSPACED, "", "name", "player", "extra", "untracked", "family"}
    known |= {"counter", "own", "signed", "more", "less", "glued", "dice", "date", "quoted"}
    known |= {"option", "setting", "other-setting"}
    groups = vocabulary_of(load_system(system)).patterns.groups.values()
    used = {role for group in groups for pattern in group for role in parts(pattern.parts)}
    assert {role for role in used - known if not role.isdecimal()} == set()


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_words_get_an_entry_or_a_refusal_and_a_denial_gets_no_act(situations, system):
    generator = random.Random(13)
    with situations.at(system) as campaign:
        names = list(campaign.status()["characters"])
    words = sorted(vocabulary_of(load_system(system)).roles)
    common = [
        *names,
        *names,
        "3",
        "4 5",
        "-2",
        "+1",
        "2d6",
        ":",
        ",",
        '"',
        "pv",
        "perd",
        "à",
        "=",
        "٣",
    ]
    for _ in range(80):
        chosen = [generator.choice(generator.choice([words, common, common])) for _ in range(5)]
        denied = f"{generator.choice(names)} ne {generator.choice(words)} pas {chosen[0]}"
        for line in (" ".join(chosen[: generator.randint(1, 5)]), denied):
            with situations.at(system) as campaign:
                try:
                    played = campaign.play(line)
                except Refusal as refusal:
                    assert refusal.message and refusal.hint, line
                else:
                    assert line != denied or " note " in played.understood, line


def test_a_preview_hears_speech_and_stores_nothing(table):
    head = table.view().head
    assert table.campaign.preview("Kor perd 3 pv") == "wound Kor 3"
    assert table.campaign.preview("je perds 2 pv", player="Ysa") == "wound Ysa 2"
    assert table.view().head == head


def test_damage_with_no_target_lands_the_hit_that_waits(table):
    assert table.refusal("Kor fait 5 dégâts").code == "unknown-word"
    assert table.play("attack Kor Garde 55", "Kor fait 5 dégâts").understood == "damage Garde 5"


def test_a_weapon_of_the_sheet_is_used_and_another_is_only_told(table):
    table.play("set Kor weapon=hache:1d6+2")
    assert table.play("Kor attaque Garde à la hache").understood == "attack Kor Garde hache"
    assert table.play("Kor attaque Garde au sabre").understood == "attack Kor Garde : sabre"


@pytest.mark.parametrize("line", ['npc 3 ""', "pnj 3 « »"])
def test_several_of_no_name_are_refused(table, line):
    assert table.refusal(line).code == "unknown-word"


@pytest.mark.parametrize("typed", ["je passe", "je passe mon tour", "I pass"])
def test_a_player_passes_their_own_turn_and_no_other(table, typed):
    table.play("initiative Ysa 9 Kor 5")
    assert table.campaign.play(typed, player="Ysa").understood == "next"
    with pytest.raises(Refusal) as caught:
        table.campaign.play(typed, player="Ysa")
    assert caught.value.code == "not-allowed"


def test_passing_a_roll_does_not_end_the_turn(table):
    table.play("initiative Ysa 9 Kor 5")
    with pytest.raises(Refusal):
        table.campaign.play("agilité 4 5, je passe", player="Ysa")


@pytest.mark.parametrize("item", ["silver ring", '"silver ring"', "ring"])
def test_a_gift_may_follow_both_names(table, item):
    table.play('gain Ysa item="silver ring"')
    assert table.play(f"give Ysa Kor {item}").understood == 'give Ysa Kor item="silver ring"'


@pytest.mark.parametrize(
    "question",
    [
        "who was Kor and what did we promise him?",
        "c'était qui Kor, et que lui a-t-on promis ?",
    ],
)
def test_one_answer_serves_who_it_was_and_what_was_promised(table, question):
    assert table.refusal(question).hint.endswith("journal about Kor")
