"""The reading commands that `/j` takes, answered from the asker's own view."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, get_args

from journal.campaign import Campaign
from journal.discord.drafts import Chat, attached
from journal.errors import Refusal
from journal.events import PLAYERS
from journal.evidence.receipt import receipt_at
from journal.language.line import Token, from_shell
from journal.language.numbers import integer
from journal.messages import Message
from journal.questions import ALIASES, as_spoken, lexicon_of, words_of
from journal.table.grammar.reading import PREP
from journal.table.grammar.verb import Group
from journal.table.grammars import grammar_of
from journal.table.names import PARTY_WORDS
from journal.table.secrecy.audience import AUDIENCES
from journal.table.secrecy.permits import gm_only
from journal.text import fold
from journal.view import View
from projections.index import Selection, select
from projections.odds import odds
from projections.preparation import show_waiting, waiting
from projections.recap import session_recap
from projections.recap.formats import render_parts
from projections.stats import statistics
from projections.stats.wording import answer, show_luck
from projections.terminal.audit import audit_of, show_audit
from projections.terminal.log import show_entries
from projections.terminal.odds import show_odds
from projections.terminal.pen import Span
from projections.terminal.rules import show_rules
from projections.terminal.status import character_in, show_status
from projections.terminal.world import show_about, show_pages, show_quests
from projections.world import atlas_of
from projections.world.about import about

_LATEST = 25  # entries of a log or a search


class Asked(NamedTuple):
    campaign: Campaign
    view: View
    words: list[str]
    options: Mapping[str, str]

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def session(self) -> int | None:
        given = self.options.get("--session")
        if given is not None and not re.fullmatch("[0-9]+", given):
            raise Refusal("discord.not-a-session", text=given)
        return None if given is None else integer(given)


class Reading(NamedTuple):
    show: Callable[[Chat, Asked], None]
    options: tuple[str, ...] = ()
    words: bool | None = None  # True if it needs some, False if it takes none
    flags: tuple[str, ...] = ()  # options with no value


def command_in(view: View, line: str) -> list[str] | None:
    """None for a line to play. A hint meant for a shell, such as `journal audit 41`, will do."""
    words = words_of(line) or ["help"]
    if words[1:] and fold(words[0]) == "journal" and not view.now.named(words[0]):
        words = words[1:]
    first, *arguments = words
    if view.now.named(first):
        return None
    verb = grammar_of(view.system).exact(Token(first))
    if verb and verb.name == PREP and not arguments:
        return [PREP]
    return as_spoken(view, fold(first), arguments) if COMMANDS.exact(first) else None


def read(chat: Chat, campaign: Campaign, view: View, command: Sequence[str]) -> None:
    """Its options are its own alone: there is no `--as`, `-c` or `-o` to be had."""
    name, arguments = ALIASES.get(command[0], command[0]), command[1:]
    reading, words, options = _READINGS[name], [], {}
    remaining = iter(arguments)
    for argument in remaining:
        flag, _, value = argument.partition("=")
        if flag in reading.options:
            options[flag] = value or next(remaining, "")
        elif argument in reading.flags:
            options[argument] = ""
        else:
            words.append(argument)
    if reading.words is (not words) or any(word.startswith("--") for word in words):
        raise Refusal("discord.wrong-usage", usage=Message(f"discord.usage.{name}"))
    reading.show(chat, Asked(campaign, view, words, options))


def _status(chat: Chat, asked: Asked) -> None:
    view = asked.view
    character = character_in(view, view.now, asked.text, None) if asked.words else None
    show_status(chat, view, view.now, character)


def _audit(chat: Chat, asked: Asked) -> None:
    show_audit(chat, asked.view, audit_of(asked.view, asked.words[0], asked.words[1:]))


def _about(chat: Chat, asked: Asked) -> None:
    view, limit = asked.view, [None] if "--all" in asked.options else []
    if not asked.words:
        show_pages(chat, view, *limit)
    elif PARTY_WORDS.exact(asked.text):
        show_status(chat, view, view.now, view.now.party)
    else:
        id = atlas_of(view).look_up(asked.text).id
        show_about(chat, view, about(asked.campaign, view, id), *limit)
        if portrait := view.album.portrait(id):
            chat.picture = attached(view, portrait)


def _stats(chat: Chat, asked: Asked) -> None:
    """The verdict, without the charts, which a chat's font would undo."""
    view = asked.view
    found = statistics(view, view.character(asked.text).id if asked.words else None)
    chat.line(Message("stats.question", answer=answer(found)) if found.dice else answer(found))
    chat.lines(show_luck(luck, origin) for origin, luck in found.luck.items())


