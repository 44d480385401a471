"""What a player may and may not do, in each system."""

import pytest

from journal import Refusal
from journal.evidence.export import export_lines
from journal.rules import SYSTEMS
from journal.table.grammars import grammar_of
from journal.table.interpreter import interpreter_of
from journal.table.seating import waiting_asks
from journal.table.secrecy.permits import gm_only
from journal.table.verbs.players import answer_to
from projections.echo import echo
from projections.next_words import complete
from projections.odds import odds
from tests.evenings import cast

WORDS = {
    "generic": {
        "trait": "1d20",
        "other": "1d6",
        "faces": "dice=12",
        "hit": "1d20 dice=19",
        "spend": "item=corde",
        "sheet": "force=3",
    },
    "mahamoth": {
        "trait": "agility hard",
        "other": "vigor",
        "faces": "dice=4,5",
        "hit": "melee dice=5,6",
        "spend": "heroism",
        "sheet": "aura=1",
    },
    "wod": {
        "trait": "dexterity brawl diff=7",
        "other": "strength",
        "faces": "total=2",
        "hit": "punch total=3",
        "spend": "willpower",
        "sheet": "charisma=2",
    },
}
FIGHT = ("combat start", "initiative Ysa 9 Kor 5 Garde1 3")


class Seat:
    def __init__(self, table, name):
        self.table, self.name = table, name

    def play(self, *lines):
        for line in lines:
            played = self.table.campaign.play(self.table.say(line), player=self.name)
            assert echo(played)
        return played

    def refusal(self, line):
        before = self.table.campaign.stream.head()
        with pytest.raises(Refusal) as caught:
            self.play(line)
        assert self.table.campaign.stream.head() == before
        for caught.value.lang in ("fr", "en"):
            assert caught.value.message and caught.value.hint
        return caught.value

    def is_refused(self, line):
        return self.refusal(line).code == "not-allowed"

    def sees(self, entry):
        return any(one["entry"] == entry for one in self.table.campaign.entries(self.name))

    def asks(self):
        view = self.table.view(self.name)
        waiting = waiting_asks(view.now, view.speaker)
        exact = interpreter_of(view.system, view.lang).exact_line
        return [exact(answer_to(one), view.now) for one in waiting]


@pytest.fixture(params=SYSTEMS)
def table(new_table, request):
    table = new_table(request.param)
    table.say = lambda line: line.format(**WORDS[request.param])
    table.gm = lambda *lines: table.play(*map(table.say, lines))
    table.play(*cast(request.param), "session start", "gain Ysa item=corde 3", "wound Ysa 2")
    return table


@pytest.fixture
def ysa(table):
    return Seat(table, "Ysa")


@pytest.fixture
def kor(table):
    return Seat(table, "Kor")


OWN = [
    *("roll {name} {{trait}}", "attack {name} Garde1 {{hit}}", "spend {name} {{spend}}"),
    *("give {name} Garde1 item=corde", "quote {name} : Halte !", "initiative {name} 4"),
    *("leave {name}",),
]
ON_THE_SHEET = [
    *("wound {name} 1", "heal {name} 1", "gain {name} item=lampe", "set {name} {{sheet}}"),
    *("damage {name} 1",),
]


def test_a_player_acts_as_their_character_with_or_without_their_name(table, ysa):
    table.gm(*FIGHT)
    id = table.view().character("Ysa").id
    for line in (*OWN, *ON_THE_SHEET[:-1]):
        named = ysa.play(line.format(name="Ysa"))
        stored = table.view().entry(named.entry).events
        assert {event["author"] for event in stored} == {id}
        table.play("undo")
        assert ysa.play(line.format(name="")).understood == named.understood
    assert "author" not in table.play("note The GM again.").events[0]


def test_a_player_acts_as_nobody_else(table, ysa):
    table.gm(*FIGHT, "gain Kor item=corde")
    for line in (*OWN, *ON_THE_SHEET):
        for other in ("Kor", "Garde2"):
            assert ysa.is_refused(line.format(name=other)), line
    for line in ("roll all {trait}", "wound Ysa Kor 1", "wound 1 ; wound Kor 1", "heal all 1"):
        assert ysa.is_refused(line), line


def test_a_systems_own_verbs_need_no_name(new_table):
    lines = {
        "mahamoth": ["hero : a rope", "defend", "effect dazzled -1 rounds=2", "act : bars it"],
        "wod": ["draw", "wait"],
    }
    for system, own in lines.items():
        table = new_table(system)
        table.play(*cast(system), *FIGHT)
        for line in own:
            assert table.campaign.play(line, player="Kor").understood.split()[1] == "Kor"


