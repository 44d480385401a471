"""The table prompt."""

import asyncio
import copy
import re
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from journal.cli.answer import answer, show_answers
from journal.cli.commands import AT_THE_PROMPT, load_command, point_to_command
from journal.cli.copies import warn_of_copies
from journal.cli.faults import report_fault
from journal.cli.group import run
from journal.cli.output import printable, report, show
from journal.cli.preparation import shows_what_waits
from journal.cli.settings import Settings
from journal.errors import Refusal
from journal.events import text_of
from journal.language.lexicon import Lexicon
from journal.language.line import is_comment
from journal.messages import render, say
from journal.questions import as_spoken, command_asked, lexicon_of, words_of
from journal.text import closest, fold
from projections.echo import recall
from projections.next_words import complete
from projections.terminal.table_bar import table_bar

POLL = 0.4  # seconds between looks for another terminal's entries
REMEMBERED = 500  # entries whose lines the up arrow recalls
RECALLED = 3  # entries shown on resuming
CAUGHT_UP = 10  # entries shown, at most, of those played in another terminal
_AZERTY = str.maketrans("&é\"'(-è_ç", "123456789")  # the same keys, without Shift

_COMMANDS = lexicon_of(AT_THE_PROMPT) | Lexicon({"quit": "quitter exit"})


class Prompt(Completer):
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.campaign = settings.campaign()
        self.view = self.campaign.view_of_speaker(self.settings.player)
        # The journal is the history: it follows the campaign, and no other file holds its secrets.
        typed = self.view.events_of("line.typed", first=max(1, self.view.head - REMEMBERED))
        self.history = InMemoryHistory([text_of(one) for one in typed if "place" not in one])
        self._refused: str | None = None
        self.session: PromptSession[str] = PromptSession(
            "> ",
            key_bindings=self._typing_on(),
            history=self.history,
            completer=self,
            complete_while_typing=False,
            bottom_toolbar=self._bar,
            reserve_space_for_menu=4,
        )

    def run(self) -> None:
        show(say(self.settings.lang, "prompt.welcome", title=self.view.about.title), colour="cyan")
        self._show_entries(max(1, self.view.head - RECALLED + 1))
        warn_of_copies(self.settings)
        left = ""
        while True:
            try:
                typed = self.session.prompt(default=left, pre_run=self._start_watching)
                left = self._obey_all(typed)
                self._refused = left if left == typed and "\n" not in left else None
            except KeyboardInterrupt:
                left = self._set_aside()
            except EOFError:
                return

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        word = re.split(r"^\?|\s", text)[-1]
        for found in complete(self.view, text.removesuffix(word), word, _COMMANDS):
            yield Completion(printable(found), -len(word))

    def _typing_on(self) -> KeyBindings:
        """A letter typed straight after a refusal starts a new line: the GM has not looked up."""
        keys = KeyBindings()

        @Condition
        def is_untouched() -> bool:
            buffer = self.session.default_buffer
            if buffer.text != self._refused or not buffer.document.is_cursor_at_the_end:
                self._refused = None
            return bool(self._refused)

        @keys.add(Keys.Any, filter=is_untouched)
        def pressed(event: KeyPressEvent) -> None:
            if event.data.isalpha() or event.data == "?":
                event.current_buffer.text = ""
            event.current_buffer.insert_text(event.data)

        return keys

    def _obey_all(self, typed: str) -> str:
        """Plays each line of a paste. Gives what is left to edit, from the first one refused."""
        lines = [line for line in typed.split("\n") if not is_comment(line)]
        for index, line in enumerate(lines):
            self._catch_up()
            if left := self._obey(line):
                return "\n".join([left, *lines[index + 1 :]])
        return ""

    def _obey(self, line: str) -> str:
        first, *arguments = words_of(line)
        name = None if self.view.now.named(first) else _COMMANDS.exact(first)
        if name == "quit":
            raise EOFError
        if name and (asked := as_spoken(self.view, fold(first), arguments)):
            return "" if self._run(*asked) else line
        return self._play(line)

    def _run(self, name: str, *arguments: str) -> bool:
        command = load_command(name)
        # A copy, so that `status --as players` holds for that line alone.
        return command is not None and not run(command, name, arguments, copy.copy(self.settings))

    def _play(self, line: str) -> str:
        try:
            if shows_what_waits(self.settings, line):
                return ""
            with _uninterrupted():
                played = self.settings.play(line)
                self.view = self.campaign.view_of_speaker(self.settings.player)
                show_answers(self.settings, [answer(self.settings, played)])
        except Refusal as refusal:
            values = refusal.cause.values
            if refusal.code == "missing-fix":
                return f"{line.strip()} {values['line']}"
            if asked := command_asked(refusal):
                return "" if self._run(*asked) else line
            if refusal.readings:
                chosen = self._choose(refusal.readings)
                return self._play(chosen) if chosen else line
            if refusal.code == "unknown-verb":
                known = [*values["suggestions"], *_COMMANDS.spellings()]
                values["suggestions"] = closest(values["word"], known)
            report(self.settings, point_to_command(refusal, line))
            return line
        except Exception as fault:
            report_fault(self.settings, fault)
            return line
        return ""

    def _choose(self, readings: Sequence[str]) -> str | None:
        """One keystroke, with no Enter. Any key but a number leaves the line to be edited."""
        show(say(self.settings.lang, "speech.ambiguous"), colour="yellow")
        for number, reading in enumerate(readings, 1):
            show(f"  {number}  {reading}")
        keys = KeyBindings()

        @keys.add(Keys.Any)
        @keys.add(Keys.Enter, eager=True)
        @keys.add(Keys.Backspace, eager=True)
        @keys.add(Keys.Escape, eager=True)
        def pressed(event: KeyPressEvent) -> None:
            event.app.exit(result=event.data)

        asking: PromptSession[str] = PromptSession(key_bindings=keys, erase_when_done=True)
        with suppress(KeyboardInterrupt, EOFError):
            key = asking.prompt(say(self.settings.lang, "speech.choose") + " ")
            return dict(zip("123456789", readings, strict=False)).get(key.translate(_AZERTY))
        return None

    def _set_aside(self) -> str:
        """Ctrl-C clears the line, which the up arrow brings back."""
        typed = self.session.default_buffer.text
        if typed.strip():
            self.history.append_string(typed)
        show(say(self.settings.lang, "prompt.set-aside" if typed.strip() else "prompt.how-to-quit"))
        return ""

    def _start_watching(self) -> None:
        self.session.app.create_background_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            with suppress(Refusal):
                if self.campaign.stream.head().entry != self.view.head:
                    await run_in_terminal(self._catch_up)

    def _catch_up(self) -> None:
        with suppress(Refusal):  # the next line played will say what is wrong
            seen, self.view = self.view.head, self.campaign.view_of_speaker(self.settings.player)
            # A player is not told that the GM has just written a secret.
            new = [one[0]["entry"] for one in self.view.history.recorded(seen + 1, self.view.head)]
            if new:
                show(say(self.settings.lang, "prompt.elsewhere", count=len(new)), colour="cyan")
                self._show_entries(new[-CAUGHT_UP:][0])

    def _show_entries(self, first: int) -> None:
        for entry in self.view.entries(first=first):
            show(recall(self.view, entry))

    def _bar(self) -> str:
        return printable("\n".join(render(row, self.settings.lang) for row in table_bar(self.view)))


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A Ctrl-C between storing and echoing would leave the GM unsure whether the line counted."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
