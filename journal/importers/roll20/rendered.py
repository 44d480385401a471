"""The messages of a Roll20 archive as the page shows them."""

import re
from itertools import pairwise

from selectolax.lexbor import LexborNode

from journal.importers import markup
from journal.importers.records import Fingerprints, Reading, Record, Unreadable, nth_message
from journal.importers.roll20.common import left_unread, speaker, time_of
from journal.importers.roll20.relayed import unwrapped
from journal.importers.roll20.rendered_dice import block_roll, inline_roll
from journal.importers.values import clean

_PRIVATE = {"private", "whisper", "gmrollresult", "secret", "api", "hidden", "hidden-message"}
_NOT_PLAY = {"system", "error", "news"}
_NARRATION = {"emote", "desc"}
_WHISPER = re.compile(r"\((To|From|À|A|De) (.*)\)")
_TITLE = "caption, .sheet-label, .sheet-title, .sheet-header"
_NOT_SHOWN = re.compile(r"<(script|template)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL | re.I)
_MESSAGE = re.compile(r"""<div\b[^<>]*\bclass=(?:["'](?:[^"'<>]*\s)?)?message[\s"'>]""", re.I)


def read(html: str) -> Reading:
    reading = Reading("roll20")
    messages = _messages(html)
    is_closed = "</body>" in html or "</html>" in html
    if ends_in_message := not is_closed and _ends_in_message(html):
        messages = messages[:-1]
    fingerprints = Fingerprints("roll20")
    versions: dict[str, list[Record]] = {}
    by = ""
    for position, source in enumerate(messages, 1):
        try:
            page = markup.parse(source)
        except Unreadable as error:
            reading.skipped.append(error.at(nth_message(position)))
            continue
        message = page.css_first("div.message") or page
        kinds = set(markup.classes(message))
        if kinds & _NOT_PLAY:
            reading.skip(nth_message(position), "import.notice")
            continue
        # Only the first message of a run names its speaker.
        named = markup.take(message, ".by").removesuffix(":").strip()
        by = named or by
        record = _record(message, kinds, "" if kinds & _NARRATION and not named else by)
        if not record.id:
            record = record._replace(
                id=fingerprints.next(record.speaker, record.text, record.rolls)
            )
        # Pages pasted together repeat a message; an edited archive may give two the same id.
        earlier = versions.setdefault(record.id, [])
        if record in earlier:
            reading.skip(nth_message(position), "import.repeated")
            continue
        suffix = f".{len(earlier) + 1}" if earlier else ""
        earlier.append(record)
        reading.add(nth_message(position), record._replace(id=record.id + suffix))
    if ends_in_message or (not is_closed and "<body" in html):
        reading.skip(nth_message(len(messages) + 1), "import.cut-short")
    return reading


def _messages(html: str) -> list[str]:
    """Each is parsed alone, so that a tag left open in one cannot swallow the next."""
    shown = _NOT_SHOWN.sub("", html)
    starts = [found.start() for found in _MESSAGE.finditer(shown)]
    return [shown[start:end] for start, end in pairwise([*starts, len(shown)])]


def _record(message: LexborNode, kinds: set[str], by: str) -> Record:
    identifier = clean(markup.attribute(message, "data-messageid"))
    markup.remove(message, ".tstamp, .avatar, .flyout")
    inline = [unwrapped(inline_roll(one)) for one in markup.inside(message, ".inlinerollresult")]
    rolls = [roll for roll in inline if roll.dice]
    if block := block_roll(message):
        rolls.append(block[0])
        label = block[1]
    else:
        label = markup.take(message, _TITLE) if rolls else ""
    text = markup.text_of(message)
    if whisper := _WHISPER.fullmatch(by):
        # "(To Maël)" names who heard it, not who spoke.
        by, text = (whisper[2], text) if whisper[1] in ("From", "De") else ("", f"{by} {text}")
    return Record(
        id=identifier and f"roll20:{identifier}",
        time=time_of(identifier),
        speaker=speaker(by),
        private=bool(kinds & _PRIVATE or whisper),
        text=text.strip(),
        label=label,
        rolls=tuple(rolls),
        unread=left_unread(inline),
    )


def _ends_in_message(html: str) -> bool:
    """Half a message must not be stored: its id would keep the whole one out later."""
    last = html[html.rfind("<div", 0, html.rfind("data-messageid")) :]
    return "data-messageid" in html and last.count("<div") > last.count("</div>")
