import json

import pytest


@pytest.fixture
def table(table):
    table.play("pc Ysa pv=10", "pc Kor pv=10", "secret npc Assassin pv=77 : Le frère de Sarn.")
    return table


def seen(table, audience="players"):
    everything = [table.status(audience), *table.campaign.entries(audience)]
    return json.dumps(everything, ensure_ascii=False)


def entries(table, audience="players"):
    return [entry["entry"] for entry in table.campaign.entries(audience)]


def test_a_secret_reaches_only_those_it_is_for(table):
    table.play("?note pour le MJ", "secret to=Ysa note pour Ysa", "note pour tous")
    assert [entries(table, who) for who in ("joueurs", "Kor", "ysa")] == [
        [1, 2, 6],
        [1, 2, 6],
        [1, 2, 5, 6],
    ]


def test_an_npcs_sheet_is_the_gms_but_its_fall_is_public(table):
    table.play("npc Garde pv=4321 force=8765", "wound Garde 5000")
    assert "4321" not in seen(table) and "8765" not in seen(table)
    assert table.status("players")["characters"]["Garde"]["state"] == "out"


def test_a_hidden_character_takes_turns_unseen(table):
    table.play("initiative Ysa 5 Assassin 4 Kor 3")
    before = seen(table)
    table.play("next", "attack Ysa 1d20", "wound Assassin 2")
    assert seen(table) == before
    assert "Assassin" not in before
    table.play("next")
    assert table.status("players")["combat"]["active"] == "Kor"


def test_an_alias_holds_until_a_second_reveal(table):
    table.play("initiative Ysa 5 Assassin 9", "reveal Assassin as=Ombre", "attack Ombre Ysa 1d20")
    table.play("rename Assassin Varek", "set Varek : Le vrai visage.")
    assert table.status("players")["combat"]["active"] == "Ombre"
    assert not any(word in seen(table) for word in ("Assassin", "Varek", "Sarn", "visage"))
    table.play("reveal Varek")
    assert table.status("players")["characters"]["Varek"]["description"] == "Le vrai visage."


def test_the_correction_of_a_secret_is_secret(table):
    table.play("session start", "secret wound Ysa 3")
    before = seen(table)
    table.play("fix 5 wound Kor 2", "dispute 5 : vraiment", "void 5", "undo", "undo", "undo")
    assert seen(table) == before


def test_a_revealed_entry_comes_as_corrected(table):
    table.play("secret wound Ysa 3", "fix 4 2", "reveal 4")
    assert table.status("players")["characters"]["Ysa"]["hp"] == 8
    table.play("undo")
    assert table.status("players")["characters"]["Ysa"]["hp"] == 10


def test_an_entry_can_be_revealed_to_one_character(table):
    table.play("secret note Le gardien.", "reveal 4 to=Kor")
    assert (entries(table), entries(table, "Kor")) == ([1, 2], [1, 2, 4, 5])


def test_hide_withholds_an_entry_and_what_was_said_of_it_behind_snapshots(table):
    table.play("wound Ysa 3 : poison", "fix 4 2", "dispute 4 : poison ?", *["note Rien."] * 90)
    table.play("hide 4 : le poison est un secret", "ruling 4 : poison")
    assert "poison" not in seen(table)
    assert table.status("players", at=90)["characters"]["Ysa"]["hp"] == 10
    table.play("reveal 4")
    assert table.status("players")["characters"]["Ysa"]["hp"] == 8


def test_public_text_that_holds_a_secret_name_gets_a_warning(table):
    assert table.warnings("note L'assassin rôde.") == ["secret-name"]
    assert table.warnings("note Un assassinat.") == []
    assert table.warnings("secret note L'assassin rôde.") == []


def test_the_echo_marks_what_players_will_not_see(table):
    assert table.echo("wound Assassin 1").startswith("#4 [secret] ")
    assert table.echo("secret to=Ysa,Kor note Psst.") == "#5 [secret, for Ysa and Kor] Psst."


