"""A verifier that follows docs/format.md, rule by rule, and imports nothing of ours."""

import hmac
import json
import re
from base64 import b64decode
from hashlib import sha256

PROOF = ("seed", "secret", "roller", "count")
HEX = {"head": 64, "leaf": 64, "salt": 32}
PLACE = ["position", "entry", "public", "head"]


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


def accepts(text, receipts=()):
    try:
        check(text, receipts)
    except (AssertionError, ValueError, LookupError, TypeError):
        return False
    return True


def check(text, receipts=()):
    """Gives the key of each seed that the export holds, by number and secrecy."""
    first, *lines = filter(None, map(str.strip, text.removeprefix("\ufeff").split("\n")))
    pictures = [json.loads(line) for line in lines if line.startswith('{"picture":')]
    lines = [line for line in lines if not line.startswith('{"picture":')]
    records = [json.loads(line) for line in lines]
    events = [record["event"] for record in records if "event" in record]
    bare = [record for record in records if "leaf" in record]
    check_header(json.loads(first), records, events)
    assert set(receipts) <= check_chain(lines, records, events)
    check_pictures(json.loads(first), pictures, events)
    keys, committed = check_seeds(events)
    hidden = check_withheld(events, {record["entry"] for record in bare if record["public"]})
    has_secrets = not all(record["public"] for record in bare)
    rolled = [event for event in events if "roll" in event or event["type"] == "roll.made"]
    check_rolls(rolled, keys, committed)
    check_counts(rolled, lambda proof: proof in hidden or (proof[1] and has_secrets))
    return keys


def is_public(event):
    return event["audience"] == "players"


def is_throw(event):
    return event["type"] == "roll.made" and "proof" in event["roll"] and "place" not in event


def proof_of(event):
    return tuple(event["roll"]["proof"][key] for key in PROOF)


def check_header(header, records, events):
    assert (header["journal_export"], header["events"]) == (1, records[-1]["position"])
    if header["audience"] == "gm":
        assert len(events) == len(records)
    else:
        assert not any(event["audience"] in ("gm", "seed") for event in events)


def check_pictures(header, pictures, events):
    named = {event["picture"] for event in events if event["type"] == "picture.added"}
    carried = {one["picture"] for one in pictures}
    assert carried == named if header["audience"] == "gm" else carried <= named
    assert all(sha256(b64decode(one["data"])).hexdigest() == one["picture"] for one in pictures)


def check_chain(lines, records, events):
    """Gives every receipt that the export bears out."""
    head, entry, heads = bytes(32), -1, {}
    for position, (line, record) in enumerate(zip(lines, records, strict=True), 1):
        assert list(record) in ([*PLACE, "leaf"], [*PLACE, "salt", "event"])
        assert all(re.fullmatch(f"[0-9a-f]{{{HEX[k]}}}", record[k]) for k in HEX if k in record)
        assert record["position"] == position and record["entry"] in (max(entry, 0), entry + 1)
        entry, public = record["entry"], record["public"]
        head = digest("journal/head/1", head, position, entry, int(public), leaf_of(line))
        assert head.hex() == record["head"]
        heads[entry] = record["head"]
        if event := record.get("event"):
            assert (event["entry"], is_public(event)) == (entry, public)
            assert (event["type"] == "campaign.created") == (position == 1)
    return {f"journal-{events[0]['id']}-{entry}-{head}" for entry, head in heads.items()}