def _entries(chat: Chat, asked: Asked) -> None:
    wanted = Selection(asked.session, asked.options.get("--who"), text=asked.text or None)
    view = asked.view
    if wanted == Selection():
        entries = view.entries(first=max(1, view.now.entry - _LATEST + 1))
    else:
        view, entries = select(asked.campaign, _word_for(asked), wanted)
    found = list(entries)
    if found[:-_LATEST]:
        chat.line(Span(Message("discord.latest-only", count=_LATEST), "notice"))
    show_entries(chat, view, found[-_LATEST:], "no-match")


def _word_for(asked: Asked) -> str:
    """The asker's audience, as `--as` would name it. A PC's name must never read as `gm`."""
    own = asked.campaign.view().now.find(asked.view.speaker)
    if own is None:
        return asked.view.audience.name
    return PLAYERS if AUDIENCES.exact(own.name) else own.name


def _recap(chat: Chat, asked: Asked) -> None:
    """The GM gets the players' edition, as from the command line."""
    view = asked.campaign.view(PLAYERS) if asked.view.audience.is_gm else asked.view
    recap = session_recap(view, view.session(asked.session))
    chat.markdown("\n\n".join(render_parts(view, recap, "discord", asked.campaign.folder)))


def _odds(chat: Chat, asked: Asked) -> None:
    with chat.columns() as pen:
        show_odds(pen, asked.view, odds(asked.view, from_shell(asked.words)))


def _prepared(chat: Chat, asked: Asked) -> None:
    view = asked.view
    if not view.audience.is_gm:
        raise Refusal("web.not-allowed")
    lines = list(show_waiting(view, list(waiting(view))))
    chat.lines(lines or [Message("reading.nothing-prepared")])


def _receipt(chat: Chat, asked: Asked) -> None:
    chat.markdown(f"`{receipt_at(asked.campaign, asked.view.now.entry)}`")


def _help(chat: Chat, asked: Asked) -> None:
    grammar, lang = grammar_of(asked.view.system), chat.lang
    is_gm, word = asked.view.audience.is_gm, "".join(asked.words[:1])
    if verb := grammar.exact(Token(word)):
        chat.lines([verb.help(lang), *verb.examples(lang)])
        return
    if name := COMMANDS.exact(word):
        chat.line(Message(f"discord.usage.{name}"))
        return
    chat.line(Message("discord.help.gm" if is_gm else "discord.help.player"))
    chat.line()
    chat.line(Message("discord.help.verbs"))
    own = [one for one in grammar.verbs.values() if is_gm or one.may is not gm_only]
    for group in get_args(Group):
        if verbs := [grammar.lexicon.spell(one.name, lang) for one in own if one.group == group]:
            chat.line(Span(Message(f"cli.group.{group}"), "bold"), "·", ", ".join(verbs))
    chat.line()
    chat.line(Message("discord.help.read"))
    chat.lines(Message(f"discord.usage.{name}") for name in _READINGS if is_gm or name != PREP)


_READINGS = {
    "status": Reading(_status),
    "audit": Reading(_audit, words=True),
    "about": Reading(_about, flags=("--all",)),
    "quests": Reading(lambda chat, asked: show_quests(chat, asked.view), words=False),
    "log": Reading(_entries, ("--session", "--who"), words=False),
    "search": Reading(_entries, ("--session", "--who"), words=True),
    "recap": Reading(_recap, ("--session",), words=False),
    "odds": Reading(_odds),
    "stats": Reading(_stats),
    "rules": Reading(lambda chat, asked: show_rules(chat, asked.view), words=False),
    PREP: Reading(_prepared, words=False),
    "receipt": Reading(_receipt, words=False),
    "help": Reading(_help),
}
COMMANDS = lexicon_of(name for name in _READINGS if name != PREP)  # which is a verb