def test_no_reader_sees_a_seed_before_its_session_ends(table):
    played = table.play("roll 1d6")
    kept = next(table.campaign.stream.events_of(["seed.kept"], 1, played.entry))
    assert kept["open"] not in seen(table, "gm") + json.dumps(played.as_json())
    table.play("session end")
    assert kept["open"] in seen(table)
    assert kept["secret"] not in seen(table, "gm")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("reveal 1", "not-secret"),
        ("reveal 3", "reveal-by-name"),
        ("reveal Ysa", "not-hidden"),
        ("reveal Assassin as=Kor", "name-taken"),
        ("secret reveal Assassin", "secret-reveal"),
        ("secret session start", "always-public"),
        ("session start absent=Assassin", "always-public"),
        ("merge Ysa Assassin", "merge-into-hidden"),
    ],
)
def test_refusals(table, line, code):
    assert table.refusal(line).code == code


@pytest.mark.parametrize("opening", [["secret to=Ysa note Psst."], ["?note Psst.", "reveal 4"]])
@pytest.mark.parametrize(
    "lines",
    [
        ["secret void 4 : poison"],
        ["secret fix 4 note poison"],
        ["fix 4 secret note poison"],
        ["fix 4 secret note poison", "fix 4 : poison lent"],
    ],
)
def test_a_correction_marked_secret_is_kept_from_those_who_saw_the_entry(table, opening, lines):
    table.play(*opening, *lines)
    assert "poison" in seen(table, "gm") and "Psst" in seen(table, "Ysa")
    assert "poison" not in seen(table, "Ysa")


def test_a_fix_keeps_the_readers_of_a_secret_line(table):
    table.play("secret to=Ysa note Psst.", "fix 4 secret to=Ysa note poison")
    table.play("secret note Chut.", "reveal 6", "fix 6 : trahison")
    assert "poison" in seen(table, "Ysa") and "trahison" in seen(table)


def test_a_fix_for_someone_else_does_not_reach_the_first_reader(table):
    table.play("secret to=Ysa note Psst.", "note Pour tous.")
    assert table.refusal("fix 4 secret to=Kor note poison").code == "fix-for-others"
    assert table.warnings("fix 5 secret to=Kor note poison") == ["original-stays-public"]
    assert "poison" in seen(table, "Kor") and "poison" not in seen(table, "Ysa")


def test_a_fix_of_an_npcs_sheet_shows_its_fall_and_nothing_else(table):
    table.play("npc Garde pv=5", "set Garde pv=3")
    assert table.refusal("fix 5 wound Kor 2").code == "fix-for-others"
    table.play("fix 5 pv=0")
    assert table.status("players")["characters"]["Garde"]["state"] == "out"


@pytest.mark.parametrize(
    ("slip", "correction"),
    [
        ("note L'assassin rôde.", "undo"),
        ("reveal Assassin", "undo"),
        ("reveal Assassin", "fix 4 as=Ombre"),
    ],
)
def test_striking_a_secret_name_warns_that_it_can_still_be_read(table, slip, correction):
    table.play(slip)
    assert table.warnings(correction) == ["struck-secret-name"]
    table.play("hide 4")
    assert "ssassin" not in seen(table)


def test_a_mistyped_audience_is_offered_no_secret_name(table):
    table.play("secret npc Traître", "reveal Traître as=Ombre")
    said = [table.run("log", "--as", word, code=1).err for word in ("Asassin", "Traitr", "Ombr")]
    assert "Assassin" not in said[0] and "Traître" not in said[1] and "Ombre" in said[2]


