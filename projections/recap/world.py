"""What a session says of places, factions, quests and promises, and which quests stay open."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from journal.events import Event, is_a, keys_of, page_of, place_of, text_of, who_of
from journal.events import world as kinds
from journal.events.story import SceneBegan
from journal.language.name_words import without_article, words_of
from journal.messages import Joined, Message, Text
from journal.table.history import Entry
from journal.table.state import State
from journal.view import View, question
from projections.annals import annals_of
from projections.recap.beats import Beat, Remark
from projections.recap.model import Sentence
from projections.recap.voice import Voice
from projections.recap.wording import explained
from projections.world import atlas_of
from projections.writing.labels import verb_form
from projections.writing.nouns import named

STEPS = ("quest.advanced", "quest.closed", "quest.reopened")
_FIRST_WORDS = ("page.created", "page.revealed")
_TO_WHOM = re.compile(r"(?:[àÀ]|aux?|to) ")
_WORDS_OF_A_TEXT = 45  # an imported page may run to thousands


def news_of_pages(voice: Voice, entry: Entry) -> Iterator[Remark]:
    events = [one for one in entry.standing if page_of(one)]
    for event in events:
        page = voice.view.now.find_page(page_of(event))
        is_in_passing = is_a(event, kinds.PageRevealed) and len(events) > 1
        if page is None or (is_in_passing and "description" not in event):
            continue
        words = str(keys_of(event).get("description") or text_of(event))
        text = voice.opening_of(words, _WORDS_OF_A_TEXT)
        bearings = voice.bearings(entry, event) | {"label": ""}
        about = voice.about(page.id)
        if page.kind in kinds.QUESTS:
            if key := _of_a_quest(voice, event, page.name, page.kind):
                key, values = _worded(voice, key, page.name, text)
                yield Remark(**bearings, key=key, values=values, about=about, topic="quest")
        elif said := _of_a_setting(voice, entry, event, text):
            key, topic = said
            values = {"description": text, "page": voice.page(page.id).names[0]}
            if was := keys_of(event).get("was"):
                values["was"] = named(str(was), voice.view.lang).text
            subject = None if key in ("joins", "stays", "quits") else voice.page(page.id)
            yield Remark(
                **bearings, key=key, values=values, subject=subject, about=about, topic=topic
            )


def _of_a_quest(voice: Voice, event: Event, title: str, kind: str) -> str | None:
    if is_a(event, kinds.QuestClosed):
        return f"{kind}.{event['state']}"
    if event["type"] in STEPS:
        return f"{kind}.{'advanced' if is_a(event, kinds.QuestAdvanced) else 'reopened'}"
    if is_a(event, kinds.PageRevealed) and "state" in event:
        return f"{kind}.{event['state']}"
    if event["type"] not in _FIRST_WORDS or "was" in event:
        return None
    is_a_verb = verb_form(_uncapitalised(title), voice.view.lang) == "infinitive"
    return "promise.to" if kind == kinds.PROMISE and is_a_verb else f"{kind}.opened"


def _worded(voice: Voice, key: str, title: str, text: str) -> tuple[str, dict[str, object]]:
    """A promise may be named after whom it is made to, or after the words of its own text."""
    if key in ("promise.to", "promise.opened") and _restates(text, title):
        return "other", {"text": text}
    if _TO_WHOM.match(title) and voice.knows(f"{key}.to-whom"):
        key = f"{key}.to-whom"
    return key, {"title": title, "deed": _uncapitalised(title), "why": text}


def _restates(text: str, title: str) -> bool:
    """« Kor promet de ramener Mila » says all that « Ramener Mila » does, and who."""
    return f" {_uncapitalised(title)}" in text and bool(words_of(title)[1:])


def _of_a_setting(voice: Voice, entry: Entry, event: Event, text: str) -> tuple[str, str] | None:
    """The key of its sentence, and its topic."""
    page = voice.view.now.find_page(page_of(event))
    is_place = page is not None and page.kind == kinds.PLACE
    if is_a(event, kinds.PageVisited):
        return "reaches", "place"
    if is_a(event, kinds.PageRevealed) and "was" in event:
        return "unmasked", "discovery"
    if is_a(event, kinds.PageJoined) and who_of(event):
        is_filing = any(one["type"] == "character.created" for one in entry.standing) and is_place
        return None if is_filing else ("stays" if is_place else "joins", "meeting")
    if is_a(event, kinds.PageLeft) and who_of(event):
        return "quits", "meeting"
    if not text:
        is_named_alone = is_a(event, kinds.PageCreated) and _is_alone(entry, event)
        return ("reaches", "place") if is_place and is_named_alone else None
    if event["type"] in _FIRST_WORDS and not entry.before.find_page(page_of(event)):
        return ("here-is", "place") if is_place else ("heard-of", "meeting")
    return ("learnt", "discovery") if event["type"] in ("page.described", "page.revealed") else None


def _is_alone(entry: Entry, event: Event) -> bool:
    """With `in=` or `aka=`, or between two sessions, a place is filed rather than reached."""
    return entry.session is not None and not any(page_of(n) for n in entry.standing if n != event)


def _uncapitalised(title: str) -> str:
    return title[0].lower() + title[1:]


class Itinerary:
    """The places that a session goes to or brings in, and the quests that it moves."""

    def __init__(self, voice: Voice) -> None:
        self.places: dict[str, tuple[Beat, Text]] = {}
        self.quests: dict[str, tuple[Beat, Text]] = {}
        self._voice = voice

    def read(self, entry: Entry) -> None:
        voice = self._voice
        for event in entry.standing:
            is_a_move = event["type"] in (*_FIRST_WORDS, *STEPS, "page.visited")
            ids = _places_in(voice.view, event["text"]) if is_a(event, SceneBegan) else []
            for id in [page_of(event)] if is_a_move else ids:
                page = voice.view.now.find_page(id)
                secret = voice.is_secret(event)
                beat = Beat(entry=entry.number, secret=secret, about=voice.about(id))
                if page and page.kind == kinds.PLACE and entry.session is not None:
                    self.places.setdefault(page.id, (beat, voice.page(page.id).names[0]))
                elif page and page.kind in kinds.QUESTS and (then := entry.after.find_page(id)):
                    own = f"promise.state.{then.state}"
                    is_own = page.kind == kinds.PROMISE and voice.knows(own)
                    state = Message(f"recap.{own}" if is_own else f"world.state.{then.state}")
                    text = voice.message("recap.aside", sentence=page.name, why=state)
                    self.quests[page.id] = beat, text


@question
def _places_in(view: View, title: str) -> list[str]:
    """Those whose whole name, less its article, is in a scene's title."""
    places = (one for one in view.now.known_pages() if one.kind == kinds.PLACE and not one.prepared)
    spaced = f" {' '.join(words_of(title))} "
    return [
        one.id for one in places if any(f" {_bare(n)} " in spaced for n in (one.name, *one.aka))
    ]


