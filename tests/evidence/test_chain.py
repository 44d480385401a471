"""Altered exports, each put to the Python verifier and to the browser's."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal import Refusal


def test_a_players_export_verifies_and_says_what_it_leaves_out(export, verify):
    report = verify(export.text)
    assert (report["ok"], report["entry"], report["pinned"]) == (True, 15, None)
    assert (report["secret"], report["withheld"]) == (19, 1)
    assert report["secret_entries"] == 1  # the others' bare leaves are typed lines and sheets
    rolls = {state: count for state, count in report["rolls"].items() if count}
    assert rolls == {"verified": 3, "sealed": 1, "typed": 1, "withheld": 1}


@pytest.mark.parametrize("kept", [slice(-1), slice(20), slice(9, None)])
def test_a_receipt_cut_short_among_good_ones_is_not_passed_over(export, receipts, verify, kept):
    try:
        codes = [
            one["code"]
            for one in verify(export.text, f"{receipts[3]}\n{receipts[7][kept]}")["problems"]
        ]
    except Refusal as refusal:
        codes = [refusal.code]
    assert codes == ["not-a-receipt"]


def test_a_full_export_verifies_with_nothing_left_out(evening, export_of, verify):
    report = verify(export_of(evening, "gm").text)
    assert (report["ok"], report["secret"], report["withheld"]) == (True, 0, 0)
    assert (report["rolls"]["verified"], report["rolls"]["sealed"]) == (4, 2)


def test_every_receipt_ever_given_still_matches(export, verify, receipts):
    for entry, receipt in receipts.items():
        assert verify(export.text, receipt)["pinned"] == entry


def test_receipts_are_found_in_a_pasted_message(export, verify, receipts):
    wrapped = f"{receipts[7][:50]}\r\n {receipts[7][50:].upper()}"
    assert verify(export.text, f"Reçus : `{receipts[3]}`, puis {wrapped}.")["pinned"] == 7


def test_an_export_saved_again_on_windows_verifies(export, problems, receipts):
    assert problems("\ufeff" + export.text.replace("\n", "\r\n") + "\r\n", receipts[15]) == []


def test_a_changed_face_is_named(export, problems):
    export.event(6)["roll"]["faces"][0] += 1
    assert {(6, "altered"), (6, "wrong-faces")} <= set(problems(export))
    assert {entry for entry, _ in problems(export)} == {6}


def test_every_problem_is_listed_in_order(export, problems):
    export.event(13, "note.written")["text"] = "Autre fin"
    export.event(1, "character.created")["name"] = "Isa"
    assert problems(export) == [(1, "altered"), (13, "altered")]


@pytest.mark.parametrize("entry", [1, 7, 8, 13])
def test_a_removed_entry_is_named(export, problems, entry):
    export.remove(entry)
    assert problems(export) == [(entry, "missing")]


def test_a_removed_event_is_named_by_its_entry(export, problems):
    export.lines.remove(export.line(7, "roll.made"))
    assert problems(export) == [(7, "missing")]


def test_two_swapped_entries_are_named(export, problems):
    export.lines.sort(key=lambda line: {6: 7, 7: 6}.get(line["entry"], line["entry"]))
    assert (6, "misplaced") in problems(export)
    assert problems(export)[0][0] == 6


def test_a_repeated_line_is_named(export, problems):
    line = export.line(13, "note.written")
    export.lines.insert(export.lines.index(line), line)
    assert problems(export) == [(13, "misplaced")]


def test_a_changed_head_is_one_problem(export, problems):
    export.line(7, "roll.made")["head"] = "0" * 64
    assert problems(export) == [(7, "altered")]


def test_an_export_cut_anywhere_fails(export, verify, problems, receipts):
    text = export.text
    for end in range(text.index("\n"), len(text) - 1, 211):
        assert problems(text[:end]) and problems(text[:end].rpartition("\n")[0])
    export.remove(15)
    assert problems(export) == problems(export, receipts[14]) == [(14, "cut-short")]
    assert verify(export.text)["absent"] == 5


def test_an_export_longer_than_it_says_fails(export, problems):
    export.header["events"] -= 1
    assert problems(export) == [(15, "overlong")]


@pytest.mark.parametrize(
    ("audience", "label"), [("players", "gm"), ("Kor", "gm"), ("gm", "players"), ("gm", "c1")]
)
def test_a_relabelled_export_fails(evening, export_of, problems, audience, label):
    export = export_of(evening, audience)
    export.header["audience"] = label
    assert problems(export) == [(0, "relabelled")]


def test_only_a_receipt_catches_a_tail_cut_with_care(export, problems, receipts):
    export.remove(15)
    export.rechain()
    assert problems(export) == problems(export, receipts[14]) == []
    assert problems(export, receipts[15]) == [(15, "tail-cut")]


def test_only_a_receipt_catches_a_rewritten_chain(export, problems, receipts):
    export.event(7)["text"] = "ce qui arrange le MJ"
    export.rechain()
    assert problems(export) == problems(export, receipts[6]) == []
    assert problems(export, receipts[13]) == [(13, "rewritten")]


def test_a_receipt_from_another_campaign_says_so(export, problems):
    assert problems(export, f"journal-{'0' * 16}-3-{'0' * 64}") == [(0, "other-campaign")]


def test_a_public_event_cannot_pass_for_a_secret_one(export, problems):
    line = export.line(13, "note.written")
    export.withhold(13, "note.written")
    assert problems(export) == [(13, "never-hidden")]
    line["public"] = False
    assert problems(export) == [(13, "altered")]


def test_an_event_must_agree_with_its_line(export, problems):
    export.event(13, "note.written")["entry"] = 12
    export.rechain()
    assert problems(export) == [(13, "mislabelled")]


def test_a_broken_line_is_named_and_the_rest_is_read(export, problems):
    export.event(13, "note.written")["text"] = "Autre fin"
    broken = export.text.replace('"faces":[3,4]', '"faces":[3,4')
    assert problems(broken) == [(7, "unreadable"), (13, "altered")]


def test_a_lost_header_is_the_only_problem(export, problems):
    assert problems(export.text.partition("\n")[2]) == [(0, "not-an-export")]


@pytest.mark.parametrize("text", ["", "Chère Ysa,\nÀ bientôt.", '{"a": 1}\n[]\n'])
def test_another_kind_of_file_is_one_problem(problems, text):
    assert problems(text) == [(0, "not-an-export")]


@settings(max_examples=120)
@given(st.data())
def test_no_character_of_any_event_line_can_change_unseen(export, problems, data):
    text = export.text
    at = data.draw(st.integers(text.index("\n") + 1, len(text) - 2))
    letter = data.draw(st.sampled_from('019af"{}[],:é\\-').filter(lambda one: one != text[at]))
    assert problems(text[:at] + letter + text[at + 1 :])


@settings(max_examples=200)
@given(st.data())
def test_a_rechained_event_may_hold_anything(evening, export_of, verify, data):
    export = export_of(evening, "gm")
    holder = data.draw(st.sampled_from(export.lines))["event"]
    key = data.draw(st.sampled_from(sorted(holder)))
    while isinstance(holder[key], dict) and holder[key] and data.draw(st.booleans()):
        holder, key = holder[key], data.draw(st.sampled_from(sorted(holder[key])))
    holder[key] = data.draw(st.sampled_from([None, -1, 10**30, 1.5, "x", [], [[]], [0], {}, True]))
    export.rechain()
    assert all(type(problem["entry"]) is int for problem in verify(export.text)["problems"])