def test_hiding_a_creation_hides_the_character(table):
    table.play("npc Traître pv=3 : Un poison.", "rename Traître Varek", "hide 4")
    table.play("roll Varek 1d6 : poison", "rename Varek Judas", "initiative Ysa 4 Judas 9")
    assert not any(word in seen(table) for word in ("Traître", "Varek", "Judas", "poison"))
    assert table.refusal("reveal 4").code == "reveal-by-name"
    table.play("reveal Judas as=Ombre")
    assert table.status("players")["combat"]["active"] == "Ombre"
    table.run("export", "-o", table.folder / "players.jsonl")
    table.run("verify", table.folder / "players.jsonl")


def test_hiding_a_reveal_takes_players_back_to_what_they_knew(table):
    table.play("reveal Assassin", "hide 4", "reveal Assassin as=Ombre", "reveal Assassin", "hide 7")
    table.play("rename Assassin Varek", "wound Varek 1")
    assert "Assassin" not in seen(table) and "Varek" not in seen(table)
    assert "Ombre" in table.status("players")["characters"]
    assert entries(table)[-1] == 10


def test_a_secret_rename_leaves_the_old_name_as_an_alias(table):
    table.play("npc Sarn", "npc Bob", "secret rename Sarn Traître", "secret rename Bob Judas")
    assert table.warnings("secret note Le traître.") == []
    table.play("rename Traître Varek", "merge Judas Ysa")
    assert not any(word in seen(table) for word in ("Traître", "Varek", "Judas"))
    assert table.warnings("note Varek rôde.") == ["secret-name"]
    assert table.refusal("reveal 6").code == "reveal-by-name"
    assert table.echo("reveal Varek").startswith("#12 Sarn turns out to be Varek")


def test_the_acts_of_a_secret_self_do_not_show_under_the_known_name(table):
    table.play("npc Sarn", "reveal Assassin as=Ombre", "secret merge Ombre Sarn", "session start")
    before = seen(table)
    table.play("roll Ombre 1d6", "attack Assa Ysa 1d6")
    assert seen(table) == before
    assert table.refusal("initiative Ysa 3 Ombre 5").code == "secret-identity"
    assert table.play("roll Sarn 1d6").events[-1]["audience"] == "players"
    assert table.play("reveal 6", "roll Ombre 1d6").events[-1]["audience"] == "players"


def test_a_revealed_fight_keeps_its_hidden_fighter(table):
    table.play("secret combat start", "initiative Ysa 5 Assassin 4", "next", "reveal 4", "next")
    assert '"c3"' not in seen(table)
    assert table.status("players")["combat"]["round"] == 2


def test_a_reveal_warns_of_a_secret_name_and_hiding_it_says_what_remains(table):
    table.play("secret note L'assassin rôde.")
    assert table.warnings("reveal 4") == ["secret-name"]
    assert table.warnings("hide 5") == ["still-revealed"]


def test_the_damage_of_a_secret_attack_is_as_secret(table):
    table.play(
        "secret attack Assassin Ysa 1d20", "damage Kor 1", "damage Ysa 3 : poison", "damage Ysa 2"
    )
    assert "poison" not in seen(table)
    cast = table.status("players")["characters"]
    assert (cast["Ysa"]["hp"], cast["Kor"]["hp"]) == (8, 9)
    table.play("reveal 4")
    assert table.status("players")["characters"]["Ysa"]["hp"] == 5


@pytest.mark.parametrize("line", ["scene secret Il ment.", "note to=Kor Psst.", "scene : secret"])
def test_secret_after_the_verb_gets_a_warning(table, line):
    assert table.warnings(line) == ["secret-comes-first"]
    assert table.warnings("note Secret passage found.") == []


