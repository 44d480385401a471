"""What has just happened, entry by entry, with what the reader may do about each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from journal.events import (
    GM,
    Event,
    each,
    first,
    has_roll,
    is_correction,
    keys_of,
    text_of,
    with_text,
)
from journal.events.record import DisputeRaised, LineTyped
from journal.events.world import PageCreated
from journal.messages import Joined, Message, Text
from journal.table.command import Command
from journal.table.corrections.story import own_events
from journal.table.history import Entry
from journal.table.interpreter import interpreter_of
from journal.view import View
from projections.badges import badges, secrecy, secret_badge, told_events
from projections.changes import changes, show_changes
from projections.mishaps import attempt, placeholder, rehearsed
from projections.narration import in_brief, narrate
from projections.site import board
from projections.table.buttons import Button, Maker
from projections.table.pictures import Tile, offered
from projections.world.about import gist
from projections.writing.prose import as_plain

_STYLES = {
    "scene.began": "scene",
    "session.started": "scene",
    "quote.said": "quote",
    "note.written": "note",
    "turn.began": "beat",
}
_PROSE = ("note.written", "quote.said", "session.summarised")
_WHISPERS_REACH = 400  # entries


class Told(NamedTuple):
    number: int
    time: str = ""
    style: str = ""
    badges: Sequence[Text] = ()
    is_secret: bool = False
    voided: bool = False
    throws: Sequence[board.Throw] = ()
    text: Text = ""
    changed: Text = ""
    warnings: Sequence[str] = ()
    buttons: Sequence[Button] = ()
    draft: str = ""  # the beginning of a `fix`, for the GM to edit
    tile: Tile | None = None


class Dispute(NamedTuple):
    target: int
    who: Text
    text: str
    about: Text


def feed(maker: Maker, reach: int, warnings: Mapping[int, Sequence[str]]) -> list[Told]:
    """The newest first. It counts back from the last entry seen, which no secret one moves."""
    view = maker.view
    entries = list(view.entries(first=max(1, view.now.entry - reach + 1)))
    found = [told(maker, entry) for entry in reversed(entries)]
    shown = (one for one in found if one.text or one.throws or one.changed)
    pictures = filter(None, (view.album.at(entry.number) for entry in entries))
    tiles = {one.picture.entry: one for one in offered(maker, pictures)}
    return [
        one._replace(warnings=warnings.get(one.number, ()), tile=tiles.get(one.number))
        for one in shown
    ]


def told(maker: Maker, entry: Entry) -> Told:
    return attempt(
        entry.number,
        lambda: rehearsed(_told(maker, entry), maker.view.lang),
        lambda: Told(entry.number, text=placeholder()),
    )


def _told(maker: Maker, entry: Entry) -> Told:
    view, events = maker.view, told_events(entry)
    changed = changes(view, entry.before, entry.after, entry.standing)
    is_secret = secret_badge(view, entry) is not None
    found = Told(
        entry.number,
        entry.time[11:16],
        next((_STYLES[one["type"]] for one in events if _is_styled(one)), ""),
        badges(view, entry),
        is_secret,
        entry.voided,
        board.throws(view, events),
        Joined(_in_words(view, one) for one in events if not has_roll(one)),
        Joined(show_changes(view, changed)),
    )
    if not view.audience.is_gm:
        return found
    return found._replace(buttons=remedies(maker, entry, is_secret), draft=_draft(maker, entry))


def _is_styled(event: Event) -> bool:
    """A session or a turn that a line opened in passing is not what the line is about."""
    return event["type"] in _STYLES and not {"implied", "lasting"} & event.keys()


def _in_words(view: View, event: Event) -> Text | None:
    if event["type"] in _PROSE:
        event = cast(Event, {**event, "text": as_plain(view, text_of(event))})
    if "page" in event and "description" in event:
        event = cast(Event, {**event, "description": gist(str(keys_of(event)["description"]))})
    elif "page" in event and "text" in event:
        event = with_text(event, gist(text_of(event)))
    return narrate(view, event)


def remedies(maker: Maker, entry: Entry, is_secret: bool) -> list[Button]:
    def button(label: str, verb: str, target: int = entry.number) -> Button:
        return Button(Message(f"pages.{label}"), maker.line(Command(verb, entry=target)))

    if entry.voided:
        found = [button("restore", "undo", entry.voided_by)] if entry.voided_by else []
    else:
        found = [button("undo", "undo")]
    if not is_secret:
        return [*found, button("hide", "hide")]
    if (page := first(PageCreated, entry.standing)) and maker.state.find_page(page["page"]):
        return [*found, reveal(maker, Command("reveal", pages=(page["page"],)))]
    created = (keys_of(one) for one in entry.events if one["type"] == "character.created")
    hidden = [str(one["who"]) for one in created if one["who"] in maker.state.concealed]
    if hidden:
        return [*found, reveal(maker, Command("reveal", (hidden[0],)))] if not hidden[1:] else found
    return [*found, reveal(maker, Command("reveal", entry=entry.number))]


def reveal(maker: Maker, command: Command) -> Button:
    named = [*map(maker.view.name, command.who), *map(maker.view.page_name, command.pages)]
    what = named[0] if named else f"#{command.entry}"
    sure = Message("pages.reveal.sure", what=what)
    return Button(Message("pages.reveal"), maker.line(command), sure=sure)


def _draft(maker: Maker, entry: Entry) -> str:
    typed = first(LineTyped, entry.standing)
    if typed is None or entry.voided or is_correction(entry.events):
        return ""
    line = interpreter_of(maker.view.system, maker.view.lang).understood(
        typed, entry.before, to_edit=True
    )
    return f"{maker.line(Command('fix', entry=entry.number))} {line}"


def whispers(view: View) -> list[Told]:
    """What this player alone was told, the newest first."""
    me, start = view.audience.name, max(1, view.now.entry - _WHISPERS_REACH)
    said = view.events_of(*_PROSE, first=start)
    numbers = {one["entry"] for one in said if me in one.get("to", ()) and "author" not in one}
    numbers |= {number for number, told in view.now.revealed.items() if me in told}
    found = []
    for number, events in _standing(view, sorted(numbers)):
        if secrecy(view, events) and (text := Joined(_in_words(view, one) for one in events)):
            found.append(Told(number, events[0]["time"][11:16], text=text))
    return found[::-1]


def disputes(view: View) -> list[Dispute]:
    """Those that no standing ruling, fix or undo of their entry has answered since."""
    said = list(view.events_of("dispute.raised", "ruling.given", "entry.fixed", "entry.voided"))
    waiting: dict[int, list[int]] = {}
    standing = dict(_standing(view, [one["entry"] for one in each(DisputeRaised, said)]))
    answers = sorted({one["entry"] for one in said} - standing.keys())
    undone = {number for number, events in _standing(view, answers) if not own_events(events)}
    for event in said:
        target, number = int(str(keys_of(event)["target"])), event["entry"]
        if event["type"] == "dispute.raised":
            waiting.setdefault(target, []).append(number)
        elif number not in undone:
            waiting.pop(target, None)
    numbers = sorted({number for some in waiting.values() for number in some})
    raised = (one for number in numbers for one in each(DisputeRaised, standing[number]))
    return [
        Dispute(
            one["target"],
            view.name(one.get("author")),
            text_of(one),
            in_brief(
                view, (it for it in view.history.events(one["target"]) if it["audience"] != GM)
            ),
        )
        for one in raised
    ]


def _standing(view: View, numbers: Sequence[int]) -> Iterator[tuple[int, list[Event]]]:
    """Of some entries, in order, without folding any."""
    story = view.history.story(numbers[0], view.head) if numbers else None
    for number in numbers:
        recorded = view.history.events(number)
        yield number, story.standing(recorded) if story and recorded else []
