import json
import struct

import pytest

from journal.importers.leveldb.binary import checksum, unsnap
from tests.importers.logs import message, nedb


def varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def sized(data):
    return varint(len(data)) + data


def value(id, text):
    return json.dumps(message(id, content=text)).encode()


def log(record):
    """One record, in as many blocks as it needs."""
    parts = [record[at : at + 32761] for at in range(0, len(record), 32761)]
    kinds = [1] if len(parts) == 1 else [2, *[3] * (len(parts) - 2), 4]
    bodies = [bytes([kind]) + part for kind, part in zip(kinds, parts, strict=True)]
    return b"".join(struct.pack("<IH", checksum(body), len(body) - 1) + body for body in bodies)


def batch(sequence, **texts):
    writes = b"".join(
        bytes([text is not None])
        + sized(f"!messages!{id}".encode())
        + (sized(value(id, text)) if text else b"")
        for id, text in texts.items()
    )
    return log(struct.pack("<QI", sequence, len(texts)) + writes)


def block(entries):
    body = b"".join(
        b"\0" + varint(len(key)) + varint(len(data)) + key + data for key, data in entries
    )
    body += struct.pack("<IIB", 0, 1, 0)
    return body + struct.pack("<I", checksum(body))


def table(sequence, **texts):
    tag = struct.pack("<Q", sequence << 8 | 1)
    data = block((f"!messages!{id}".encode() + tag, value(id, text)) for id, text in texts.items())
    index = block([(b"z", b"\0" + varint(len(data) - 5))])
    handles = b"\0\0" + varint(len(data)) + varint(len(index) - 5)
    return data + index + handles.ljust(40, b"\0") + bytes.fromhex("57fb808b247547db")


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "world/data/messages"
    folder.mkdir(parents=True)
    (folder / "CURRENT").write_text("MANIFEST-000002\n")
    (folder / "MANIFEST-000002").write_bytes(log(b"\x02\x06" + b"\x07\x00\x05\x01\x00\x00"))
    (folder / "000003.ldb").write_bytes(table(1, leftover="deleted long ago"))
    (folder / "000005.ldb").write_bytes(table(2, a="kept", b="draft", c="deleted"))
    (folder / "000006.log").write_bytes(batch(3, b="edited", c=None))
    return folder


def texts(reading):
    return [record.text for record in reading.records]


def test_the_latest_write_wins_and_leftover_files_are_ignored(read, folder):
    assert texts(read(folder)) == ["kept", "edited"]


def test_a_world_is_read_from_its_database_not_its_stale_file(read, folder):
    stale = folder.with_suffix(".db")
    stale.write_text(nedb(message("old", content="stale")))
    for path in (folder.parent.parent, stale, folder / "CURRENT"):
        assert texts(read(path)) == ["kept", "edited"]


def test_reading_leaves_the_folder_as_it_was(read, folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    read(folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_message_may_span_several_blocks(read, folder):
    (folder / "000007.log").write_bytes(batch(9, d="long" * 20_000))
    assert texts(read(folder))[-1] == "long" * 20_000


def test_a_log_cut_by_a_crash_gives_what_came_before(read, folder):
    (folder / "000006.log").write_bytes(batch(3, c=None) + batch(4, d="half written")[:-5])
    reading = read(folder)
    assert texts(reading) == ["kept", "draft"]
    assert [(place, reason.code) for place, reason in reading.skipped] == [
        ("000006.log", "torn-log")
    ]


def test_a_damaged_or_missing_table_is_named(refusal, folder):
    path = folder / "000005.ldb"
    path.write_bytes(path.read_bytes().replace(b"kept", b"kelp"))
    assert refusal(folder).code == "damaged-database"
    path.unlink()
    assert "000005.ldb is missing" in refusal(folder).message


def test_the_checksum_is_crc32c():
    crc = 0xE3069283  # the standard check value
    assert checksum(b"123456789") == ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


def test_snappy_copies_may_overlap_what_they_write():
    assert unsnap(b"\x0c" + b"\x04ab" + b"\x0d\x02" + b"\x0a\x09\x00") == b"ababababaaba"


def test_a_flipped_bit_costs_the_rest_of_one_block(read, folder):
    size = 32_768 // 8
    spare = size - len(batch(10, m00="x" * 200)) + 200
    data = bytearray(b"".join(batch(10 + n, **{f"m{n:02}": "x" * spare}) for n in range(24)))
    data[13 * size + 100] ^= 1
    (folder / "000007.log").write_bytes(data)
    reading = read(folder)
    lost = {f"foundry:m{n:02}" for n in range(24)} - {one.id for one in reading.records}
    assert sorted(lost) == ["foundry:m13", "foundry:m14", "foundry:m15"]
    assert [reason.code for _, reason in reading.skipped] == ["torn-log"]


def test_a_torn_manifest_loses_nothing(read, folder):
    manifest = folder / "MANIFEST-000002"
    manifest.write_bytes(manifest.read_bytes() + log(b"\x07\x00\x08\x01\x00\x00")[:-2])
    assert texts(read(folder)) == ["kept", "edited"]
    (folder / "000008.ldb").write_bytes(table(9, d="compacted"))
    (folder / "000009.ldb").write_bytes(table(10, e="half written")[:-20])
    assert texts(read(folder)) == ["kept", "edited", "compacted"]
