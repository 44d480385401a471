"""Travel, meetings, news, promises and quests, as they are said at the table."""

import pytest

from journal import Refusal


@pytest.fixture
def table(table):
    table.play(
        *("pc Ysa pv=10", "pc Kor pv=10", "npc Orsk : the innkeeper", "session start"),
        *(
            "prep npc Mila : the daughter of the innkeeper",
            'prep place "Le Phare éteint" : A lair.',
        ),
        *('place "The Drowned Rat" : An inn.', 'quest "Find Mila"', 'promise "Bring Mila home"'),
    )
    return table


def rows(text):
    return [tuple(row.split("  =>  ")) for row in text.strip().split("\n")]


UNDERSTOOD = """
we go to the Drowned Rat  =>  place "The Drowned Rat"
Ysa and Kor return to the Rat  =>  place "The Drowned Rat"
on va au phare éteint  =>  place "Le Phare éteint"
direction le Phare éteint  =>  place "Le Phare éteint"
le groupe arrive aux Salines Noires  =>  place "Les Salines Noires"
the party travels to Tungour  =>  place Tungour
they meet Mila  =>  reveal Mila as=Mila
Mila entre en scène  =>  reveal Mila as=Mila
Kor rencontre Orsk  =>  note : Kor rencontre Orsk.
Kor rencontre Mila en secret  =>  secret note : Kor rencontre Mila en secret.
Ysa learns that the mill burns  =>  note : Ysa learns that the mill burns.
Kor jure au roi de la lande de fuir  =>  promise "Fuir" : Kor jure au roi de la lande de fuir.
we swear to Orsk to pay  =>  promise "Pay" : We swear to Orsk to pay.
nouvelle quête : Trouver le tueur  =>  quest "Trouver le tueur"
la quête Find Mila est terminée  =>  quest "Find Mila" done
quest complete  =>  quest "Find Mila" done
Kor tient sa promesse  =>  promise "Bring Mila home" done
promesse rompue  =>  promise "Bring Mila home" failed
Kor finds a silver tankard  =>  gain Kor item="silver tankard"
"""
NOT_RECORDED = """
on revient du Phare éteint
le groupe part de Tungour
we return from the Drowned Rat
on va au Phare
we go to the Drowned Ratt
Kor va à Tungour
on ne va pas à Tungour
on va à Tungour ?
le groupe rejoint Bob
they meet resistance
Kor apprend que la trappe cède et perd 3 pv
Ysa quietly learns that Orsk lies
Kor jure de colère
Kor ne promet pas de revenir
new quest: unmask the mayor (GM only)
"""


@pytest.mark.parametrize(("said", "exact"), rows(UNDERSTOOD))
def test_what_is_said_of_the_world_is_its_exact_line(table, said, exact):
    assert table.campaign.play(said).understood == exact


def test_what_is_in_doubt_records_nothing(table):
    for line in NOT_RECORDED.strip().split("\n"):
        with pytest.raises(Refusal):
            table.play(line)


def test_a_prepared_place_is_offered_for_a_word_of_its_name(table):
    assert 'place "Le Phare éteint"' in table.refusal("on va au Phare").readings


def test_going_by_a_secret_alias_is_secret(table):
    table.play('secret place "The Drowned Rat" aka="The Nest"')
    assert "Nest" not in str(list(table.campaign.entries("players")))
    seen = len(list(table.campaign.entries("players")))
    table.play("we go to the Nest", "place Nest")
    assert len(list(table.campaign.entries("players"))) == seen
