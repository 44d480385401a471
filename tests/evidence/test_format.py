"""docs/format.md, held to by a verifier that follows the page and uses none of our code."""

import hmac
import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from journal.proof import seeds

PAGE = (Path(__file__).parents[2] / "docs" / "format.md").read_text("utf-8")
EXAMPLE = re.search("```jsonl\n(.*?)```", PAGE, re.DOTALL)[1]
RECEIPT = re.search("journal-[0-9a-f]{16}-[0-9a-f-]+", PAGE)[0]


def pack(*fields):
    raw = [one if isinstance(one, bytes) else str(one).encode() for one in fields]
    return b"".join(len(one).to_bytes(4, "big") + one for one in raw)


def digest(*fields):
    return sha256(pack(*fields)).digest()


def face(key, roller, number, die, sides):
    if sides == "F":
        return face(key, roller, number, die, 3) - 2
    attempt = 0
    while True:
        draw = hmac.new(key, pack("journal/face/1", roller, number, die, attempt), sha256).digest()
        if (x := int.from_bytes(draw[:8], "big")) < 2**64 - 2**64 % sides:
            return x % sides + 1
        attempt += 1


def leaf_of(line):
    record = json.loads(line)
    if "leaf" in record:
        return bytes.fromhex(record["leaf"])
    stored = line.split('"event":', 1)[1][:-1].encode()
    return digest("journal/leaf/1", bytes.fromhex(record["salt"]), stored)


def check(text):
    """Gives the receipt, the keys, and how many rolls had the faces of their seed."""
    head, events = bytes(32), []
    for position, line in enumerate(text.strip().split("\n")[1:], 1):
        record = json.loads(line)
        place = position, record["entry"], int(record["public"])
        head = digest("journal/head/1", head, *place, leaf_of(line))
        assert head.hex() == record["head"]
        events += [record["event"]] if "event" in record else []

    def of(type, seed):
        return [one for one in events if one["type"] == type and one["seed"] == seed]

    keys = {}
    for revealed in (one for one in events if one["type"] == "seed.revealed"):
        number, seed = revealed["seed"], bytes.fromhex(revealed["value"])
        (committed,) = of("seed.committed", number)
        assert digest("journal/commitment/1", seed).hex() == committed["commitment"]
        phrases = [one["text"] for one in of("phrase.added", number)]
        keys[number] = digest("journal/key/1", seed, *phrases)
    rolls = [
        one["roll"] for one in events if one.get("roll", {}).get("proof", {}).get("seed") in keys
    ]
    for roll in rolls:
        thrower = keys[roll["proof"]["seed"]], roll["proof"]["roller"], roll["proof"]["count"]
        assert roll["faces"] == [face(*thrower, *die) for die in enumerate(roll["sides"])]
    return f"journal-{events[0]['id']}-{record['entry']}-{head.hex()}", keys, len(rolls)


def test_the_pages_vectors():
    receipt, keys, rolls = check(EXAMPLE)
    assert (receipt, rolls) == (RECEIPT, 1)
    faces = [face(keys[1], "c1", 2, *die) for die in enumerate([6, 20, 100, 10**6, "F"])]
    vectors = pack("é", 12).hex(), leaf_of(EXAMPLE.split("\n")[1]).hex(), keys[1].hex()
    for vector in (*vectors, " ".join(map(str, faces))):
        assert f"| `{vector}` |" in PAGE


def test_our_verifiers_accept_the_pages_example(verify):
    report = verify(EXAMPLE, RECEIPT)
    assert (report["problems"], report["pinned"], report["rolls"]["verified"]) == ([], 3, 1)


def test_the_page_is_enough_to_check_a_real_export(export, receipts):
    receipt, _, rolls = check(export.text)
    assert (receipt, rolls) == (receipts[15], 4)
    export.event(6)["roll"]["faces"][0] += 1
    export.rechain()
    with pytest.raises(AssertionError):
        check(export.text)


def test_a_draw_that_would_bias_the_die_is_drawn_again():
    sides = 2**63 + 1  # so that about half of all draws are
    expected = tuple(face(bytes(32), "gm", 1, die, sides) for die in range(20))
    assert seeds.faces(bytes(32), "gm", 1, [sides] * 20) == expected
