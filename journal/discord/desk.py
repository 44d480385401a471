"""What a member is answered. It knows nothing of discord.py, and each answer is for them alone."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from journal.discord import offers, reading
from journal.discord.drafts import Chat, Draft
from journal.discord.offers import Press
from journal.discord.records import Records
from journal.discord.seating import Member, Seating
from journal.errors import Refusal
from journal.events import GM, PLAYERS
from journal.hosting.pictures import add_picture, picture_of
from journal.hosting.table import Answer, HostedTable, view_of, warnings_of
from journal.language.line import clean
from journal.messages import Message, Text, known, render, say
from journal.pictures import require_small
from journal.questions import command_asked
from journal.table.command import Command
from journal.text import fold
from journal.view import View
from projections.next_words import complete
from projections.table.buttons import Maker
from projections.world import atlas_of

MOST_CHOICES, LONGEST_CHOICE = 25, 100
_MOST_MESSAGES = 8
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


class Reply(NamedTuple):
    drafts: list[Draft]
    readings: Sequence[str] = ()  # the lines to choose from, if there is a doubt


class Upload(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]
    of: str  # a character or a page, or nothing for a handout
    caption: str
    is_secret: bool


class Desk:
    """A `key` is the id of an interaction, so that one delivered twice is recorded once."""

    def __init__(self, folder: Path, lang: str | None) -> None:
        self.table = HostedTable(folder, lang)
        self.lang = self.table.about.lang
        self.records = Records(folder, self.table.about.id)
        self.seating = Seating(self.table, self.records)

    def answer(self, member: Member, line: str, key: int) -> Reply:
        seat = self.seating.seat_of(member)
        with self.table.view(seat) as view:
            line = self._as_meant(view, member, line)
            command = reading.command_in(view, line)
        try:
            return self._read(seat, command) if command else self._play(seat, line, key)
        except Refusal as refusal:
            if asked := command_asked(refusal):
                return self._read(seat, asked)
            raise

    def press(self, member: Member, press: Press, key: int, text: str = "") -> Reply:
        """`text` is the reason of a dispute."""
        seat = self.seat_for(member, press)
        with self.table.view(seat) as view:  # held, so that nothing comes between
            if press.action == offers.DISPUTE:
                dispute = Command("dispute", entry=press.entry, text=" ".join(clean(text).split()))
                return self._play(seat, Maker(view).line(dispute), key)
            return self._play(seat, offers.line_of(view, press), key)

    def add_picture(self, member: Member, upload: Upload, key: int) -> Reply:
        self._require_gm(member)
        self.table.lines.take(GM)
        name = clean(upload.name)
        require_small(upload.size, name)
        with self.table.view(GM) as view:
            of = clean(upload.of).strip().strip('"')
            subject = view.now.bearer(atlas_of(view).look_up(of).id) if of else None
        command = picture_of(subject, upload.caption, "secret" if upload.is_secret else "none")
        return self._echo(add_picture(self.table, command, upload.read(), name, f"discord {key}"))

    def seat_for(self, member: Member, press: Press) -> str:
        seat = self.seating.seat_of(member)
        if press.campaign != self.table.about.id:
            raise Refusal("discord.not-offered")
        return seat

    def seat(self, by: Member, member: Member, character: str | None) -> Reply:
        self._require_gm(by)
        return self.said(self.seating.seat(member, character))

    def lines_from(self, member: Member, typed: str) -> list[str]:
        """Enter takes the first choice, so that one is the line just as it was typed."""
        seat = self.seating.seat_of(member)
        self.table.questions.take(seat)
        clean(typed)  # for its refusals: a choice must keep the spaces that were typed
        before, space, word = typed.rpartition(" ")
        with self.table.view(seat) as view:
            words = complete(view, before + space, word, reading.COMMANDS)
        if not typed:
            words[:0] = say(self.lang, "discord.first-choices").split()
        lines = (one.strip() for one in (typed, *(before + space + word for word in words)))
        return _choices(list(lines)) if len(typed) <= LONGEST_CHOICE else []

    def seats_from(self, member: Member, typed: str) -> list[str]:
        self._require_gm(member)
        with self.table.view(PLAYERS) as view:
            names = [one.name for one in view.now.cast() if one.kind == "pc"]
        return _holding(typed, names)

    def subjects_from(self, member: Member, typed: str) -> list[str]:
        self._require_gm(member)
        with self.table.view(GM) as view:
            names = [one.name for one in view.now.cast()]
            names += [one.name for one in view.now.known_pages()]
        return _holding(typed, names)

    def said(self, *texts: Text) -> Reply:
        chat = Chat(self.lang)
        chat.lines(texts)
        return self._reply(chat)

    def refused(self, refusal: Refusal) -> Reply:
        refusal.lang = self.lang
        if refusal.readings:
            ranked = (f"{rank} · {line}" for rank, line in enumerate(refusal.readings, 1))
            return Reply(self.said(Message("speech.ambiguous"), *ranked).drafts, refusal.readings)
        if known(own := f"discord.hint.{refusal.cause.key}"):  # the usual one is for a terminal
            return self.said(refusal.message, refusal.hint_from(own))
        return self.said(refusal.message, refusal.hint)

    def _as_meant(self, view: View, member: Member, line: str) -> str:
        """Less a second `/j`, and with a mention of a player standing for their character."""

        def named(mention: re.Match[str]) -> str:
            seat = self.seating.held_by(member._replace(id=int(mention[1])))
            if seat is None:
                return mention[0]
            return render(view.name(None if seat == GM else seat), self.lang)

        return _MENTION.sub(named, clean(line).removeprefix("/j "))

    def _play(self, seat: str, line: str, key: int) -> Reply:
        self.table.lines.take(seat)
        return self._echo(self.table.play(seat, line, f"discord {key}")[0])

    def _echo(self, answer: Answer) -> Reply:
        told = (Message("cli.warning", message=one) for one in warnings_of(answer))
        return self.said(*cast("list[str]", answer["echo"]), *told)

    def _read(self, seat: str, command: Sequence[str]) -> Reply:
        self.table.questions.take(seat)
        chat = Chat(self.lang)
        with self.table.apart() as campaign:
            reading.read(chat, campaign, view_of(campaign, seat), command)
        return self._reply(chat)

    def _reply(self, chat: Chat) -> Reply:
        drafts = chat.drafts()
        cut = self.said(Message("discord.cut")).drafts if drafts[_MOST_MESSAGES:] else []
        return Reply(drafts[:_MOST_MESSAGES] + cut)

    def _require_gm(self, member: Member) -> None:
        if self.seating.seat_of(member) != GM:
            raise Refusal("web.not-allowed")


def _holding(typed: str, names: list[str]) -> list[str]:
    return _choices([name for name in names if fold(typed) in fold(name)])


def _choices(lines: list[str]) -> list[str]:
    return [one for one in dict.fromkeys(lines) if 0 < len(one) <= LONGEST_CHOICE][:MOST_CHOICES]
