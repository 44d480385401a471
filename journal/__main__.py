"""Where the process starts."""

import gc


def start() -> None:
    # Modules and events are many and hold little garbage: the default looks them over too often.
    gc.set_threshold(50_000)
    from journal.cli import main

    try:
        main()
    finally:
        gc.freeze()  # a last collection would only delay the shell


if __name__ == "__main__":
    start()