@pytest.mark.parametrize(
    ("lines", "name", "description"),
    [
        (
            "npc Sarn : a pilot|secret set Sarn : CANARY|secret rename Sarn Varek",
            "Varek",
            "a pilot",
        ),
        ("npc Sarn : CANARY|hide 4", "Sarn", ""),
        ("npc Sarn|fix 4 : CANARY|hide 5|secret rename Sarn Varek", "Varek", ""),
        ("npc Sarn|prep set Sarn : CANARY|secret rename Sarn Varek", "Varek", ""),
        ("npc Sarn|secret fix 4 : CANARY", "Sarn", ""),
        ("secret set Assassin : CANARY", "Assassin", ""),
        ("reveal Assassin : CANARY|hide 4", "Assassin", ""),
    ],
)
def test_a_description_that_is_a_secret_of_its_own_stays_one(table, lines, name, description):
    table.play(*lines.split("|"))
    assert f"The description stays yours. To give players one: set {name}" in table.echo(
        f"reveal {name}"
    )
    assert table.status("players")["characters"][name]["description"] == description
    assert "CANARY" not in seen(table)


def test_a_description_written_for_a_hidden_character_comes_with_them_and_is_shown(table):
    assert table.echo("reveal Assassin") == "#4 Assassin appears · Le frère de Sarn."


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["rename Sarn Bob"], "Sarn is now called Bob"),
        (["secret rename Sarn Bob", "reveal Bob"], "Sarn turns out to be Bob"),
        (["merge Sarn Ysa"], "Sarn and Ysa are one character"),
        (["secret merge Sarn Ysa", "reveal 7"], "Sarn and Ysa are one character"),
    ],
)
@pytest.mark.parametrize("slip", ["rename Sarn CANARY", "fix 4 npc CANARY"])
def test_a_hidden_name_is_not_the_one_that_a_character_bore(table, slip, lines, told):
    table.play("npc Sarn", slip, "hide 5")
    table.play(*(line.replace("Sarn", "CANARY") for line in lines))
    assert told in table.run("log", "--as", "players").out
    assert "CANARY" not in table.run("export").out


def test_a_hide_takes_the_later_entries_that_repeat_its_words(table):
    table.play("npc Sarn", "rename Sarn CANARY", "rename CANARY Bob")
    assert table.echo("hide 5") == "#7 withholds #5 from players\n   and with it #6"
    assert "CANARY" not in seen(table) and "Sarn" in table.status("players")["characters"]
    assert table.warnings("note Canary rôde.") == ["secret-name"]
    assert table.echo("reveal Bob") == "#9 Sarn turns out to be Bob"
    table.play("wound Ysa 2 : a fall", "fix 10 : CANARY", "fix 10 3", "hide 11", "hide 8")
    assert "canary" not in seen(table).lower() and "a fall" in seen(table)


def test_a_hidden_merge_keeps_the_two_apart_for_players(table):
    table.play("npc Ombre", "npc Sarn", "session start", "merge Ombre Sarn", "hide 7")
    before = seen(table)
    table.play("roll Ombre 1d6")
    assert seen(table) == before


def test_a_reveal_that_was_undone_names_nobody(table):
    table.play("reveal Assassin", "undo", "reveal Assassin as=Shadow")
    table.play("attack Assassin Ysa 1d20", "hide 6")
    assert "someone → Ysa" in table.run("audit", 7, "--as", "players").out


def test_the_echo_of_a_reveal_lists_all_that_it_opens(table):
    table.play("secret note Un piège.", "fix 4 : Deux pièges.", "dispute 4 : trois ?")
    assert table.echo("reveal 4").split("\n") == [
        "#7 reveals #4",
        "   players now read #4: Un piège.",
        "   players now read #5: fixes #4 · Deux pièges.",
        "   players now read #6: Dispute over #4 · trois ?",
    ]
    table.play("hide 4")
    assert "   players now read #4: Un piège." in table.echo("undo")


def test_it_lists_them_as_their_readers_will_read_them(table):
    table.play("quote Assassin : Meurs.")
    assert table.echo("reveal 4 to=Kor").endswith("\n   Kor now reads #4: someone: “Meurs.”")
    assert table.echo("ruling 4 : dit tout bas").startswith("#6 [secret, for Kor] ")


