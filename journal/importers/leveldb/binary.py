"""The encodings that LevelDB's files share: varints, checksums and Snappy."""

from functools import cache


class Damaged(Exception):
    """The bytes do not follow the format."""


class Cursor:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def __bool__(self) -> bool:
        return self._at < len(self._data)

    def take(self, size: int) -> bytes:
        start, self._at = self._at, self._at + size
        if self._at > len(self._data):
            raise Damaged
        return self._data[start : self._at]

    def fixed(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def varint(self) -> int:
        value = 0
        for shift in range(0, 70, 7):
            byte = self.fixed(1)
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise Damaged

    def sized(self) -> bytes:
        return self.take(self.varint())


def checksum(data: bytes) -> int:
    """CRC-32C, masked as LevelDB stores it. zlib's CRC uses another polynomial."""
    table = _crc_table()
    crc = 0xFFFFFFFF
    for byte in data:
        crc = table[(crc ^ byte) & 0xFF] ^ (crc >> 8)
    crc ^= 0xFFFFFFFF
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


@cache
def _crc_table() -> list[int]:
    table = list(range(256))
    for _ in range(8):
        table = [crc >> 1 ^ (0x82F63B78 if crc & 1 else 0) for crc in table]
    return table


def unsnap(data: bytes) -> bytes:
    """Undo Snappy: a run of literals, and of copies of what was already written."""
    source = Cursor(data)
    expected = source.varint()
    out = bytearray()
    while source:
        size, kind = divmod(source.fixed(1), 4)
        if kind == 0:
            out += source.take((size if size < 60 else source.fixed(size - 59)) + 1)
            continue
        if kind == 1:
            size, distance = (size & 7) + 4, (size >> 3) << 8 | source.fixed(1)
        else:
            size, distance = size + 1, source.fixed(2 if kind == 2 else 4)
        if not 0 < distance <= len(out):
            raise Damaged
        start = len(out) - distance
        # A copy longer than its distance repeats itself.
        out += (out[start : start + size] * (size // distance + 1))[:size]
    if len(out) != expected:
        raise Damaged
    return bytes(out)