@pytest.mark.parametrize(("system", "line"), [("mahamoth", "parry Ysa"), ("wod", "dodge")])
def test_a_player_defends_against_the_attack_that_they_saw(new_table, system, line):
    table, hit = new_table(system), WORDS[system]["hit"]
    table.play(*cast(system))
    seen = table.play(f"attack Garde1 Ysa {hit}").entry
    table.play(f"attack Ombre Ysa {hit}")
    played = table.campaign.play(line, player="Ysa")
    assert played.roll and all(event["audience"] == "players" for event in played.events)
    assert seen in played.events[0]["because"]
    kept = table.status()
    table.campaign.close()
    assert table.run("status", "--json").json == kept


def test_a_lent_character_is_the_borrowers_until_reclaimed(table, ysa, kor):
    table.gm("lend Garde1 to=Ysa", "combat start", "initiative Garde1 9 Kor 5 Ysa 3")
    assert kor.is_refused("roll Garde1 {trait}")
    ysa.play("roll Garde1 {trait}", "attack Garde1 Kor {hit}", "damage Kor 1", "next")
    assert ysa.play("roll {trait}").understood.startswith("roll Ysa")
    assert table.status("Ysa")["characters"]["Garde1"]["sheet"] == table["Garde1"]["sheet"]
    assert "sheet" not in table.status("Kor")["characters"]["Garde1"]
    table.play("reclaim Garde1")
    assert ysa.is_refused("roll Garde1 {trait}")
    table.play("undo")
    ysa.play("roll Garde1 {trait}")


def test_a_lent_npcs_sheet_reaches_no_other_player_and_follows_corrections(table, ysa):
    wound = table.play("wound Garde1 2").entry
    lent = table.play("secret lend Garde1 to=Ysa").entry
    table.play(f"reveal {lent}", f"void {wound}")
    assert table["Garde1"] == table["Garde2"]
    assert "sheet" not in table.status("Kor")["characters"]["Garde1"]
    assert b"sheet.shown" not in b"".join(export_lines(table.campaign, "players"))
    ysa.play("roll Garde1 {trait}", "wound 1", "undo")
    assert table.run("verify", "--json").json["ok"]


def test_lending_a_pc_lends_none_of_their_secrets(table, ysa, kor):
    whispered = table.play("whisper Kor : poison").entry
    assert table.echo("prête Kor à Ysa").split("\n")[0].endswith("Kor is lent to Ysa")
    ysa.play("wound Kor 1")
    kor.play("heal 1")
    assert not ysa.sees(whispered)


def test_what_cannot_be_lent(table):
    lines = ("lend Kor", "lend Kor to=Kor", "lend Kor to=Garde1", "lend Ombre Ysa", "reclaim Kor")
    codes = [
        "missing-borrower",
        "not-a-borrower",
        "not-a-borrower",
        "unknown-to-players",
        "not-lent",
    ]
    assert [table.refusal(line).code for line in lines] == codes


def test_a_player_lands_their_own_hit_once_and_nobody_elses(table, ysa, kor):
    assert ysa.is_refused("damage Garde1 2")
    ysa.play("attack Garde1 {hit}")
    assert kor.is_refused("damage Garde1 2") and ysa.is_refused("damage Garde2 2")
    before = table["Garde1"]
    ysa.play("damage Garde1 5")
    assert table["Garde1"] != before
    assert ysa.is_refused("damage Garde1 2")


@pytest.mark.parametrize(("system", "key"), [("mahamoth", "protection=0"), ("wod", "soaked=0")])
def test_the_attacker_does_not_say_what_stops_the_blow(new_table, system, key):
    table = new_table(system)
    table.say = lambda line: line.format(**WORDS[system])
    table.play(*cast(system))
    Seat(table, "Ysa").play("attack Garde1 {hit}")
    assert Seat(table, "Ysa").is_refused(f"damage Garde1 3 {key}")


def test_a_player_ends_their_own_turn_and_no_hidden_fighters(table, ysa, kor):
    table.play("combat start", "initiative Ysa 9 Ombre 7 Kor 5")
    assert kor.is_refused("next")
    assert ysa.refusal("next ; next").code == "one-at-a-time"
    ysa.play("next")
    assert ysa.refusal("next").code in ("ask-the-gm", "not-allowed")
    assert table.status()["combat"]["active"] == "Ombre"


def test_with_players_rolls_the_gm_keeps_the_sheets(table, ysa):
    table.gm(*FIGHT, "rule players=rolls")
    assert [line for line in ON_THE_SHEET if not ysa.is_refused(line.format(name="Ysa"))] == []
    assert ysa.is_refused("gain party item=or")
    ysa.play(*(line.format(name="") for line in OWN), "damage Garde1 1")
    table.play("regle joueurs=fiches")
    ysa.play("wound 1")


