"""Each event's hash, and the running head that pins all history before it."""

from hashlib import sha256

SALT_SIZE = 16
GENESIS = bytes(32)


def pack(*fields: bytes | str | int) -> bytes:
    """Length prefixes keep two different lists of fields from ever giving the same bytes."""
    encoded = [field if isinstance(field, bytes) else str(field).encode() for field in fields]
    return b"".join([len(field).to_bytes(4) + field for field in encoded])


# `pack`, written out: `verify` hashes both for every event, and would spend most of its time there.
_LEAF = pack(b"journal/leaf/1")
_HEAD = pack(b"journal/head/1") + b"\0\0\0\x20%b\0\0\0%c%b\0\0\0%c%b\0\0\0\x01%d\0\0\0\x20%b"


def leaf(salt: bytes, stored: bytes) -> bytes:
    """The salt stops anyone from guessing a short secret from its hash."""
    sizes = len(salt).to_bytes(4), len(stored).to_bytes(4)
    return sha256(b"".join((_LEAF, sizes[0], salt, sizes[1], stored))).digest()


def link(previous: bytes, position: int, entry: int, public: bool, event_leaf: bytes) -> bytes:
    at, within = b"%d" % position, b"%d" % entry
    return sha256(_HEAD % (previous, len(at), at, len(within), within, public, event_leaf)).digest()
