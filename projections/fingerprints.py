"""What tells one version of the product, or of a campaign's templates, from another."""

import os
import sys
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

import journal
import projections
from templates import FOLDER

_SUFFIXES = (".py", ".json", ".html")


def fingerprint(paths: Iterable[str]) -> str:
    """Of these files' names and contents."""
    digest = sha256()
    for path in sorted(paths):
        digest.update(b"%b\0%b\0" % (os.fsencode(path), Path(path).read_bytes()))
    return digest.hexdigest()


def _sources() -> Iterator[str]:
    for root in (*journal.__path__, *projections.__path__, str(FOLDER)):
        for folder, inner, names in os.walk(root):
            inner[:] = set(inner) - {"__pycache__"}
            yield from (f"{folder}/{one}" for one in names if one.endswith(_SUFFIXES))


# Taken on import, so that it is that of the code which runs, even if a newer one is installed.
PRODUCT = f"{sys.version} {fingerprint(_sources())}"
