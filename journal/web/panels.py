"""What a page opens over itself: an audit, a character, a sheet's form."""

from flask import Blueprint, Response, jsonify, request

from journal.errors import Refusal
from journal.messages import Message
from journal.table.command import Command
from journal.table.controls import Action
from journal.table.state import Character
from journal.view import View
from journal.web import fields
from journal.web.gate import current_asker, current_gm
from projections.audit import audit_entry
from projections.badges import told_events
from projections.site import board
from projections.table import forms
from projections.table.buttons import Maker
from projections.table.console import character_panel
from projections.table.frame import render_page

routes = Blueprint("panels", __name__, url_prefix="/ui")


@routes.get("/audit/<int:entry>")
def audit(entry: int) -> str:
    visit = current_asker()
    with visit.view(as_players=visit.is_gm and "players" in request.args) as view:
        found, maker = view.entry(entry), Maker(view)
        verb, label = ("ruling", "rule") if visit.is_gm else ("dispute", "dispute")
        texts = Message(f"pages.{label}"), Message(f"pages.{label}.text")
        remark = Action(texts[0], Command(verb, entry=entry), text=texts[1])
        undo = Action(Message("pages.undo"), Command("undo", entry=entry))
        return render_page(
            view.lang,
            "audit",
            audit=audit_entry(view, found),
            throws=board.throws(view, told_events(found)),
            buttons=[maker.button(remark), *maker.offered([] if visit.is_gm else [undo])],
        )


@routes.get("/character/<id>")
def character(id: str) -> str:
    with current_gm().view() as view:
        return character_panel(view, _found(view, id))


@routes.get("/sheet/<subject>")
def sheet(subject: str) -> str:
    """`subject` is `pc` or `npc` for a new one, and otherwise an id."""
    with current_gm().view() as view:
        edited = _edited(view, subject)
        found = forms.form(Maker(view), edited)
        return render_page(view.lang, "sheet", subject=subject, character=edited, form=found)


@routes.post("/sheet/<subject>")
def sheet_line(subject: str) -> Response:
    """Gives the line that a filled form stands for. The page then plays it like any other."""
    visit, sent = current_gm(), fields.body()
    values = sent.get("values")
    if not isinstance(values, dict):
        raise fields.bad("values")
    filled = forms.Filled(
        fields.one_line(fields.maybe_text(sent, "name") or ""),
        fields.one_line(fields.maybe_text(sent, "description") or ""),
        {key: fields.one_line(fields.text(values, key)) for key in values},
        sent.get("secret") is True,
    )
    with visit.view() as view:
        edited = _edited(view, subject)
        return jsonify(
            line=forms.line_of(Maker(view), "set" if edited else subject, edited, filled)
        )


def _edited(view: View, subject: str) -> Character | None:
    return None if subject in ("pc", "npc") else _found(view, subject)


def _found(view: View, id: str) -> Character:
    character = view.now.find(id)
    if character is None or character.sheet is None:
        raise Refusal("web.not-found")
    return character
