"""`make reference`: writes docs/events.md, and the generated half of docs/reference.md."""

import sys
from pathlib import Path

import click

from journal.cli.commands import COMMANDS, load_command
from journal.cli.help import by_group
from journal.language.lexicon import Lexicon
from journal.messages import say
from journal.questions import ALIASES
from journal.rules import SYSTEMS, load_system
from journal.table.grammars import grammar_of
from tests.project import events_page
from tests.project.markdown import code, item, wrapped

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"
MARK = "<!-- `make reference` writes all that follows. -->\n"
COMMON = {"folder", "chosen_lang", "audience", "json"}
FAMILY = 4  # words: fewer are quicker to read than to look up
LEGEND = """A word is given as `english/french`, and takes a value if it ends in `=`. A name in
italics stands for any word of that family, listed at the end of its system's section."""


def commands():
    yield "## Commands\n"
    for name in (name for group in COMMANDS.values() for name in group):
        command = load_command(name)
        context = click.Context(command)
        own = [one for one in command.params if one.name not in COMMON]
        arguments = [piece for one in own for piece in one.get_usage_pieces(context)]
        aliases = [alias for alias, meant in ALIASES.items() if meant == name]
        yield item(
            f"**{code([' '.join([name, *arguments]), *aliases])}**: {say('en', command.help)}"
        )
        for one in own:
            if isinstance(one, click.Option):
                yield item(f"`{one.get_help_record(context)[0]}`: {say('en', one.help)}", 1)


def families_of(system):
    """The lexicons of a system's `vocabulary` module, less those that only join others."""
    module = sys.modules.get(f"journal.rules.{system.name}.vocabulary")
    found = {
        name.lower().replace("_", " "): one
        for name, one in (vars(module) if module else {}).items()
        if isinstance(one, Lexicon) and len(one.words) >= FAMILY
    }
    return {
        name: one
        for name, one in found.items()
        if not any(set(other) < set(one) for other in found.values())
    }


def spelled(lexicon, meanings, suffix=""):
    pairs = (dict.fromkeys([one, lexicon.spell(one, "fr")]) for one in meanings)
    return [f"`{'/'.join(word + suffix for word in pair)}`" for pair in pairs]


def words_of(verb, families):
    named, loose = [], []
    for lexicon, suffix in ((verb.terms, ""), (verb.keys, "=")):
        held = {name: one for name, one in families.items() if set(one) <= set(lexicon)}
        named += [f"*{name}*{suffix}" for name in held]
        rest = (word for word in lexicon if not any(word in one for one in held.values()))
        loose += spelled(lexicon, rest, suffix)
    return ", ".join(filter(None, [*named, " ".join(loose)]))


def verb_list(verbs, words):
    for verb in (verb for group in by_group(verbs).values() for verb in group):
        spellings = dict.fromkeys([verb.name, verb.french, *verb.short.split()])
        yield item(f"**{code(spellings)}**: {verb.help('en')}")
        if words.get(verb.name):
            yield item(f"Words: {words[verb.name]}", 1)
        yield item(f"Try: {code(verb.examples('en'), ' · ')}", 1)


def system_section(system, words, alike):
    yield f"\n## Verbs of `{system.name}`\n"
    yield from verb_list(system.verbs, words)
    own, rows = {verb.name for verb in system.verbs}, {}
    for name, taken in words.items():
        if taken and name not in own and name not in alike:
            rows.setdefault(taken, []).append(name)
    yield f"\n### Words that the shared verbs take in `{system.name}`\n"
    yield from (item(f"**{code(names)}**: {taken}") for taken, names in rows.items())
    families = families_of(system)
    if used := [name for name in families if f"*{name}*" in " ".join(words.values())]:
        yield f"\n### Families of words in `{system.name}`\n"
        for name in used:
            yield item(f"*{name}*: {' '.join(spelled(families[name], families[name]))}")


def generated():
    systems = list(map(load_system, SYSTEMS))
    words = [
        {name: words_of(verb, families_of(one)) for name, verb in grammar_of(one).verbs.items()}
        for one in systems
    ]
    alike = {name: one for name, one in words[0].items() if all(w.get(name) == one for w in words)}
    shared = [
        verb for verb in grammar_of(systems[0]).verbs.values() if verb not in systems[0].verbs
    ]
    lines = [*commands(), "\n## Verbs of every system\n", wrapped(LEGEND) + "\n"]
    lines += verb_list(shared, alike)
    for system, own in zip(systems, words, strict=True):
        lines += system_section(system, own, alike)
    return "\n" + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text("utf-8").partition(MARK)[0] + MARK + generated(), "utf-8")
    events_page.PAGE.write_text(events_page.generated(), "utf-8")