@pytest.mark.parametrize(
    ("line", "warns"),
    [
        ("note Séverine les trahira", True),
        ("quote Ysa : et severine ?", True),
        ("npc Kara : l'amie de Séverine", True),
        ('npc "Séverine la jeune"', True),
        ('reveal "Dame Séverine des Lacs" as=Séverine', True),
        ("note Il y a des ombres.", False),
        ("note Une dame passe.", False),
    ],
)
def test_any_word_of_a_secret_name_warns_unless_players_know_it(table, line, warns):
    table.play('secret npc "Dame Séverine des Lacs"', 'npc "Dame Isaure"')
    assert table.warnings(line) == ["secret-name"] * warns


@pytest.mark.parametrize("opening", ["session start", "roll Ysa 1d6", "phrase Ysa : renard"])
def test_a_secret_roll_opens_no_session(table, opening):
    before = seen(table)
    rolls = [table.play(line).roll for line in ("roll Assassin 1d20", "secret roll Assassin 1d20")]
    assert [roll["proof"]["count"] for roll in rolls] == [1, 2]
    assert seen(table) == before and table.status()["session"] is None
    table.play(opening, "roll Ysa 1d6", "reveal 4")
    assert table.status("players")["session"] == 1
    table.play("session end", "secret roll 1d6", "void 9", "roll 1d6", "session end")
    assert table.run("audit", 7, "--json").json["proof"] == "verified"
    table.run("export", "-o", table.folder / "players.jsonl")
    table.run("verify", table.folder / "players.jsonl")
    table.run("verify")


@pytest.mark.parametrize(
    "lines",
    [
        ["secret fix 4 : CANARY"],
        ["fix 4 : CANARY", "hide 5"],
        ["secret fix 4 : CANARY", "fix 4 1"],
        ["secret to=Kor fix 4 : CANARY"],
    ],
)
def test_a_fix_that_keeps_the_words_of_a_secret_fix_is_secret(table, lines):
    table.play("wound Ysa 2 : a fall", *lines)
    before = seen(table)
    played = table.play("fix 4 3")
    assert played.warnings[0]["code"] == "builds-on-a-secret"
    assert seen(table) == before and "CANARY" not in before and table["Ysa"]["hp"] == 7
    assert "CANARY" in table.echo(f"reveal {played.entry}")
    assert table.status("players")["characters"]["Ysa"]["hp"] == 7


def test_a_fix_that_keeps_nothing_secret_is_public(table):
    table.play("wound Ysa 2 : a fall", "fix 4 3", "secret fix 4 : CANARY", "fix 4 : a trap")
    assert "a trap" in seen(table) and "CANARY" not in seen(table)


def test_the_fix_of_a_wound_that_the_table_witnessed_keeps_its_words_secret(table):
    table.play("attack Assassin Ysa 1d20", "damage Ysa 3 : CANARY", "fix 5 Kor")
    assert table.status("players")["characters"]["Kor"]["hp"] == 7
    assert "CANARY" not in seen(table)


def test_another_name_for_someone_under_an_alias_waits_for_its_own_reveal(table):
    table.play("reveal Assassin as=Ombre")
    assert table.echo("set Ombre aka=CANARY").startswith("#5 [secret] ")
    assert "CANARY" not in seen(table)
    table.play("reveal 5")
    assert table.status("players")["characters"]["Ombre"]["aka"] == ["CANARY"]


def test_giving_a_creation_back_shows_the_name_that_it_holds(table):
    table.play("npc CANARY", "hide 4", "reveal CANARY as=Ombre")
    assert "players now read #4: Ombre (NPC) · under the name CANARY" in table.echo("void 5")


@pytest.mark.parametrize(
    ("fix", "warns"), [("fix 1 Canary", True), ("fix 1 npc Canary", True), ("fix 1 Bob", False)]
)
def test_a_fix_that_gives_a_hidden_name_again_warns(new_table, fix, warns):
    table = new_table("generic")
    table.play("npc Guard", "rename Guard Canary", "hide 2")
    assert ("secret-name" in table.warnings(fix)) == warns


