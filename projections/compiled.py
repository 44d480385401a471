"""Compiled templates, kept because compiling a site's takes as long as setting a few evenings."""

from contextlib import suppress
from functools import cache

from jinja2.bccache import Bucket, BytecodeCache, FileSystemBytecodeCache

from projections.fingerprints import PRODUCT


class InMemory(BytecodeCache):
    """A bucket checks its own source."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if kept := self._kept.get(bucket.key):
            bucket.bytecode_from_string(kept)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._kept[bucket.key] = bucket.bytecode_to_string()


class _AlsoOnDisk(InMemory):
    """In Jinja's folder for this user, and never in a campaign's: what it holds is run."""

    def __init__(self, pattern: str) -> None:
        super().__init__()
        self._disk = FileSystemBytecodeCache(pattern=pattern)

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(PRODUCT + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        super().load_bytecode(bucket)
        if bucket.code is None:
            with suppress(Exception):  # a damaged file may fail in any way
                self._disk.load_bytecode(bucket)
            if bucket.code is not None:
                super().dump_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        super().dump_bytecode(bucket)
        with suppress(OSError):
            self._disk.dump_bytecode(bucket)


@cache
def built_in(lang: str, format: str) -> BytecodeCache:
    """Apart, since Jinja works out constant text, in its language and format, as it compiles."""
    try:
        return _AlsoOnDisk(f"journal-{lang}-{format}-%s.cache")
    except (OSError, RuntimeError):  # there is no such folder, or it is someone else's
        return InMemory()
