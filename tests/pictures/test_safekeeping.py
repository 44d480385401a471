"""Pictures in backups, exports and joins, and under `verify`."""

import json
import shutil
from base64 import b64decode, b64encode
from functools import partial

import pytest

from journal import Campaign, Refusal
from journal.evidence.backup import backup
from journal.evidence.export import export_lines
from journal.evidence.receipt import receipt
from journal.evidence.restore import restore
from journal.evidence.verify import verify_campaign
from journal.joining import join
from tests.evidence import stranger
from tests.pictures.files import prepared


@pytest.fixture
def table(table):
    table.play("picture file=red.png", "secret to=Ysa picture file=green.png")
    table.play("picture file=blue.png", "undo")
    return table


def export(table, audience):
    return b"".join(export_lines(table.campaign, audience)).decode()


def problems(findings):
    return [(entry, cause.code) for entry, cause in findings.problems]


@pytest.mark.parametrize(
    ("audience", "colours"),
    [("players", ["red"]), ("Ysa", ["red", "green"]), ("gm", ["red", "green", "blue"])],
)
def test_an_export_holds_what_its_audience_sees(table, verify, audience, colours):
    text, kept = export(table, audience), str(receipt(table.campaign))
    lines = map(json.loads, text.splitlines())
    carried = [b64decode(line["data"]) for line in lines if "picture" in line]
    assert carried == [prepared(colour).data for colour in colours]
    assert verify(text, kept)["ok"] and stranger.accepts(text, [kept])


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda line: line | {"data": b64encode(b"other").decode()}, [(7, "picture-altered")]),
        (lambda line: line | {"data": ""}, [(7, "picture-lost")]),
        (lambda line: line | {"picture": "0" * 64}, [(0, "picture-stray"), (7, "picture-missing")]),
        (lambda line: line | {"data": "abc"}, [(0, "picture-stray"), (7, "picture-missing")]),
        (lambda line: None, [(7, "picture-missing")]),
    ],
)
def test_every_verifier_catches_a_spoilt_picture(table, verify, spoil, expected):
    *lines, last = export(table, "gm").splitlines()
    spoilt = spoil(json.loads(last))
    text = "\n".join([*lines, json.dumps(spoilt, separators=(",", ":")) if spoilt else ""])
    assert [(one["entry"], one["code"]) for one in verify(text)["problems"]] == expected
    assert not stranger.accepts(text)


def test_a_backup_and_a_restored_export_hold_them_all(table, tmp_path):
    whole = export(table, "gm")
    (tmp_path / "full.jsonl").write_text(whole, "utf-8")
    (tmp_path / "copy").mkdir()
    shutil.copy(backup(table.campaign), tmp_path / "copy" / "journal.db")
    for copy in (
        restore(tmp_path / "full.jsonl", tmp_path / "new"),
        Campaign.open(tmp_path / "copy"),
    ):
        with copy:
            assert b"".join(export_lines(copy, "gm")).decode() == whole
    (tmp_path / "full.jsonl").write_text(whole[:-20], "utf-8")
    with pytest.raises(Refusal):
        restore(tmp_path / "full.jsonl", tmp_path / "cut")


@pytest.mark.parametrize("harm", ["UPDATE pictures SET data = x'00'", "DELETE FROM pictures"])
def test_a_damaged_picture_is_found_never_served_and_mended(table, tamper, tmp_path, seen, harm):
    tamper(table.folder, (f"{harm} WHERE hash = ?", prepared("red").hash))
    assert problems(verify_campaign(table.folder)) == [(5, "picture-lost")]
    with pytest.raises(Refusal, match="#5"):
        seen(table)
    (tmp_path / "full.jsonl").write_text(export(table, "gm"), "utf-8")
    with restore(tmp_path / "full.jsonl", tmp_path / "new") as rest:
        assert receipt(rest) == receipt(table.campaign)
    table.play("fix 5 file=red.png")
    assert seen(table) == ["red"] and verify_campaign(table.folder).ok


def test_bytes_are_stored_only_with_their_entry(table):
    with pytest.raises(Refusal), table.campaign.transaction():
        table.campaign.play("picture file=x", pictures={"x": prepared("pink")})
        assert table.campaign.stream.picture(prepared("pink").hash)
        table.play("picture file=nowhere.png")
    assert table.campaign.stream.picture(prepared("pink").hash) is None


@pytest.mark.parametrize("here", [[], ["note Meanwhile."]], ids=["behind", "both written to"])
def test_a_join_carries_pictures_and_their_corrections(table, fork, here):
    other = fork(table)
    files = {colour: prepared(colour) for colour in ("pink", "teal")}
    other.campaign.play = partial(other.campaign.play, pictures=files)
    other.play("npc Wolf", "prep picture Wolf file=pink", "screen 10", "fix 5 file=teal")
    other.play("fix 10 : hungry")
    for line in here:
        table.play(line)
    assert join(table.campaign, other.folder).left == []
    view = table.view("players")
    assert [view.album.read(one) for one in view.album.all] == [
        files["teal"].data,
        files["pink"].data,
    ]
    shown = view.album.on_screen[1]
    assert (view.name(shown.subject), shown.caption) == ("Wolf", "hungry")
    assert verify_campaign(table.folder).ok