def check_seeds(events):
    commitments, values, phrases = {}, {}, {}
    live, frozen, due = None, False, False
    for event in events:
        kind = event["type"]
        if kind in ("seed.committed", "seed.kept", "seed.revealed", "phrase.added"):
            assert is_public(event) == (kind != "seed.kept")
            if kind == "seed.committed":
                assert live is None and event["seed"] not in phrases
                live, frozen, due = event["seed"], False, False
                commitments[live] = event["commitment"], event["secret_commitment"]
                phrases[live] = []
            assert live is not None and event["seed"] == live
        given = {"seed.kept": ("open", "secret"), "seed.revealed": ("value",)}.get(kind, ())
        for name in given:
            value = values[live, name == "secret"] = bytes.fromhex(event[name])
            assert (
                digest("journal/commitment/1", value).hex() == commitments[live][name == "secret"]
            )
        if kind == "seed.revealed":
            live = None
        elif kind == "phrase.added":
            assert not frozen
            phrases[live].append(event["text"])
        elif kind == "session.ended" and "place" not in event:
            due = True
        elif is_throw(event):
            assert proof_of(event)[0] == live
            frozen |= not proof_of(event)[1]
    assert live is None or not due
    keys = {
        (number, secret): digest("journal/key/1", value, *([] if secret else phrases[number]))
        for (number, secret), value in values.items()
    }
    return keys, set(commitments)


def check_rolls(rolled, keys, committed):
    for event in rolled:
        roll = event["roll"]
        assert roll["origin"] in ("generated", "typed", "declared", "imported")
        assert ("proof" in roll) == (roll["origin"] == "generated")
        if "proof" not in roll:
            continue
        seed, secret, roller, count = proof_of(event)
        assert seed in committed and len(roll["faces"]) == len(roll["sides"]) <= 1000
        assert all(sides == "F" or 1 <= sides <= 2**32 for sides in roll["sides"])
        assert event["type"] != "roll.made" or roller == event.get("who", "gm")
        assert not is_throw(event) or secret != is_public(event)
        if key := keys.get((seed, secret)):
            dice = enumerate(roll["sides"])
            assert roll["faces"] == [face(key, roller, count, *die) for die in dice]


def check_counts(rolled, is_unseen):
    throws, counts = {}, {}
    for event in filter(is_throw, rolled):
        *series, count = proof = proof_of(event)
        last = counts.get(tuple(series), 0)
        if not (proof[1] and is_unseen(proof)):
            assert all(is_unseen((*series, skipped)) for skipped in range(last + 1, count))
        assert count > last
        throws[proof], counts[tuple(series)] = event, count
    repeats = [event for event in rolled if "proof" in event["roll"] and not is_throw(event)]
    for event in repeats:
        if throw := throws.get(proof_of(event)):
            assert all(event["roll"][key] == throw["roll"][key] for key in ("faces", "sides"))
            assert throw["entry"] <= event["entry"]
            assert event["type"] != "roll.made" or event["place"] == throw["entry"]
        else:
            assert is_unseen(proof_of(event))
    for fix in rolled:
        if fix["type"] == "roll.made" and "place" in fix and "proof" not in fix["roll"]:
            kept = {proof_of(event) for event in repeats if event["entry"] == fix["entry"]}
            assert {proof for proof in throws if throws[proof]["entry"] == fix["place"]} <= kept


def check_withheld(events, withheld):
    """Gives the proofs that a hide accounts for."""
    voided, struck = set(), set()
    for event in reversed(events):
        if event["type"] in ("entry.voided", "entry.fixed") and event["entry"] not in voided:
            struck.add(event["target"])
            voided |= {event["target"]} if event["type"] == "entry.voided" else set()
    public = list(filter(is_public, events))
    reveals = [one for one in public if one["type"] == "entry.revealed" and "place" not in one]
    excused, proofs = set(), set()
    for hide in (event for event in public if event["type"] == "entry.hidden"):
        names = {entry for entry in hide["entries"] + hide["traces"] if entry < hide["entry"]}
        later = (one for one in reveals if one["entry"] > hide["entry"])
        lifted = any(
            one["target"] == hide["target"] and one["entry"] not in struck for one in later
        )
        if not lifted and hide["entry"] not in struck:
            excused |= names
        if names & withheld:
            proofs |= {tuple(proof[key] for key in PROOF) for proof in hide["rolls"]}
    assert withheld <= excused
    return proofs