GMS_LINES = [
    *("session start", "session end", "scene Ailleurs", "combat start", "combat end", "pc Bob"),
    *("npc Chien", "rename Ysa Zoé", "merge Ysa Kor", "retire Ysa", "set Ysa aka=Ombre"),
    *("fix 1 3", "void 1", "rule players=sheets", "reveal 4", "reveal Ombre", "hide 1"),
    *("ruling 1 : oui", "summary file=notes.md", "lend Kor to=Ysa", "ask Kor {trait}"),
    *("spend {spend} 99 overrule", "roll Personne overrule", "wound 1 ; combat start"),
    "initiative 5",  # which would begin a fight
]


def test_the_gms_lines_are_not_allowed(ysa):
    assert [line for line in GMS_LINES if not ysa.is_refused(line)] == []


def test_a_gms_verb_is_not_allowed_however_wrong_its_words(table, ysa):
    verbs = [one for one in grammar_of(table.campaign.system).verbs.values() if one.may is gm_only]
    assert len(verbs) > 15
    for word in (word for verb in verbs for word in (verb.name, verb.french)):
        for rest in ("", "999", "Ombre", "Personne x=1"):
            assert ysa.is_refused(f"{word} {rest}") and ysa.is_refused(f"secret {word} {rest}")


def test_plain_speech_has_the_same_rights(new_table):
    table = new_table("mahamoth", "fr")
    table.say = str
    table.play(*cast("mahamoth"), "pnj Ask")
    ysa = Seat(table, "Ysa")
    assert ysa.play("je perds 2 points de vie").understood == "blessure Ysa 2"
    assert ysa.is_refused("Kor perd 2 points de vie") and ysa.is_refused("fin de la séance")
    table.play("prete Ask Ysa")
    assert ysa.play("Ask agilite").understood == "jet Ask agilite"


def test_a_player_disputes_what_they_can_see_and_learns_nothing_of_the_rest(table, ysa):
    secret, seen = table.play("secret note poison").entry, table.play("note Rien.").entry
    assert ysa.play(f"dispute {seen} : si !").events[0]["type"] == "dispute.raised"
    for line in ("dispute {} : hm", "undo {}"):
        said = [ysa.refusal(line.format(n)).message.replace(str(n), "N") for n in (secret, 999)]
        assert said[0] == said[1]


def test_a_hidden_name_gets_the_answer_of_one_that_does_not_exist(table, ysa):
    lines = [
        *("attack Spectre {hit}", "roll Spectre {trait}", "give Spectre item=corde", "Spectre 1d6"),
        *("damage Spectre 1", "secret to=Spectre note x", "whisper Spec : x", "quote Spectr : x"),
        "initiative Spectre 3",
    ]
    before = [ysa.refusal(line).as_json() for line in lines]
    table.play("secret npc Spectre")
    assert [ysa.refusal(line).as_json() for line in lines] == before
    assert ysa.play("note Is it [[Ombre]]?").warnings == []


def test_a_players_secret_is_for_them_and_the_gm(table, ysa, kor):
    for line in ("secret note Je mens.", "secret roll {trait}", "whisper gm : Je fuis."):
        played = ysa.play(line)
        assert played.events and ysa.sees(played.entry) and not kor.sees(played.entry)
    assert ysa.is_refused("secret to=Kor note psst") and ysa.is_refused("whisper Kor : psst")


def test_a_player_takes_back_their_own_latest_line(table, ysa, kor):
    before = table["Ysa"]
    first, second = ysa.play("wound 1").entry, ysa.play("gain item=lampe").entry
    kor.play("note Entre-temps.")
    assert ysa.is_refused(f"undo {first}") and ysa.is_refused(f"undo {second + 1}")
    assert ysa.play("undo").events[0]["target"] == second
    assert ysa.play("undo").events[0]["target"] == first
    assert table["Ysa"] == before
    assert ysa.is_refused("undo")


def test_undo_keeps_a_secret_and_stops_at_the_session(table, ysa, kor):
    ysa.play("note Hier.", "secret note Je mens.")
    assert not kor.sees(ysa.play("undo").entry)
    table.play("session end", "session start")
    assert ysa.is_refused("undo")


def test_undo_takes_back_real_dice_but_not_the_journals(ysa):
    ysa.play("roll {trait} {faces}", "undo", "roll {trait}")
    assert ysa.is_refused("undo")


