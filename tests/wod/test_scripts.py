import re
from pathlib import Path

import pytest

from journal.messages import render, say
from journal.rules.wod import SYSTEM
from journal.table.rolls import is_consistent

ROOT = Path(__file__).parents[2]
LANGUAGES = ["en", "fr"]


def lines_of(text):
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def test_the_evening(new_table, scripts):
    table = new_table("wod", "fr")
    played = table.run("play", scripts / "wod-night.txt", "--json").json_lines
    rolls = [(one["roll"]["successes"], one["roll"]["outcome"]) for one in played if one["roll"]]
    assert rolls == [
        *((0, "failure"), (0, "botch"), (0, "failure"), (1, "success"), (3, "success")),
        *((0, "botch"), (4, "success"), (1, "success"), (2, "success")),
    ]
    assert table.status(at=7)["characters"]["Léa"]["willpower"] == 4
    cast = table.run("status", "--json").json["characters"]
    assert (cast["Léa"]["willpower"], cast["Max"]["penalty"]) == (3, -2)
    assert table.view().entry(4).roll["outcome"] == "failure"
    table.play("undo", "undo")
    assert table.refusal("spend Léa willpower").code == "one-willpower-a-round"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_example_campaign_plays_without_a_warning_and_can_be_told(new_table, lang):
    table = new_table("wod", lang)
    for line in lines_of((ROOT / f"campaigns/examples/wod.{lang}.txt").read_text("utf-8")):
        played = table.play(line)
        assert played.warnings == [], line
        told = [text for one in played.after.cast() for text in SYSTEM.remarks(played.after, one)]
        for roll in (event["roll"] for event in played.events if "roll" in event):
            assert is_consistent(SYSTEM, roll)
            told += SYSTEM.explain(roll)
        assert all(render(text, lang) for text in told)
    assert (table["Max"]["wounds"]["lethal"], table["Sacha"]["wounds"]["aggravated"]) == (1, 3)


def test_the_manual_plays_without_a_warning(new_table):
    table, page = new_table("wod"), (ROOT / "docs/wod.md").read_text("utf-8")
    for line in lines_of("".join(re.findall(r"```journal\n(.*?)```", page, re.DOTALL))):
        assert table.warnings(line) == [], line
    assert [one.name for one in SYSTEM.settings if f"`{one.name}`" not in page] == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("verb", SYSTEM.verbs, ids=lambda verb: verb.name)
def test_each_example_plays_and_undo_takes_it_back(table, verb, lang):
    def standing():
        state = table.view().now
        return state.characters, state.combat, state.memory

    table.play("wound Max 1", "wound Léa 1 aggravated")
    for line in verb.examples(lang):
        before = standing()
        assert table.echo(line)
        table.play("undo")
        assert standing() == before, line
        table.play(line)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_rule_and_setting_is_worded(table, lang):
    out = table.run("--lang", lang, "rules").out
    keys = [f"wod.rule.{one.name}" for one in SYSTEM.rules]
    keys += [f"wod.setting.{one.name}" for one in SYSTEM.settings]
    assert [key for key in keys if say(lang, key) not in out] == []
    assert ("Fortitude" if lang == "en" else "Force d'âme") in out
