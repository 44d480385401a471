"""A GM who recomputes the whole chain, with no receipt against them, is still held to the dice."""

from copy import deepcopy

import pytest

from journal.evidence.verify import verify_export


@pytest.fixture
def caught(export, problems):
    def found():
        export.rechain()
        return problems(export)

    return found


def give_faces(roll, faces):
    roll["total"] += sum(faces) - sum(roll["faces"])
    roll["faces"] = roll["kept"] = faces


def other_faces(roll):
    return [face % 1000 + 1 for face in roll["faces"]]


def test_better_faces(export, caught):
    roll = export.event(6)["roll"]
    give_faces(roll, other_faces(roll))
    assert caught() == [(6, "wrong-faces")]


def test_another_seed_than_the_one_committed_to(export, caught):
    export.event(14, "seed.revealed")["value"] = "00" * 32
    assert caught() == [(14, "wrong-seed")]


def test_a_changed_phrase(export, caught):
    export.event(4, "phrase.added")["text"] = "renard gris"
    assert caught()[:2] == [(5, "wrong-faces"), (6, "wrong-faces")]


def test_a_phrase_after_the_first_roll(export, caught):
    export.append("phrase.added", seed=2, text="trop tard")
    assert caught() == [(16, "late-phrase")]


@pytest.mark.parametrize(
    ("count", "code"), [(1, "count-rewound"), (3, "count-skipped"), (10**15, "count-skipped")]
)
def test_a_roll_out_of_turn(export, caught, count, code):
    again = deepcopy(export.event(15))
    again["roll"]["proof"]["count"] = count
    export.append("roll.made", who=again["who"], roll=again["roll"])
    assert caught() == [(16, code)]


def test_a_skipped_roll_behind_a_hide_that_withholds_nothing(export, caught):
    proof = export.event(15)["roll"]["proof"]
    export.append("entry.hidden", target=8, entries=[8], traces=[], rolls=[dict(proof)])
    proof["count"] = 2
    assert caught() == [(15, "count-skipped")]


def test_a_hide_that_does_not_own_up_to_its_roll(export, caught):
    export.event(10, "entry.hidden")["rolls"] = []
    assert caught() == [(11, "count-skipped")]


@pytest.mark.parametrize("claim", [{"secret": True}, {"roller": "c2"}])
def test_a_public_roll_from_the_secret_seed_or_from_another_roller(export, caught, claim):
    export.event(15)["roll"]["proof"].update(claim)
    assert caught() == [(15, "wrong-source")]


def test_a_generated_roll_with_no_proof(export, caught):
    del export.event(15)["roll"]["proof"]
    assert caught() == [(15, "wrong-source")]


def test_a_roll_from_a_seed_that_everyone_has_seen(export, caught):
    export.event(15)["roll"]["proof"].update(seed=1, count=3)
    assert (15, "seed-not-live") in caught()


def test_a_seed_that_is_never_revealed(export, caught):
    export.lines.remove(export.line(14, "seed.revealed"))
    assert caught() == [(14, "seed-not-revealed")]
    export.remove(15)
    assert caught() == [(14, "seed-not-revealed")]


def test_a_fix_with_other_faces(export, caught):
    roll = export.event(12)["roll"]
    give_faces(roll, other_faces(roll))
    assert caught() == [(12, "dice-changed")]


def test_a_fix_that_borrows_another_entrys_dice(export, caught):
    export.event(12)["roll"] = export.event(6)["roll"]
    assert caught() == [(12, "dice-changed")]


def test_a_fix_that_turns_generated_dice_into_typed_ones(export, caught):
    export.event(12)["roll"] = export.event(7)["roll"]
    assert caught() == [(12, "dice-changed")]


@pytest.mark.parametrize("lifting", ["void 10", "reveal 9"])
def test_withholding_after_the_hide_was_lifted(evening, export_of, problems, lifting):
    evening.play(lifting)
    export = export_of(evening, "players")
    assert problems(export) == []
    export.withhold(9, "roll.made")
    assert problems(export) == [(9, "hide-lifted")]


def test_a_hide_cannot_name_what_is_yet_to_come(export, caught):
    export.event(10, "entry.hidden")["entries"].append(13)
    export.withhold(13, "note.written")
    assert caught() == [(13, "never-hidden")]


@pytest.mark.parametrize("change", [{"total": 12}, {"total": 12, "judge": "imported"}])
def test_a_verdict_that_the_faces_do_not_give(export, change):
    export.event(7)["roll"].update(change)
    export.rechain()
    (problem,) = verify_export(export.text.encode().splitlines()).problems
    assert (problem.entry, problem.cause.code) == (7, "wrong-verdict")


def test_an_imported_total_is_not_ours_to_fail(export, caught):
    imported = {"judge": "imported", "origin": "imported", "total": 12, "from_faces": 7}
    export.event(7)["roll"].update(imported)
    assert caught() == []


def test_voiding_a_generated_roll_is_allowed_and_counted(evening, export_of):
    evening.play("undo")
    findings = verify_export(export_of(evening, "players").text.encode().splitlines())
    assert (findings.ok, findings.voided_rolls) == (True, 1)
