"""The rules and the settings in force, each with its source."""

from journal.messages import Message, Text
from journal.table.rulebook import PLAYERS_SETTING, Setting
from journal.view import View
from projections.rulebook import CitedRule, SettingInForce, rulebook, spell
from projections.terminal.pen import Pen, Span


def show_rules(pen: Pen, view: View) -> None:
    found = rulebook(view)
    if not found["rules"] and not view.system.settings:
        pen.line(Message("reading.rules.none"))
    if found["rules"]:
        pen.line(Span(Message("reading.rules.rules"), "bold"))
    for rule in found["rules"].values():
        pen.line("-", rule["text"], Span(_source(view, rule), "faint"))
    pen.line()
    pen.line(Span(Message("reading.rules.settings"), "bold"))
    for setting in (*view.system.settings_in_force(view.now), PLAYERS_SETTING):
        _show_setting(pen, view, setting, found["settings"][setting.name])


def _show_setting(pen: Pen, view: View, setting: Setting, found: SettingInForce) -> None:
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
    pen.line(" ", Span(f"{key}={spell(setting, found['value'], lang)}", "bold"), source)
    pen.line("   ", found["text"], Span(offered, "faint"))


def _source(view: View, found: CitedRule) -> Text:
    return Message("reading.rules.source", source=view.system.word(found["source"]))
