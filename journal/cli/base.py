"""What every subcommand shares: the campaign, the language, the audience and `--json`.

A `help` is a key of the catalogues, put into words only when it is shown.
"""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import click

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.events import GM
from journal.messages import LANGUAGES, say
from journal.store.files import is_campaign
from journal.view import View

Function = TypeVar("Function", bound=Callable[..., Any])


class Settings:
    """Filled by the options, whether they come before the subcommand or after it."""

    def __init__(self) -> None:
        self.folder: Path | None = None
        self.chosen_lang: str | None = None
        self.audience: str | None = None
        self.json = False
        self._campaign: Campaign | None = None

    @property
    def lang(self) -> str:
        """`--lang`, or else the campaign's, or else the computer's."""
        if self.chosen_lang or self._campaign is None:
            locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
            return self.chosen_lang or ("fr" if locale.startswith("fr") else "en")
        return self._campaign.lang

    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign.open(self.find_folder(), self.chosen_lang)
        return self._campaign

    def look_for_campaign(self) -> Campaign | None:
        """For help and the like, which suit the campaign if there is one."""
        try:
            return self.campaign()
        except Refusal:
            return None

    def view(self, default: str = GM) -> View:
        return self.campaign().view(self.audience or default)

    def find_folder(self) -> Path:
        if chosen := self.folder or os.environ.get("JOURNAL_CAMPAIGN"):
            return Path(chosen)
        if is_campaign(Path()):
            return Path()
        found = sorted(filter(is_campaign, Path("campaigns").glob("*")))
        if len(found) > 1:
            raise Refusal("cli.several-campaigns", paths=list(map(str, found)), first=str(found[0]))
        if not found:
            raise Refusal("store.no-campaign", path=str(Path.cwd()))
        return found[0]

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()


def section(formatter: click.HelpFormatter, lang: str, key: str) -> AbstractContextManager[None]:
    """click adds the colon, and French wants a space before it."""
    return formatter.section(say(lang, key) + " " * (lang == "fr"))


class Translated(click.Command):
    def describe(self, settings: Settings) -> str:
        return say(settings.lang, self.help or "")

    def more_help(self, settings: Settings, formatter: click.HelpFormatter) -> None:
        """What comes between the description and the options."""

    def get_short_help_str(self, limit: int = 45) -> str:
        return ""  # shell completion would show the key

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        """It waits for `-c` and `--lang`, which choose its language."""
        if option := super().get_help_option(ctx):
            option.is_eager, option.help = False, "cli.help-option"
        return option

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        settings = ctx.ensure_object(Settings)
        settings.look_for_campaign()
        lang = settings.lang
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, pieces, say(lang, "cli.usage"))
        formatter.write_paragraph()
        formatter.write_text(self.describe(settings))
        self.more_help(settings, formatter)
        with section(formatter, lang, "cli.options"):
            formatter.write_dl(self.options(ctx, lang))

    def options(self, ctx: click.Context, lang: str) -> list[tuple[str, str]]:
        options = (one for one in self.get_params(ctx) if isinstance(one, click.Option))
        records = ((one.get_help_record(ctx), one.help) for one in options)
        return [(record[0], say(lang, key)) for record, key in records if record and key]


class Wordy(Translated):
    """Only its own options are options: `-2` and `-cachée` are words of the line."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = (one for one in self.get_params(ctx) if isinstance(one, click.Option))
        takes_value = {name: not one.is_flag for one in own for name in one.opts}
        options: list[str] = []
        words: list[str] = []
        remaining = iter(args)
        for argument in remaining:
            if argument == "--":
                words += remaining
            elif argument in takes_value:
                options += [argument, *islice(remaining, takes_value[argument])]
            elif argument.startswith("--") and takes_value.get(argument.partition("=")[0]):
                options.append(argument)
            else:
                words.append(argument)
        return super().parse_args(ctx, [*options, "--", *words])


def _setting(*names: str, **attributes: Any) -> Callable[[Function], Function]:
    def remember(ctx: click.Context, option: click.Parameter, value: object) -> None:
        if value:
            setattr(ctx.ensure_object(Settings), option.name or "", value)

    return click.option(*names, expose_value=False, is_eager=True, callback=remember, **attributes)


def common_options(function: Function) -> Function:
    path = click.Path(path_type=Path)
    for option in (
        _setting("--json", "json", is_flag=True, help="cli.json"),
        _setting("--as", "audience", metavar="AUDIENCE", help="cli.as"),
        _setting("--lang", "chosen_lang", type=click.Choice(LANGUAGES), help="cli.lang"),
        _setting("-c", "--campaign", "folder", type=path, metavar="DIR", help="cli.campaign"),
    ):
        function = option(function)
    return function


def command(
    name: str, help: str, cls: type[Translated] = Translated
) -> Callable[[Callable[..., None]], click.Command]:
    """Declares a subcommand. Its function takes the `Settings` first."""

    def declare(function: Callable[..., None]) -> click.Command:
        callback = click.pass_obj(common_options(function))
        return click.command(name, cls=cls, help=help)(callback)

    return declare
