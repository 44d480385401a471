from projections.world import atlas_of


def dossier(table, name, audience="players"):
    atlas = atlas_of(table.view(audience))
    return atlas.dossier(atlas.look_up(name).id)


def test_pages_are_renumbered_with_their_members_and_commands(table, joined):
    there = ["place Mine", "place Shaft in=Mine", "npc Orsk in=Shaft", 'quest "Find Mila"']
    report = joined(
        ["pc Ysa"], ["place Inn", "note Rain."], [*there, "quest Mila done", "fix 6 failed"]
    )
    assert not report.left
    shaft = dossier(table, "Shaft")
    assert [one.name for one in (*shaft.parents, *shaft.members)] == ["Mine", "Orsk"]
    assert dossier(table, "Mila").subject.state == "failed"
    assert table.play("fix 5 : Deep.").understood == "fix 5 place Shaft in=Mine : Deep."


def test_a_name_given_on_both_sides_is_offered_for_a_merge(table, joined):
    report = joined(
        ["pc Ysa"], ["place Inn : Warm.", "place Orsk"], ["place Inn : Loud.", "npc Orsk"]
    )
    assert [one.values["new"] for one in report.warnings] == ["Inn-bis", "Orsk-bis"]
    table.play("merge Inn-bis Inn")
    assert dossier(table, "Inn").description == "Warm.\n\nLoud."


def test_a_page_hidden_here_is_not_told_of_and_one_brought_on_twice_comes_once(table, joined):
    shared = ["place Lair", "prep place Well"]
    here = ["hide 1", "place Well", "rename Well Shaft"]
    report = joined(shared, here, ["place Lair : Vorn sleeps.", "place Well : Deep."])
    assert [one.line for one in report.left] == ["place Lair : Vorn sleeps."]
    assert (
        dossier(table, "Well")[0].name == "Shaft" and dossier(table, "Well").description == "Deep."
    )
