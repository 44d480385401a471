"""Where the process starts."""

import gc
import os
import sys


def start() -> None:
    # Modules and events are many and hold little garbage: the default looks them over too often.
    gc.set_threshold(200_000)
    from journal.cli import main

    try:
        main()
    except SystemExit as done:
        if not done.code and "click" not in sys.modules:
            _leave_at_once()
        raise
    finally:
        gc.freeze()  # a last collection would only delay the shell


def _leave_at_once() -> None:
    """A line played from the shell is stored, shown and closed by now, and has started no thread.

    Taking the interpreter apart would only keep the GM waiting.
    """
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)


if __name__ == "__main__":
    start()
