"""rule: changes a setting from this entry on."""

from journal.errors import Refusal
from journal.language.lexicon import Lexicon
from journal.table.scribe import Scribe
from journal.table.system import RuleSystem, Verb
from journal.table.words import Words


def rule(scribe: Scribe, words: Words) -> None:
    if not words.tokens:
        raise Refusal("table.missing-setting")
    for setting in scribe.system.settings:
        choices = setting.choices
        value: str | int | None
        if isinstance(choices, range):
            value = words.number_option(setting.name, choices[0], choices[-1])
        else:
            value = words.choice(setting.name, choices)
        if value is not None:
            scribe.emit("rule.changed", setting=setting.name, value=value, text=words.text)


def verbs(system: RuleSystem) -> list[Verb]:
    keys = Lexicon({setting.name: setting.french for setting in system.settings})
    return [Verb("rule", "regle", "corrections", rule, keys=keys)]
