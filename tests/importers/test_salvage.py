"""A log that was cut short gives what is whole, wherever the cut falls."""

import json

import pytest

from journal.importers.recording import record
from tests.importers.logs import EVENING, message, msgdata, nedb

WORDS = ['é "{[', "\\", "}] ç"]
MESSAGES = [message(f"m{at}", content=words, at=at) for at, words in enumerate(WORDS)]
SAID = {f"m{at}": {"type": "general", "content": words} for at, words in enumerate(WORDS)}
LOGS = {
    "lines": nedb(*MESSAGES),
    "list": json.dumps(MESSAGES, ensure_ascii=False),
    "indented": json.dumps(MESSAGES, indent=2),
    "under a key": json.dumps({"world": "Ours", "messages": MESSAGES}),
    "indented under a key": json.dumps({"messages": MESSAGES}, indent=2),
    "roll20": msgdata(**SAID).removesuffix('";</script></html>'),
}


@pytest.mark.parametrize("form", LOGS)
def test_a_cut_costs_the_last_message_and_a_whole_copy_adds_it(table, read, form):
    for lost in range(20, 50):
        reading = read(LOGS[form].encode()[:-lost])
        assert [one.text for one in reading.records] == WORDS[:2]
        ((place, reason),) = reading.skipped
        assert "3" in place.say("en") and "truncated" in reason.say("en")
    record(table.campaign, reading)
    assert [one.text for one in record(table.campaign, read(LOGS[form])).added] == WORDS[2:]


def test_damage_inside_an_archive_costs_one_message(read):
    reading = read(LOGS["list"].replace('"m1",', '"m1",,'))
    assert [one.text for one in reading.records] == WORDS[::2]
    assert [(place.say("en"), why.code) for place, why in reading.skipped] == [
        ("message 2", "bad-json")
    ]


@pytest.mark.parametrize("stamp", [EVENING, EVENING // 1000, str(EVENING // 1000)])
def test_a_time_may_be_in_seconds(read, stamp):
    foundry = nedb(message("a", content="Hi", timestamp=stamp))
    roll20 = msgdata(a={"type": "general", "content": "Hi", ".priority": stamp})
    assert {read(log).records[0].time.timestamp() for log in (foundry, roll20)} == {EVENING / 1000}