def test_a_fix_that_gives_a_secret_name_in_public_warns(table):
    table.play("npc Sarn", "secret rename Sarn Varek")
    assert "secret-name" in table.warnings("fix 4 Varek")


def test_what_is_added_to_a_revealed_entry_is_warned_of_like_any_public_text(table):
    table.play("secret note Un piège.", "reveal 4")
    assert table.warnings("fix 4 : L'assassin rôde.") == ["secret-name"]


def test_a_struck_entry_is_listed_as_struck(table):
    table.play("secret note Un piège.", "void 4")
    assert "players now read #4: Un piège. (struck through)" in table.echo("reveal 4")


def test_a_wound_from_someone_hidden_opens_the_session_that_their_attack_did_not(table):
    table.play("attack Assassin Ysa 1d20")
    assert table.status()["session"] is None
    assert table.play("damage Ysa 1d6").events[-1]["session"] == 1
    assert table.status("players")["session"] == 1
    table.run("verify")


def test_hiding_a_name_says_which_public_text_still_holds_it(table):
    table.play("reveal Assassin", "note L'assassin fuit.", "note Rien.", "scene Chez l'Assassin")
    [warning] = table.play("hide 4").warnings
    assert warning["code"] == "still-named" and "Assassin in #5, #7" in warning["message"]


def test_a_fix_is_not_told_to_a_player_who_never_had_the_line(table):
    table.play("pc Una", "pc Bo", "npc Gus")
    secret = table.play("secret to=Una rename Gus CANARY").entry
    assert table.refusal(f"secret to=Bo fix {secret} : a remark").code == "fix-for-others"
    table.play(f"secret to=Una fix {secret} : a remark")
    assert "CANARY" in table.run("log", "--as", "Una").out
    assert "CANARY" not in table.run("log", "--as", "Bo").out


def test_a_reveal_in_json_says_what_it_opened(table):
    hidden = table.play("secret note Un piège.").entry
    answer = table.run("reveal", hidden, "--json").json
    assert answer["disclosed"] == [f"players now read #{hidden}: Un piège."]


@pytest.mark.parametrize("line", ["session end", "session start"])
def test_hide_is_not_advised_for_a_sessions_words(new_table, line):
    table = new_table()
    table.play("pc Ysa", "session start", "secret npc Zorglub")
    assert table.warnings(f"{line} : Zorglub did it") == ["secret-name-in-session"]
    assert table.warnings("fix 4 : Who did it?") == []


@pytest.mark.parametrize("thing", ["item=ring", "counter=taint"])
def test_an_open_line_about_a_secret_belonging_warns(new_table, thing):
    table = new_table()
    table.play("pc Ysa", "pc Bob", "gain Ysa item=rope", f"secret gain Ysa {thing} 2")
    assert "secret-belonging" not in table.warnings("give Ysa Bob item=rope")
    assert "secret-belonging" not in table.warnings(f"secret spend Ysa {thing}")
    assert "secret-belonging" in table.warnings(f"give Ysa Bob {thing}")


def test_a_quote_after_the_session_warns(new_table):
    table = new_table()
    table.play("pc Ysa", "npc Orsk", "session start", "session end")
    assert table.warnings("quote Orsk : Mila is in the well.") == ["after-the-session"]


def test_the_gm_is_told_when_players_see_only_part_of_an_entry(new_table):
    table = new_table("mahamoth")
    table.play("pc Kor", "npc Guard", "initiative Kor 9 Guard 5")
    assert "secret" not in table.echo("attack Kor Guard efficiency danger 45")
    assert table.echo("secret roll Kor mind").startswith("#5 [partly secret]")
    assert "[partly secret]" in table.run("log").out
    assert "secret" not in table.run("log", "--as", "players").out
