"""A fix carries its consequences, and marks what only the GM can judge."""

from random import Random

import pytest

from journal import Refusal
from projections.echo import echo
from tests.evenings import CASTS
from tests.seeding import over_systems


@pytest.fixture
def table(new_table):
    table = new_table("mahamoth")
    table.play(
        "pc Ysa vigor=1 agility=2 melee=2",
        "pc Kor vigor=3 agility=1 melee=2",
        "npc Garde count=2 vitality=8 defense=1",
    )
    return table


def vitality(table, name, audience="gm"):
    return table.status(audience)["characters"][name]["vitality"]


def doubted(table, audience="gm"):
    return [one["entry"] for one in table.campaign.entries(audience) if one["doubted_by"]]


def test_bleeding_that_no_longer_follows_falls_and_undo_brings_it_back(table):
    table.play("initiative Garde1 9 Ysa 5", "wound Ysa 12", "next", "fix 5 2")
    assert vitality(table, "Ysa") == vitality(table, "Ysa", "players") == 9
    table.play("undo")
    assert vitality(table, "Ysa") == vitality(table, "Ysa", "players") == -2


def test_bleeding_stops_when_an_earlier_wound_is_voided(table):
    table.play("initiative Garde1 9 Ysa 5", "wound Ysa 6", "wound Ysa 6", "next", "void 5")
    assert vitality(table, "Ysa") == 5


def test_a_wound_fixed_into_a_mortal_one_bleeds(table):
    table.play("initiative Garde1 9 Ysa 5", "wound Ysa 2", "next", "next", "fix 5 12")
    assert vitality(table, "Ysa") == -2


def test_the_damage_and_the_initiative_of_what_is_now_a_miss_fall(table):
    table.play("initiative Ysa 9 Garde1 5", "attack Ysa Garde1 acceleration danger 45")
    table.play("damage 5", "next")
    assert table.play("fix 5 12").as_json()["consequences"]["fallen"] == [6]
    assert vitality(table, "Garde1") == 8
    assert table.status()["combat"]["order"][0] == {"name": "Ysa", "initiative": 9}
    assert "hits" not in table.run("recap").out


def test_damage_follows_its_target_with_the_same_dice(table):
    table.play("attack Ysa Garde1 45")
    dealt = table.play("damage").roll
    table.play("fix 4 Garde2")
    assert (vitality(table, "Garde1"), vitality(table, "Garde2")) == (8, 8 - dealt["total"])
    assert table.run("audit", 5, "--json").json["roll"] == dealt
    assert table.run("verify", "--json").json["ok"]


def test_an_upgrade_of_what_is_now_a_failure_falls_and_its_point_returns(table):
    table.play("roll Ysa agility 45", "hero Ysa upgrade", "fix 4 12")
    assert table["Ysa"]["heroism"] == 5
    table.play("undo")
    assert table["Ysa"]["heroism"] == 4


def test_a_point_does_not_pass_to_an_earlier_roll_when_the_roller_is_fixed(table):
    table.play("roll Ysa agility 56", "roll Ysa agility 45", "hero Ysa upgrade", "fix 5 Kor")
    assert table["Ysa"]["heroism"] == 5


def test_a_reroll_of_what_is_now_a_success_is_left_to_the_gm(table):
    table.play("roll Kor vigor 23", "hero Kor reroll 55")
    assert "ruling 5" in table.echo("fix 4 65")
    assert (doubted(table), table["Kor"]["heroism"]) == ([5], 4)


def test_damage_goes_through_the_protection_as_fixed(table):
    table.play("attack Garde1 Kor 56", "damage 5", "fix 2 protection=2")
    assert (vitality(table, "Kor"), doubted(table)) == (10, [])


def test_fixing_it_back_gives_back_what_the_first_fix_took(table):
    table.play("attack Ysa Garde1 45", "hero Ysa upgrade", "damage 1", "fix 4 12")
    assert table.play("fix 4 46").as_json()["consequences"]["restored"] == [5, 6]
    assert (vitality(table, "Garde1"), table["Ysa"]["heroism"]) == (1, 4)


def test_a_parry_fixed_into_a_success_takes_the_damage_and_no_other_hit_lands(table):
    table.play("attack Garde2 Ysa 56", "attack Garde1 Ysa 45", "parry Ysa 12", "damage Ysa 4")
    table.play("fix 6 56")
    assert vitality(table, "Ysa") == 11


@pytest.mark.parametrize("damage", ["damage Kor dice=7,7 soaked=0", "damage Kor 2 soaked=0"])
def test_a_dodge_fixed_into_a_success_takes_the_damage(new_table, damage):
    table = new_table("wod")
    table.play(*CASTS["wod"], "attack Garde1 Kor poing total=2", "dodge Kor total=1")
    table.play(damage.replace("7,7", "7"), "fix 5 total=2")
    assert table["Kor"]["wounds"]["bashing"] == 0


def test_what_only_the_gm_can_judge_stays_marked_in_every_edition(table, tmp_path):
    table.play("roll Ysa agility 66 : the leap", "fix 1 agility=0")
    assert doubted(table) == doubted(table, "players") == [4]
    for command in (["log"], ["replay"], ["audit", 4], ["recap"]):
        assert "in doubt since" in table.run(*command, "--as", "players").out.lower()
    table.run("publish", tmp_path / "site")
    assert any("in doubt since" in page.read_text() for page in tmp_path.glob("site/**/*.html"))


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("undo", []),
        ("ruling 4 : it stands", []),
        ("fix 4 : the leap", []),
        ("fix 1 agility=2", []),
        ("fix 1 : a pilot", [4]),
        ("note Later.", [4]),
    ],
)
def test_a_doubt_lasts_until_it_is_settled(table, line, left):
    table.play("roll Ysa agility 45", "fix 1 agility=0", line)
    assert doubted(table) == left


