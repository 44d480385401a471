"""Random evenings in each family, and the example."""

from pathlib import Path
from random import Random

import pytest

from journal import Refusal
from journal.evidence.verify import verify_campaign
from journal.rules import load_system
from journal.script import play_script
from projections.audit import audit_entry, audit_json
from projections.echo import echo
from projections.recap import session_recap
from projections.stats.summary import statistics

EXAMPLES = Path(__file__).parents[2] / "campaigns/examples"
CAST = (
    "pc Ysa hp=10 ac=12 skill=3 weapon=bow:1d6+1",
    "pc Kor hp=12 skill=55 attack=2 weapon=2d4",
    "npc Orc hp=9 ca=11 skill=1 weapon=claw:2",
    "secret npc Ombre hp=5 ac=14 skill=2 weapon=1d4",
)
OPENINGS = [*["roll {a}", "attack {a} {b}"] * 3, "attack {a} {b} Orc", "fix {entry}"]
WORDS = [
    *("skill", "skill", "adv", "dis", "hard", "+2", "-3", "dc=4", "under=skill", "vs=ac"),
    *("vs=skill", "ac=9", "1d20", "2d6", "4dF", "1d100", "1d20+1d4", "4d6>=5", "total=7"),
    *("pool=2", "bow", "6", "56", "+-0+"),
]
LINES = [
    *("damage", "damage", "damage {b}", "damage {b} 1d6 crit", "damage {b} 3 half", "undo"),
    *("void {entry}", "hide {entry}", "reveal {entry}", "initiative {a}", "next", "rest"),
    *("clock Alarm 4", "tick", "clock Alarm -1", "clock Alarm end", "rule naturals=all"),
    *("effect {a} bless +1 scene", "effect {a} hex skill-=1", "scene Elsewhere"),
]


def random_line(random, head):
    words = [random.choice(OPENINGS), *random.sample(WORDS, random.randrange(4))]
    line = " ".join(words) if random.random() < 0.6 else random.choice(LINES)
    a, b = random.sample(["Ysa", "Kor", "Ysa", "Kor", "Orc", "Orc", "Ombre"], 2)
    line = line.format(a=a, b=b, entry=max(5, head - random.randrange(4)))
    return "secret " * (random.random() < 0.08) + line


def evening(table, seed, length):
    random, head = Random(seed), 0
    for _ in range(length):
        try:
            played = table.play(random_line(random, head))
        except Refusal as refusal:
            assert refusal.message and refusal.hint
        else:
            assert echo(played)
            head = played.entry
    assert verify_campaign(table.folder).problems == []
    for view in map(table.view, ("gm", "players")):
        audits = [audit_json(audit_entry(view, one), "fr") for one in view.entries() if one.roll]
        assert {audit["consistent"] for audit in audits} == {True}
        assert session_recap(view, view.session()).scenes and statistics(view).luck
    return head


@pytest.mark.parametrize("family", ["generic", *load_system("generic").games])
@pytest.mark.long
def test_whatever_is_stored_verifies_audits_and_recaps(game, family):
    assert evening(game(family, *CAST), family, 150) > 40


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_example_is_judged_as_its_story_needs(new_table, lang):
    table = new_table("generic", lang)
    play_script(table.campaign, (EXAMPLES / f"d20.{lang}.txt").read_text("utf-8"))
    view = table.view()
    rolled = [entry for entry in view.entries() if entry.roll and entry.roll["outcome"]]
    assert " ".join(entry.roll["outcome"] for entry in rolled) == (
        "success success failure success success critical-success fumble success success"
        " critical-success failure success"
    )
    assert all(audit_entry(view, entry).consistent for entry in rolled)
    assert verify_campaign(table.folder).problems == []
