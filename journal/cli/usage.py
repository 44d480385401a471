"""click's usage errors, in the user's language and with a hint."""

from collections.abc import Iterable

import click

from journal.errors import Refusal
from journal.messages import Message
from journal.text import closest


class UnknownCommand(click.UsageError):
    def __init__(self, name: str, known: Iterable[str]) -> None:
        super().__init__(name)
        self.suggestions = closest(name, known)


def as_refusal(error: click.UsageError) -> Refusal:
    path = error.ctx.command_path if error.ctx else "journal"
    if isinstance(error, UnknownCommand):
        return Refusal("cli.unknown-command", name=error.message, suggestions=error.suggestions)
    if isinstance(error, click.NoSuchOption):
        close = list(error.possibilities or ())
        return Refusal("cli.unknown-option", name=error.option_name, suggestions=close, path=path)
    if isinstance(error, click.BadOptionUsage):
        return Refusal("cli.option-misused", name=error.option_name, path=path)
    if isinstance(error, click.BadParameter) and (parameter := error.param):
        missing = isinstance(error, click.MissingParameter)
        is_option = isinstance(parameter, click.Option)
        name = parameter.opts[-1] if is_option else parameter.human_readable_name
        key = "cli.missing-parameter" if missing else "cli.bad-value"
        return Refusal(key, name=name, expected=_expected(parameter), path=path)
    return Refusal("cli.wrong-usage", detail=error.message, path=path)


def _expected(parameter: click.Parameter) -> Message | str:
    kind = parameter.type
    if isinstance(kind, click.Choice):
        return Message("cli.expected-choice", choices=list(kind.choices))
    return Message("cli.expected-number") if kind.name.startswith("integer") else ""