@pytest.mark.parametrize("sequel", ["fix {entry} 2", "damage Garde1 2", "secret damage Garde1 2"])
def test_undo_leaves_a_line_that_something_follows_from(table, ysa, sequel):
    table.play(
        *["rule game=d20", "set Garde1 ac=5"] * (table.campaign.about.system == "generic"), "note x"
    )
    played = ysa.play("wound 1" if "fix" in sequel else "attack Garde1 {hit}")
    table.play(sequel.format(entry=played.entry))
    assert ysa.is_refused("undo")


def test_a_refusal_cannot_be_made_to_foretell_the_dice(ysa):
    assert ysa.refusal("roll {trait} ; spend item=rien").code == "one-at-a-time"
    ysa.play("attack Garde1 {hit} ; damage Garde1 1", "spend {spend} ; roll {trait}")


def test_an_ask_waits_for_each_player_until_they_answer(table, ysa, kor):
    asked = table.gm("ask all {trait} : the noise")
    assert "Ysa and Kor" in echo(asked)[0] and asked.roll is None
    [line] = ysa.asks()
    assert line == table.say("roll Ysa {trait} : the noise")
    ysa.play("roll {other}")
    table.gm("secret roll Ysa {trait}")
    assert ysa.asks() == [line]
    ysa.play("roll {trait} {faces}")
    assert (ysa.asks(), len(kor.asks())) == ([], 1)
    ysa.play("undo")
    assert ysa.asks() == [line]
    ysa.play(line)
    table.gm("roll Kor {trait}")
    assert ysa.asks() == kor.asks() == []


def test_an_ask_goes_with_an_undo_or_the_session(table, ysa):
    table.gm("demande {trait}", "undo")
    assert ysa.asks() == []
    table.gm("demande tous {trait}", "session end", "session start")
    assert ysa.asks() == []


def test_a_fixed_ask_is_answered_as_fixed(table, ysa, kor):
    asked = table.gm("ask all {other}").entry
    kor.play(*kor.asks())
    table.gm(f"fix {asked} ask all {{trait}}")
    assert ysa.asks() == [table.say("roll Ysa {trait}")]
    ysa.play(*ysa.asks())
    assert ysa.asks() == []


def test_a_secret_ask_and_its_answer_are_for_that_player_and_the_gm(table, ysa, kor):
    asked = table.gm("secret ask Ysa {trait} : a voice")
    answer = ysa.play(*ysa.asks())
    assert answer.roll and ysa.asks() == []
    assert not kor.sees(asked.entry) and not kor.sees(answer.entry)
    table.gm("secret ask all {trait}")
    assert not ysa.sees(kor.play(*kor.asks()).entry)


def test_what_cannot_be_asked(table):
    lines = ("ask Garde1 {trait}", "ask Ombre {trait}", "ask Ysa {trait} {faces}")
    codes = ["nobody-to-ask", "unknown-to-players", "ask-has-dice"]
    assert [table.refusal(table.say(line)).code for line in lines] == codes


def test_completion_and_odds_are_the_seats_own(table):
    view = table.view("Ysa")
    assert complete(view, "attack ", "Om") == [] != complete(table.view(), "attack ", "Om")
    assert "roll" in complete(view, "", "r") and "reveal" not in complete(view, "", "r")
    table.play("combat start", "initiative Kor 9 Ysa 3")
    own = odds(table.view("Ysa"), table.say("{trait}"))
    assert own == odds(table.view(), table.say("Ysa {trait}"))


def test_only_a_known_pc_has_a_player(table):
    table.gm("secret pc Taupe")
    for name in ("Garde1", "Ombre", "Taupe", "Personne", "players"):
        assert Seat(table, name).refusal("note x").code == "not-a-player"


def test_as_plays_for_a_player_on_the_command_line(new_table):
    table = new_table()
    table.play(*cast("generic"))
    answer = table.run("roll", "1d6", "--as", "Ysa", "--json").json
    assert answer["understood"] == "roll Ysa 1d6"
    assert {event["author"] for event in answer["events"]} == {"c1"}
    piped = table.run("play", "--as", "Ysa", "--json", input="wound 1\nnpc X\n", code=1).json_lines
    assert piped[0]["entry"] and piped[1]["error"]["code"] == "not-allowed"


def test_a_player_is_not_told_that_what_all_will_read_is_secret(new_table):
    table = new_table("mahamoth")
    table.play("pc Kor")
    table.campaign.play("secret note I took it", player="Kor")
    table.play("reveal 2", "hide 3")
    played = table.campaign.play("dispute 2 : I never did", player="Kor")
    assert "I never did" in table.run("log", "--as", "players").out
    assert echo(played) == ["#5 Dispute over #2 · I never did"]
