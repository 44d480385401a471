"""`make reference`: writes the generated half of docs/reference.md from the declarations."""

from pathlib import Path

import click

from journal.cli.commands import ALIASES, COMMANDS, load_command
from journal.cli.help import by_group
from journal.messages import say
from journal.rules import SYSTEMS, load_system
from journal.table.grammar import grammar_of

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"
MARK = "<!-- `make reference` writes all that follows. -->\n"
COMMON = {"folder", "chosen_lang", "audience", "json"}


def cell(text):
    return text.replace("|", "\\|")


def commands():
    yield "## Commands\n\n| Command | Does |\n|---|---|"
    for name in (name for group in COMMANDS.values() for name in group):
        command = load_command(name)
        context = click.Context(command)
        own = [one for one in command.params if one.name not in COMMON]
        arguments = [piece for one in own for piece in one.get_usage_pieces(context)]
        options = [one for one in own if isinstance(one, click.Option)]
        does = [say("en", command.help)]
        does += [f"`{one.get_help_record(context)[0]}`: {say('en', one.help)}" for one in options]
        aliases = "".join(f", `{alias}`" for alias, meant in ALIASES.items() if meant == name)
        yield f"| `{cell(' '.join([name, *arguments]))}`{aliases} | {cell('<br>'.join(does))} |"


def verb_table(verbs):
    yield "| Verb | Does | Examples |\n|---|---|---|"
    for verb in (verb for group in by_group(verbs).values() for verb in group):
        spellings = dict.fromkeys([verb.name, verb.french, *verb.short.split()])
        examples = "<br>".join(f"`{example}`" for example in verb.examples("en"))
        yield f"| `{'`, `'.join(spellings)}` | {cell(verb.help('en'))} | {cell(examples)} |"


def words_table(verbs):
    """Verbs that take the same words share a row."""
    rows = {}
    for verb in verbs:
        pairs = zip(verb.words("en"), verb.words("fr"), strict=True)
        if words := " ".join(f"`{'/'.join(dict.fromkeys(pair))}`" for pair in pairs):
            rows.setdefault(words, []).append(f"`{verb.name}`")
    yield "\n| Verb | Its words, as English/French |\n|---|---|"
    yield from (f"| {', '.join(names)} | {words} |" for words, names in rows.items())


def generated():
    systems = list(map(load_system, SYSTEMS))
    shared = [verb for verb in grammar_of(systems[0]).verbs.values() if verb.topic == "verbs"]
    lines = [*commands(), "\n## Verbs of every system\n", *verb_table(shared)]
    for system in systems:
        lines += [f"\n## Verbs of `{system.name}`\n", *verb_table(system.verbs)]
        lines += words_table(grammar_of(system).verbs.values())
    return "\n" + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text("utf-8").partition(MARK)[0] + MARK + generated(), "utf-8")
