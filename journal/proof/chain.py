"""Each event's hash, and the running head that pins all history before it."""

from hashlib import sha256

SALT_SIZE = 16
GENESIS = bytes(32)


def pack(*fields: bytes | str | int) -> bytes:
    """Length prefixes keep two different lists of fields from ever giving the same bytes."""
    encoded = [field if isinstance(field, bytes) else str(field).encode() for field in fields]
    return b"".join([len(field).to_bytes(4) + field for field in encoded])


def leaf(salt: bytes, stored: bytes) -> bytes:
    """The salt stops anyone from guessing a short secret from its hash."""
    return sha256(pack(b"journal/leaf/1", salt, stored)).digest()


def link(previous: bytes, position: int, entry: int, public: bool, event_leaf: bytes) -> bytes:
    fields = pack(b"journal/head/1", previous, position, entry, int(public), event_leaf)
    return sha256(fields).digest()
