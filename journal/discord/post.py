"""The players' recap, sent through a webhook and kept true to the campaign."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from journal.campaign import Campaign
from journal.discord.drafts import Draft, attached, marked, shortened
from journal.discord.records import Cursor, Records, Sent
from journal.discord.staleness import first_changed
from journal.discord.webhook import InDoubt, Webhook
from journal.errors import Refusal
from journal.events import PLAYERS
from journal.evidence.receipt import receipt_at
from journal.messages import Message, say
from journal.table.state import Session
from journal.view import View
from projections.recap import session_recap
from projections.recap.discord import messages
from projections.recap.formats import render_parts
from projections.recap.model import Fight, Illustration

_CHANGES = ("sent", "edited", "deleted")
_MARKUP = re.compile(r"^[-#> ]+|(?<!\\)[*`\\]", re.MULTILINE)  # what the GM will not see there
_OPENING, _LONGEST_CAPTION = 50, 400


@dataclass
class Posted:
    """What became of one session's messages."""

    session: int
    counts: Counter[str] = field(default_factory=Counter)
    warnings: list[Message] = field(default_factory=list)

    def lines(self) -> list[Message]:
        counts = ((key, self.counts[key]) for key in _CHANGES)
        done = [Message(f"discord.post.{key}", count=count) for key, count in counts if count]
        key = "discord.post.done" if done else "discord.post.unchanged"
        return [Message(key, session=self.session, done=done), *self.warnings]

    def as_json(self, lang: str) -> dict[str, object]:
        counts = {key: self.counts[key] for key in (*_CHANGES, "kept")}
        warnings = [{"code": one.code, "message": one.say(lang)} for one in self.warnings]
        return {"session": self.session, **counts, "warnings": warnings}


def recap_drafts(campaign: Campaign, view: View, session: Session) -> list[Draft]:
    """The story, its pictures, then the receipt: as of an entry that no secret one moves."""
    recap = session_recap(view, session)
    parts = render_parts(view, recap, "discord", campaign.folder)
    pictures = _pictures(view, (block for scene in recap.scenes for block in scene.blocks))
    # The receipt has a message to itself, since it changes while the story does not.
    receipt = (
        f"-# {say(view.lang, 'discord.post.receipt')} `{receipt_at(campaign, view.now.entry)}`"
    )
    return [*map(Draft, parts), *pictures, Draft(receipt)]


def _pictures(view: View, blocks: Iterable[object]) -> Iterator[Draft]:
    for block in blocks:
        if isinstance(block, Fight):
            yield from _pictures(view, block.blocks)
        elif isinstance(block, Illustration) and (picture := view.album.named(block.picture.file)):
            caption = marked(shortened(block.sentences[0].text, _LONGEST_CAPTION), view.lang)
            yield Draft("".join(messages(caption)), attached(view, picture))


def post(campaign: Campaign, number: int | None, webhook: Webhook, resend: bool) -> list[Posted]:
    """That session first; then any other that was posted, and that a correction has reached."""
    records = Records(campaign.folder, campaign.about.id)
    with records.alone("post", Refusal("discord.already-posting")):
        view, prefix = campaign.view(PLAYERS), f"webhook {webhook.name} "
        stale = [
            int(feed.removeprefix(prefix))
            for feed, cursor in records.cursors().items()
            if feed.startswith(prefix) and _is_stale(campaign, view, cursor, records.sent(feed))
        ]
        asked = _asked(view, number, stale)
        head, done = campaign.stream.head(view.head), list[Posted]()
        for one in dict.fromkeys([*asked, *stale]):
            session, feed = view.now.sessions.get(one), f"{prefix}{one}"
            drafts = recap_drafts(campaign, view, session) if session else []
            records.begin(feed, head)
            posting = _Posting(records, feed, webhook, Posted(one), head.entry)
            done.append(posting.bring_to(drafts, resend and one in asked))
            records.advance(feed, head)
        return done


def _asked(view: View, number: int | None, stale: list[int]) -> list[int]:
    """Players may have lost sight of a session that was posted, and it must then come down."""
    if number in stale:
        return [number]
    if number is None and stale and not view.now.sessions:
        return []
    return [view.session(number).number]


def _is_stale(campaign: Campaign, view: View, cursor: Cursor, sent: list[Sent]) -> bool:
    """A post that was cut short has worded some of its messages later than its cursor."""
    drawn = max((one.drawn for one in sent), default=0)
    return drawn > cursor.seen or (
        bool(sent) and first_changed(campaign, view, cursor) <= cursor.seen
    )


class _Posting:
    """Messages cannot be reordered, so the texts move along those that are in the channel."""

    def __init__(
        self, records: Records, feed: str, webhook: Webhook, posted: Posted, head: int
    ) -> None:
        self._records, self._feed, self._webhook, self._posted = records, feed, webhook, posted
        self._head = head

    def bring_to(self, drafts: list[Draft], resend: bool) -> Posted:
        sent = self._records.sent(self._feed)
        waiting, counts = list(drafts), self._posted.counts
        for one in (one for one in sent if one.id is None):
            self._settle(one, waiting, resend)
        for one in sent:
            if one.id is not None:
                counts[self._mend(one, one.id, waiting, resend)] += 1
        for part, draft in enumerate(waiting, sent[-1].part + 1 if sent else 0):
            self._send(part, draft)
            counts["sent"] += 1
        return self._posted

    def _settle(self, doubtful: Sent, waiting: list[Draft], resend: bool) -> None:
        """It is taken to have arrived, unless the GM says not. Either way it cannot be edited."""
        same = next((one for one in waiting if one.digest == doubtful.digest), None)
        if same and not resend:
            waiting.remove(same)
        else:
            self._records.forget(self._feed, doubtful)
        if not resend:
            key = "discord.post.unconfirmed" if same else "discord.post.out-of-reach"
            words = {"opening": doubtful.opening, "session": self._posted.session}
            self._posted.warnings.append(Message(key, **words))

    def _mend(self, sent: Sent, id: str, waiting: list[Draft], resend: bool) -> str:
        if not waiting:
            self._webhook.delete(id)
            self._records.forget(self._feed, sent)
            return "deleted"
        is_same = waiting[0].digest == sent.digest
        if resend or not is_same:
            sent = sent._replace(digest="", drawn=self._head)  # unknown, until it is answered
            self._records.keep(self._feed, sent)
            if not self._webhook.edit(id, waiting[0]):
                self._records.forget(self._feed, sent)
                return "gone"
            self._records.keep(self._feed, sent._replace(digest=waiting[0].digest))
        del waiting[0]
        return "kept" if is_same else "edited"

    def _send(self, part: int, draft: Draft) -> None:
        opening = shortened(" ".join(_MARKUP.sub("", draft.text).split()), _OPENING) or "🖼"
        sent = Sent(self._posted.session, part, None, draft.digest, opening, self._head)
        self._records.keep(self._feed, sent)
        try:
            id = self._webhook.send(draft)
        except InDoubt:
            raise Refusal("discord.in-doubt", opening=opening, session=sent.slot) from None
        except Refusal:
            self._records.forget(self._feed, sent)
            raise
        self._records.keep(self._feed, sent._replace(id=id))
