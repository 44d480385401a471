"""What a seat may ask without writing. Each answer comes from that seat's own view."""

from flask import Blueprint, Response, jsonify

from journal.campaign import Campaign
from journal.evidence.receipt import Receipt, read_receipts, receipt_at
from journal.hosting.table import player_of
from journal.language.line import clean
from journal.view import View
from journal.web import fields
from journal.web.gate import current_asker
from projections.audit import audit_entry, audit_json
from projections.next_words import complete
from projections.odds import Spread, odds

routes = Blueprint("questions", __name__, url_prefix="/api")


@routes.post("/preview")
def preview() -> Response:
    visit, line = current_asker(), fields.text(fields.body(), "line")
    with visit.table.campaign() as campaign:
        return jsonify(understood=campaign.preview(line, player=player_of(visit.seated())))


@routes.post("/complete")
def completion() -> Response:
    """`line` ends at the cursor. Each of `words` would replace its last `word`."""
    visit, line = current_asker(), fields.text(fields.body(), "line")
    clean(line)
    before, space, word = line.rpartition(" ")
    with visit.view() as view:
        return jsonify(word=word, words=complete(view, before + space, word))


@routes.post("/odds")
def chances() -> Response:
    visit, line = current_asker(), fields.text(fields.body(), "line")
    with visit.table.view_for_odds(visit.seated()) as view:
        found = odds(view, line)
    return jsonify(found.as_json() if isinstance(found, Spread) else dict(found))


@routes.get("/audit/<int:entry>")
def audit(entry: int) -> Response:
    with current_asker().view() as view:
        return jsonify(audit_json(audit_entry(view, view.entry(entry)), view.lang))


@routes.get("/receipt")
def receipt() -> Response:
    """As of the last entry that the seat sees, so that it does not move with a secret one."""
    visit = current_asker()
    with visit.table.campaign() as campaign, visit.view() as view:
        latest = receipt_at(campaign, view.now.entry)
    return jsonify(receipt=str(latest), **latest._asdict())


@routes.post("/receipt")
def check_receipt() -> Response:
    """Whether the stored history still leads to every receipt in the text."""
    visit, kept = current_asker(), read_receipts(fields.text(fields.body(), "receipt", 2000))
    with visit.table.campaign() as campaign, visit.view() as view:
        return jsonify(holds=all(_holds(campaign, view, one) for one in kept))


def _holds(campaign: Campaign, view: View, kept: Receipt) -> bool:
    return kept.entry <= view.head and kept == receipt_at(campaign, kept.entry)