def _bare(name: str) -> str:
    return " ".join(without_article(name))


def open_quests(voice: Voice, state: State, until: int) -> Iterator[Sentence]:
    """As they stood after that entry, each with the latest word of it."""
    for page in state.known_pages():
        is_open = page.state == kinds.OPEN and not page.prepared
        if is_open and (latest := _latest_word(voice.view, page.id, until)):
            entry, words, secret = latest
            title = voice.say(voice.view.page_name(page.id))
            text = _thread(voice, title, page.kind, voice.opening_of(words, 1))
            beat = Beat(entry=entry, secret=secret, about=voice.about(page.id))
            yield voice.sentence(beat, text, "quest")


def _thread(voice: Voice, name: str, kind: str, why: str) -> Text:
    title: Text = name
    if kind == kinds.PROMISE and _restates(why, name):
        return why
    if kind == kinds.PROMISE:
        key = "thread.to-whom" if _TO_WHOM.match(name) else "thread"
        title = voice.message(f"recap.promise.{key}", title=name, deed=_uncapitalised(name))
    return Joined([title, why], " — ") if why[:1].isupper() else explained(voice, title, why)


@question
def _latest_word(view: View, id: str, until: int) -> tuple[int, str, bool] | None:
    """Its entry, its text, and whether players lack it."""
    events = [one for one in _words_on_quests(view).get(id, ()) if place_of(one) <= until]
    worded = [one for one in events if "text" in one or "description" in one]
    if not events:
        return None
    last = (worded or events)[-1]
    words = str(keys_of(last).get("description") or text_of(last))
    return place_of(last), words, Voice(view).is_secret(last)


@lru_cache(maxsize=2)
def _words_on_quests(view: View) -> dict[str, list[Event]]:
    """The standing events, read once for all the sessions."""
    types = (*_FIRST_WORDS, *STEPS)
    quests = {id for one in atlas_of(view).quests() for id in atlas_of(view).ids_of(one.id)}
    places = sorted({place_of(one) for one in view.events_of(*types) if page_of(one) in quests})
    found = defaultdict(list)
    for event in (one for entry in annals_of(view).pick(places) for one in entry.standing):
        if event["type"] in types:
            found[page_of(event) or ""].append(event)
    return found
