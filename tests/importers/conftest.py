import pytest

from journal.errors import Refusal
from journal.importers import formats
from journal.importers.records import Options


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes from a file whose name gives nothing away, or reads a path."""

    def read(content, **options):
        path = tmp_path / "log"
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        else:
            path = content
        return formats.read(path, Options(**options))

    return read


@pytest.fixture
def refusal(read):
    def refusal(content, **options):
        with pytest.raises(Refusal) as caught:
            read(content, **options)
        for caught.value.lang in ("fr", "en"):
            assert caught.value.message and caught.value.hint
        return caught.value

    return refusal
