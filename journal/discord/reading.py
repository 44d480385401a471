"""The reading commands that `/j` takes, answered from the asker's own view."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from journal.campaign import Campaign
from journal.discord.drafts import Chat
from journal.errors import Refusal
from journal.events import PLAYERS
from journal.evidence.receipt import receipt_at
from journal.language.line import Token, from_shell
from journal.language.numbers import integer
from journal.messages import Message
from journal.questions import ALIASES, lexicon_of
from journal.table.grammars import grammar_of
from journal.table.names import PARTY_WORDS
from journal.table.secrecy.audience import AUDIENCES
from journal.table.secrecy.permits import gm_only
from journal.view import View
from projections.index import Selection, select
from projections.odds import odds
from projections.recap import session_recap
from projections.recap.formats import render_parts
from projections.stats import statistics
from projections.stats.wording import answer, show_luck
from projections.terminal.audit import audit_of, show_audit
from projections.terminal.log import show_entries
from projections.terminal.odds import show_odds
from projections.terminal.pen import Span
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
        found = about(asked.campaign, view, atlas_of(view).look_up(asked.text).id)
        show_about(chat, view, found, *limit)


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
    show_odds(chat, asked.view, odds(asked.view, from_shell(asked.words)))


def _receipt(chat: Chat, asked: Asked) -> None:
    chat.markdown(f"`{receipt_at(asked.campaign, asked.view.now.entry)}`")


def _help(chat: Chat, asked: Asked) -> None:
    grammar, lang = grammar_of(asked.view.system), chat.lang
    if verb := asked.words and grammar.exact(Token(asked.words[0])):
        chat.lines([verb.help(lang), *verb.examples(lang)])
        return
    own = (
        one for one in grammar.verbs.values() if asked.view.audience.is_gm or one.may is not gm_only
    )
    chat.line(
        Message("discord.help.play", verbs=[grammar.lexicon.spell(one.name, lang) for one in own])
    )
    chat.line()
    chat.line(Message("discord.help.read"))
    chat.lines(Message(f"discord.usage.{name}") for name in _READINGS)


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
    "receipt": Reading(_receipt, words=False),
    "help": Reading(_help),
}
COMMANDS = lexicon_of(_READINGS)
