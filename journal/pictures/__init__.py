"""From a file as the GM has it to the bytes that a campaign keeps. Pillow is loaded on demand."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from journal.errors import Refusal

MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_MEGAPIXELS = 50
# The longest side that is kept, in pixels. A map fills a 4K television.
MAP, PORTRAIT = 3840, 1600


class Prepared(NamedTuple):
    """A picture as it is stored: WebP, upright, and nothing but pixels."""

    hash: str
    width: int
    height: int
    data: bytes


ReadPicture = Callable[[str, int], Prepared]
"""Takes what follows `file=`, and the longest side to keep."""


def hash_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def prepare(data: bytes, name: str, side: int = MAP) -> Prepared:
    """`name` serves only in refusals."""
    require_small(len(data), name)
    from journal.pictures.encoding import encode

    encoded, (width, height) = encode(data, name, side, MAX_MEGAPIXELS)
    return Prepared(hash_of(encoded), width, height, encoded)


def prepare_file(path: Path, side: int = MAP) -> Prepared:
    from journal.textfile import cannot_read

    try:
        if path.is_dir():
            raise Refusal("textfile.is-a-folder", path=str(path))
        require_small(path.stat().st_size, str(path))
        if not path.is_file():  # a pipe would be waited on for ever
            raise Refusal("pictures.not-a-picture", name=str(path))
        return prepare(path.read_bytes(), str(path), side)
    except OSError as error:
        raise cannot_read(path, error) from None


def require_small(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise Refusal("pictures.file-too-large", name=name, limit=MAX_MEGABYTES)
