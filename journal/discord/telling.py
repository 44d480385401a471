"""An entry and the fight, as the messages of one audience."""

import re

from journal.discord.drafts import Chat, Draft, attached, marked, shortened
from journal.discord.offers import buttons
from journal.events import first
from journal.events.pictures import PictureShown
from journal.messages import Joined, Message, render, signed
from journal.table import turns
from journal.table.album import Picture
from journal.table.history import Entry
from journal.view import View
from projections.site import board
from projections.table.buttons import Maker
from projections.table.feed import told
from projections.terminal.pen import Span, Style

_STYLES: dict[str, Style] = {"scene": "bold", "quote": "notice"}
_LONGEST_STRUCK = 400  # striking does not carry over to a second message


def entry_drafts(maker: Maker, entry: Entry) -> list[Draft]:
    """No message, for an entry that tells nothing."""
    view, lang = maker.view, maker.view.lang
    found = told(maker, entry)
    throws = [(one.who, Joined([one.label, one.arithmetic])) for one in found.throws]
    if not (throws or found.text or found.changed):
        return []
    if entry.voided:
        whole = render(Joined([*map(Joined, throws), found.text]), lang)
        lines = [marked(shortened(whole, _LONGEST_STRUCK), lang, "struck")]
    else:
        rolls = (Joined([marked(who, lang, "bold"), marked(rest, lang)]) for who, rest in throws)
        words = marked(found.text, lang, _STYLES.get(found.style, "plain"))
        lines = [*(render(one, lang) for one in rolls), words]
    chat = Chat(lang)
    chat.markdown(f"`#{entry.number}` " + "\n".join(filter(None, lines)))
    changed = marked(found.changed, lang)
    if aside := render(Joined([changed, marked(Joined(found.badges), lang)]), lang):
        chat.markdown(f"-# {aside}")
    *opening, last = (one.text for one in chat.drafts())
    picture = _picture(view, entry)
    # One old correction moves every later total, and each edit takes Discord about a second.
    gist = last.replace(changed, re.sub(r"[\d−]", "", changed))
    closing = Draft(last, picture and attached(view, picture), buttons(maker, entry), gist)
    return [*map(Draft, opening), closing]


def _picture(view: View, entry: Entry) -> Picture | None:
    """A `screen` that reveals its picture has it posted already, under its own number."""
    shown = first(PictureShown, entry.standing)
    is_recalled = shown and entry.before.revealed == entry.after.revealed
    return view.album.at(shown["target"] if shown and is_recalled else entry.number)


def fight_drafts(view: View) -> list[Draft]:
    """One message, or none. A fight left unfinished waits for the next session."""
    fight = board.fight(view, view.now) if view.now.session else None
    if fight is None:
        return []
    chat, active = Chat(view.lang), turns.active(view.now, view.system)
    chat.line("⚔", Span(Message("reading.fight", round=fight.round), "bold"))
    for one in fight.order:
        character, is_active = view.now.characters[one.id], bool(active and active.id == one.id)
        card = board.card(view, view.now, character)
        meters = (f"{label} {n}{f'/{top}' if top else ''}" for label, n, top in card.meters)
        chat.line(
            "▶" if is_active else "▫",
            signed(one.initiative).lstrip("+"),
            Span(one.name, "bold" if is_active else "plain"),
            *(f"· {detail}" for detail in (one.condition, *meters, *card.remarks) if detail),
        )
    if not fight.order:
        chat.line(Message("reading.no-initiative"))
    return chat.drafts()[:1]
