"""journal rules."""

import click

from journal.cli.base import command
from journal.cli.ink import Ink
from journal.cli.odds import rules_view
from journal.cli.output import show_json
from journal.cli.settings import Settings
from journal.messages import Message, Text
from journal.rules import SYSTEMS
from journal.table.rulebook import PLAYERS_SETTING, Setting
from journal.view import View
from projections.rulebook import CitedRule, SettingInForce, rulebook, spell
from projections.terminal.pen import Span


@command("rules", help="reading.rules.help")
@click.option("--system", type=click.Choice(SYSTEMS), help="reading.system")
def rules(settings: Settings, system: str | None) -> None:
    view = rules_view(settings, system) or settings.view()
    found, ink = rulebook(view), Ink(view.lang)
    if settings.json:
        show_json(found)
        return
    if not found["rules"] and not view.system.settings:
        ink.line(Message("reading.rules.none"))
    if found["rules"]:
        ink.line(Span(Message("reading.rules.rules"), "bold"))
    for rule in found["rules"].values():
        ink.line("-", rule["text"], Span(_source(view, rule), "faint"))
    ink.line()
    ink.line(Span(Message("reading.rules.settings"), "bold"))
    for setting in (*view.system.settings_in_force(view.now), PLAYERS_SETTING):
        _show_setting(ink, view, setting, found["settings"][setting.name])


def _show_setting(ink: Ink, view: View, setting: Setting, found: SettingInForce) -> None:
    lang, choices = view.lang, setting.choices
    key = (setting.french.split() or [setting.name])[0] if lang == "fr" else setting.name
    if isinstance(choices, range):
        offered = Message("reading.rules.range", low=choices[0], high=choices[-1])
    else:
        offered = Message("reading.rules.choices", all=[spell(setting, c, lang) for c in choices])
    source = _source(view, found)
    if found["value"] != setting.default:
        usual = spell(setting, setting.default, lang)
        since = {"entry": found["since"], "source": view.system.word(setting.source)}
        source = Message("reading.rules.changed", default=usual, **since)
    ink.line(" ", Span(f"{key}={spell(setting, found['value'], lang)}", "bold"), source)
    ink.line("   ", found["text"], Span(offered, "faint"))


def _source(view: View, found: CitedRule) -> Text:
    return Message("reading.rules.source", source=view.system.word(found["source"]))


COMMAND = rules
