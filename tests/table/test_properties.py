from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal import Campaign, Refusal
from journal.rules import SYSTEMS
from journal.table.grammars import grammar_of
from projections.echo import echo
from tests.evenings import cast, play_randomly
from tests.seeding import over_seeds, over_systems


@pytest.fixture
def table(new_table, system, seed, monkeypatch):
    monkeypatch.setattr("journal.campaign.SNAPSHOT_EVERY", 7)
    table = new_table(system, ("en", "fr")[seed % 2])
    table.campaign.entropy = Random(seed).randbytes
    table.play(*cast(system))
    return table


def states(folder, entries):
    with Campaign.open(folder) as campaign:
        views = [campaign.view(audience) for audience in ("gm", "players")]
        return [
            view.state(at, corrected=corrected)
            for view in views
            for at in entries
            for corrected in (False, True)
        ]


@over_seeds(4)
@over_systems(quick="generic")
def test_live_rebuilt_and_snapshot_states_are_equal(table, seed):
    live = {}
    for _, played in play_randomly(Random(seed), table, 250):
        live[played.entry] = played.after
        assert echo(played) and played.as_json()
    assert len(live) > 100
    assert {at: table.view().state(at) for at in live} == live
    sample = list(live)[::-9]
    from_snapshots = states(table.folder, sample)
    table.campaign.snapshots.clear()
    assert states(table.folder, sample) == from_snapshots


@over_seeds(4)
@over_systems(quick="mahamoth")
def test_any_line_then_undo_restores_the_characters_and_the_combat(table, seed):
    undone = 0
    for line, played in play_randomly(Random(seed), table, 280):
        if any("undo" in event for event in played.events):
            continue
        after = table.play("undo").after
        assert (after.characters, after.combat) == (played.before.characters, played.before.combat)
        assert (after.pages, after.within) == (played.before.pages, played.before.within)
        undone += 1
        table.play(f"void {after.entry}")  # so that the evening goes on
        assert table.view().now.characters == played.after.characters, line
    assert undone > 100


@over_seeds(4)
@over_systems(quick="wod")
def test_whatever_is_played_verifies(table, seed, tmp_path):
    assert len(list(play_randomly(Random(seed), table, 250))) > 100
    table.run("export", "-o", tmp_path / "export.jsonl")
    for arguments in ([], [tmp_path / "export.jsonl"]):
        assert table.run("verify", "--json", *arguments, code=None).json["problems"] == []


@pytest.mark.parametrize("examples", [100, pytest.param(1200, marks=pytest.mark.long)])
@pytest.mark.parametrize(("system", "seed"), [(system, 0) for system in SYSTEMS])
def test_any_line_gives_an_entry_or_a_clear_refusal(table, examples):
    verbs = grammar_of(table.campaign.system).verbs.values()
    known = sorted({word for verb in verbs for word in (*verb.words("fr"), *verb.words("en"))})
    values = st.sampled_from(
        ["", "0", "1", "3", "-1", "1,2", "6,6,6", "2d6", "x:2", "Ysa", "9" * 30]
    )
    odd = ["Ysa", "Kor", "Garde1", "Ombre", "party", "outre", ":", '"', "=", "+1", "-²", "٣", "#2"]
    word = st.one_of(
        st.tuples(st.sampled_from(known), values).map(lambda w: w[0] + w[1] * ("=" in w[0])),
        st.sampled_from(odd),
        values,
        st.text(max_size=5),
    )
    head = st.sampled_from([*(verb.name for verb in verbs), "Ysa", "?", "secret to=", "fix 5"])
    table.play("combat start", "initiative Ysa 5 Garde1 3")

    @settings(max_examples=examples)
    @given(head, st.sampled_from(["", "Ysa", "Ysa Garde1"]), st.lists(word, max_size=4))
    def check(head, names, words):
        try:
            played = table.campaign.play(" ".join([head, names, *words]))
        except Refusal as refusal:
            assert refusal.message and refusal.hint
        else:
            assert echo(played) and played.as_json()
            table.play("undo" if played.consequences is None else f"void {played.entry}")

    check()
