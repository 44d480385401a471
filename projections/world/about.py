"""`about` and `quests`: what every door shows of them, and their JSON."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from journal.campaign import Campaign
from journal.events.world import FACTION, OPEN, PLACE, PLAIN
from journal.messages import Joined, Message, Text, render
from journal.table.history import Entry
from journal.table.links import unlinked
from journal.view import View
from projections.annals import annals_of
from projections.narration import in_brief
from projections.world.atlas import atlas_of
from projections.world.mentions import mentions_in
from projections.world.model import Dossier, Mention, Passage, Subject

LISTED = 15  # mentions: a PC has thousands
_LONGEST = 300  # letters of a text in a list: it may be a whole note of a vault
_CALLOUT = re.compile(r"^([ \t]*>[ \t>]*)\[![^\]\n]*\](?![(\[])[+-]?[ \t]*(.*)(\n?)", re.MULTILINE)
_BLOCK_MARKS = re.compile(r"^[ \t>]*(?:#+ |```.*|[|:-][ |:-]{2,}$)?", re.MULTILINE)


class About(NamedTuple):
    dossier: Dossier
    mentions: list[Mention]
    quests: list[Subject]  # those whose name, text or steps name it


def about(campaign: Campaign, view: View, id: str) -> About:
    atlas = atlas_of(view)
    mentions = mentions_in(campaign, view).of(id)
    naming = {one.page for one in mentions} | {one for m in mentions for one in m.through}
    return About(atlas.dossier(id), mentions, [one for one in quests(view) if one.id in naming])


def quests(view: View) -> list[Subject]:
    """The open ones first."""
    return sorted(atlas_of(view).quests(), key=lambda one: one.state != OPEN)


def grouped(view: View) -> list[tuple[Text, list[Subject]]]:
    """Every character and page under its kind's title, with those that players know first."""
    atlas = atlas_of(view)
    groups = {
        "quests": quests(view),
        "characters": [one for one in atlas.characters() if one.kind != "speaker"],
        "places": atlas.pages(PLACE),
        "factions": atlas.pages(FACTION),
        "pages": atlas.pages(PLAIN),
    }
    return [
        (Message(f"world.title.{key}"), sorted(some, key=lambda one: one.secret))
        for key, some in groups.items()
        if some
    ]


def readable(text: str) -> str:
    """Markdown for a terminal: a link is its words, and a callout a quotation under its title."""
    return _CALLOUT.sub(lambda mark: mark[2] and "".join(mark.groups()), unlinked(text))


def gist(text: str) -> str:
    """On one short line."""
    words = " ".join(_BLOCK_MARKS.sub("", readable(text[: 4 * _LONGEST])).split())
    return words if len(words) <= _LONGEST else words[:_LONGEST].rsplit(" ", 1)[0] + "…"


def in_short(view: View, entry: Entry) -> str:
    return gist(render(in_brief(view, entry.standing), view.lang))


def telling_entries(view: View, found: About, most: int | None = LISTED) -> tuple[list[Entry], int]:
    """The latest that the dossier does not show itself, prose first; and how many are left out."""
    dossier = found.dossier
    shown = {one.entry for one in (*dossier.notes, *dossier.steps)}
    shown.update(one.entry for one in dossier.pictures)
    pages = filter(None, map(view.now.pages.get, dossier.ids))
    shown.update(entry for page in pages for entry in page.entries)
    others = [one for one in found.mentions if one.entry not in shown]
    kept = sorted(others, key=lambda one: one.named)[-most:] if most else others
    return list(annals_of(view).pick(sorted(one.entry for one in kept))), len(others) - len(kept)


def tags(subject: Subject) -> list[Text]:
    """Its kind, and a quest's state."""
    state = [Message(subject.state_key())] if subject.state else []
    return [Message(f"world.kind.{subject.kind}"), *state]


def secrecy(subject: Subject) -> Text | None:
    if not subject.secret:
        return None
    return Message("events.prepared" if subject.prepared else "events.secret")


def step_told(subject: Subject, step: Passage, text: str) -> Text:
    return Joined([step.state and Message(subject.state_key(step.state)), text])


def about_json(view: View, found: About) -> dict[str, object]:
    dossier, mentions = found.dossier, found.mentions
    keys = subject_json(dossier) | {
        "mentions": [one.entry for one in mentions],
        "appearances": [one.entry for one in mentions if one.appears],
        "quests": _names(found.quests),
        "pictures": [one.as_json() for one in dossier.pictures],
    }
    if view.audience.is_gm:
        keys["notes"] = [{"entry": one.entry, "text": one.text} for one in dossier.notes]
        keys["players_read"] = dossier.players_read
    return keys


def subject_json(dossier: Dossier) -> dict[str, object]:
    subject = dossier.subject
    keys: dict[str, object] = {"name": subject.name, "kind": subject.kind}
    if subject.state:
        steps = [{**one._asdict(), "state": one.state or None} for one in dossier.steps]
        keys |= {"state": subject.state, "steps": steps}
    keys |= {"description": dossier.description, "aka": list(subject.aliases)}
    keys |= {"in": _names(dossier.parents), "members": _names(dossier.members)}
    return keys | ({"hidden": True, "prepared": subject.prepared} if subject.secret else {})


def _names(subjects: Sequence[Subject]) -> list[str]:
    return [one.name for one in subjects]
