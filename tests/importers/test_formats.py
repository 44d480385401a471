"""Any file gives records or a clear refusal, never a traceback."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal.errors import Refusal
from journal.importers import formats
from journal.importers.records import Options
from tests.importers import logs

ROLL = logs.roll("2d6 + 1", 8, logs.term(6, 3, 4), *logs.plus(1))
THROWN = {"rolls": [{"type": "R", "sides": 6, "results": [{"v": 2}]}], "total": 2}
FILES = [
    logs.nedb(logs.message("a", "Ysa", ROLL), logs.message("b", content="<p>Oui</p>")),
    json.dumps([logs.message("a", "Ysa", ROLL)]),
    f"[8/15/2026, 6:55:09 PM] Ysa\n1d6 + 3 = 5 + 3 = 8\n{'-' * 27}\n[8/15/2026, 6:56 PM] Kor\nOui",
    logs.msgdata(a={"type": "rollresult", "content": json.dumps(THROWN)}),
    logs.rendered("a", logs.block("2d6", 7, 6, 3, 4) + logs.inline("d20", 5, [5]), by="Ysa"),
    "Date;Heure;Qui;Dé;Faces;Total\n14/03/26;20:15;Ysa;2d6;[(2), 5];5\n2026-03-15;;Kor;d8;3;Nat3\n",
]
PIECES = [*'"\n,;<>[]{}()-0d:²٣\x00', "9" * 5000, "1e+99", "null", "</div>", "\\ud800"]
KEYS = (
    "_id timestamp speaker alias whisper content flavor roll rolls terms dice parts faces number"
    " results result total formula class operator modifiers type sides v d mods inlinerolls"
)
VALUES = st.recursive(
    st.sampled_from([None, True, "", "Die", "R", "G", "+", "*", "<p>", "\ud800", 10**400])
    | st.integers(-1, 20)
    | st.floats(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=6)
    ),
    max_leaves=12,
)
OBJECTS = st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=4)
quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def read_or_refuse(data):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log")
        path.write_bytes(data)
        try:
            reading = formats.read(path, Options())
        except Refusal as refusal:
            assert refusal.message and refusal.hint
            return
    assert len({record.id for record in reading.records}) == len(reading.records) > 0
    assert all(reason.say("fr") for _, reason in reading.skipped)
    # Whatever was read can be stored.
    json.dumps(
        [record[2:] for record in reading.records], allow_nan=False, ensure_ascii=False
    ).encode()


@quick
@given(st.sampled_from(FILES), st.data())
def test_a_spoiled_file(text, data):
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.sampled_from([0, 1, 5, len(text)]))
        text = text[:start] + data.draw(st.sampled_from(PIECES)) + text[end:]
    read_or_refuse(text.encode())


@quick
@given(OBJECTS, OBJECTS, OBJECTS)
def test_messages_with_values_of_any_type(in_message, in_roll, in_term):
    roll = logs.roll("d6", 3, logs.term(6, 3) | in_term) | in_roll
    read_or_refuse(logs.nedb(logs.message("a", "Ysa", roll) | in_message).encode())
    content = json.dumps({"rolls": [THROWN["rolls"][0] | in_term]} | in_roll)
    read_or_refuse(logs.msgdata(a={"type": "rollresult", "content": content} | in_message).encode())


@quick
@given(st.sampled_from([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xfe"]), st.binary())
def test_any_bytes(start, rest):
    read_or_refuse(start + rest)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("", "empty"),
        ("Who,Natural\n", "empty"),
        ("Dear diary,\nit rained.\n", "unknown-format"),
        ("Item,Price,Total\nTea,2,4\n", "no-roll-column"),
        ("3\n4\n", "die-needed"),
        ('{"_id": "a", "name": "Ysa", "type": "character"}\n', "not-a-chat-log"),
        (FILES[0][:50], "broken-json"),
        (FILES[1][:-20], "broken-json"),
        ("[" * 100_000, "broken-json"),
        (FILES[3][:-30], "broken-archive"),
        ("<html><p>Sign in</p></html>", "other-page"),
        (b"PK\x03\x04 half a workbook", "broken-workbook"),
        (b"SQLite format 3\x00", "sqlite"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not-text"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_a_truncated_or_unrelated_file_is_refused_with_its_cause(refusal, content, code):
    assert refusal(content).code == code


def test_a_folder_that_is_no_world_is_refused(refusal, tmp_path):
    assert refusal(tmp_path).code == "not-a-world"


def test_a_roll_over_the_limit_is_skipped(read):
    huge = logs.roll("1001d6", 1001, logs.term(6, *[1] * 1001))
    reading = read(logs.nedb(logs.message("a", "Ysa", huge), logs.message("b", "Ysa", ROLL)))
    assert [reason.say("en") for _, reason in reading.skipped] == ["a roll of more than 1000 dice"]