def test_dice_that_no_longer_fit_are_left_in_doubt_and_never_thrown_again(new_table):
    table = new_table("wod")
    table.play(*CASTS["wod"], "attack Kor Garde1 total=1 damage=3", "damage Garde1")
    wounds = table["Garde1"]["wounds"]
    table.play("fix 4 total=3")
    assert (doubted(table), table["Garde1"]["wounds"]) == ([5], wounds)


def test_a_secret_fix_carries_in_secret(table):
    table.play("attack Garde1 Ysa 56", "damage 4")
    before = list(table.campaign.entries("players"))
    table.play("secret fix 4 12")
    assert (vitality(table, "Ysa"), list(table.campaign.entries("players"))) == (11, before)
    table.play("reveal 6")
    assert vitality(table, "Ysa", "players") == 11


def test_voiding_a_character_that_a_blow_needs_is_refused(new_table):
    table = new_table("mahamoth")
    table.play("pc Ysa", "npc Garde", "attack Ysa Garde 56", "damage Garde")
    assert table.refusal("void 1").code == "others-depend"


def test_new_words_replace_a_summary_from_a_file(table, tmp_path):
    (tmp_path / "s.md").write_text("Worse.")
    table.play("session start")
    table.campaign.play("summary file=s.md", files=tmp_path)
    table.play("fix 5 : Better.")
    assert "Better." in (recap := table.run("recap").out) and "Worse." not in recap


# Lines with every die typed, so that two campaigns can be given the same ones.
LINES = {
    "generic": ["attack {a} {b} 1d20 dice={n}", "damage {b} {n}", "roll {a} 2d6 {f}"],
    "mahamoth": [
        *("attack {a} {b} {f}", "attack {a} {b} acceleration danger {f}", "parry {b} {f}"),
        *("attack {a} {b} precise slowdown {f}", "damage {b} {n}", "damage {b} {n}"),
        *("hero {a} upgrade", "hero {a} reroll {f}", "roll {a} agility {f}", "wound {a} {n}{n}"),
        *("stabilise {a}", "hero {a} defy", "hero {a} shake 3", "defend {a}", "rest"),
    ],
    "wod": [
        *("attack {a} {b} poing total={s}", "dodge {b} total={s}", "damage {b} {n} soaked={s}"),
        *("roll {a} total={s} willpower", "spend {a} willpower", "wound {a} {s} bashing"),
    ],
}
EVERYWHERE = ["wound {a} {n}", "heal {a} {n}", "initiative {a} {n} {b} 4", "next", "next", "next"]


def filled(random, pattern, a, b):
    faces = f"{random.randint(1, 6)}{random.randint(1, 6)}"
    return pattern.format(a=a, b=b, n=random.randint(1, 7), s=random.randint(0, 3), f=faces)


def accepted(table, line):
    try:
        return table.campaign.play(line)
    except Refusal:
        return None


def check_a_fix_ends_as_the_right_line_would(new_table, system, seed):
    """Gives whether the fix was taken with nothing in doubt, and so was compared."""
    random, fixed, script = Random(seed), new_table(system), []
    opening = [*CASTS[system], "initiative Ysa 9 Kor 7 Garde1 5"]
    fixed.play(*opening)
    a, b = "Ysa", "Garde1"
    for _ in range(30):
        if random.random() < 0.3:
            a, b = random.sample(["Ysa", "Kor", "Garde1"], 2)
        pattern = random.choice([*LINES[system], *LINES[system], *EVERYWHERE])
        line = filled(random, pattern, a, b)
        if played := accepted(fixed, line):
            script.append((played.entry, line, filled(random, pattern, a, b)))
    entry, _, right = random.choice([one for one in script if one[1] != one[2]])
    if not (fix := accepted(fixed, f"fix {entry} {right}")):
        return False
    found = fix.as_json()["consequences"]
    if found["rolls"] or found["others"]:
        return False
    # Nobody would have typed the damage of a miss, which may be taken for a trap's.
    gone = {one["entry"] for one in fixed.campaign.entries() if one["voided"]}
    lines = [right if n == entry else line for n, line, _ in script if n not in gone]
    at_first = new_table(system)
    at_first.play(*opening, *lines)
    assert fixed.status()["characters"] == at_first.status()["characters"], (entry, right, script)
    return True


@over_systems(quick="mahamoth")
def test_a_fix_ends_with_the_sheets_of_the_right_line_typed_at_first(new_table, system):
    checks = (check_a_fix_ends_as_the_right_line_would(new_table, system, n) for n in range(25))
    assert sum(checks) > 12


def test_a_first_turn_that_would_now_be_anothers_is_left_in_doubt(new_table):
    table = new_table("mahamoth")
    table.play("pc Ysa", "npc Guard", "initiative Ysa 9 Guard 5", "initiative Ysa 6")
    table.play("attack Ysa Guard 66", "damage Guard 2")
    fix = table.play("fix 4 2")
    assert fix.as_json()["consequences"]["others"] == [5]
    assert any("#5" in line and "Guard's turn" in line for line in echo(fix))
    assert table.play("undo").as_json()["consequences"]["others"] == []
