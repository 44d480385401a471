"""The `journal` command."""

import os
import sys
from collections.abc import Sequence

from journal.cli.faults import guarded
from journal.cli.output import is_closed_pipe, prepare_streams
from journal.cli.settings import Settings
from journal.cli.shell_line import answer_words, opens_a_line, read_plain_line


def main(arguments: Sequence[str] | None = None) -> None:
    prepare_streams()
    settings = Settings()
    try:
        code = _run(sys.argv[1:] if arguments is None else arguments, settings)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # `journal log | head` is no failure, and Python must not flush into the closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    finally:
        settings.close()
    sys.exit(code)


def _run(arguments: Sequence[str], settings: Settings) -> int:
    def play(words: Sequence[str]) -> int:
        is_line = settings.look_for_campaign() or opens_a_line(words[0])
        return answer_words(settings, words) if is_line else _run_with_click(arguments, settings)

    if words := read_plain_line(arguments, settings):
        return guarded(settings, lambda: play(words))
    return _run_with_click(arguments, settings)


def _run_with_click(arguments: Sequence[str], settings: Settings) -> int:
    from journal.cli.group import journal, run

    return run(journal, "journal", arguments, settings)
