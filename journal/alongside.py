"""Half of a long job in a second process. It is only a saving: the caller can do without it."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

WORTH_IT = 20_000  # events: with fewer, starting Python takes most of what it would save

Counts = list[int]
_CHILD = """
import gc, importlib, json, pathlib, sys
gc.set_threshold(200_000)
sys.path[:], module, name, folder = json.loads(sys.argv[1])
print(json.dumps(getattr(importlib.import_module(module), name)(pathlib.Path(folder))))
"""


@contextmanager
def alongside(
    work: Callable[[Path], Counts | None], folder: Path, events: int
) -> Iterator[Callable[[], Counts | None] | None]:
    """Gives None, or what waits for its result. That result is None if it failed."""
    child = _start(work, folder) if events >= WORTH_IT and (os.cpu_count() or 1) > 1 else None
    if child is None:
        yield None
        return

    def result() -> Counts | None:
        output, _ = child.communicate()
        counts: Counts | None = None if child.returncode else json.loads(output)
        return counts

    with child:
        try:
            yield result
        finally:
            child.kill()


def _start(work: Callable[[Path], object], folder: Path) -> subprocess.Popen[bytes] | None:
    """With `-P`, so that no file in the campaign's folder is taken for a module."""
    task = json.dumps([sys.path, work.__module__, work.__name__, str(folder)])
    with suppress(OSError):
        return subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD, task],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    return None
