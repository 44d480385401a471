"""journal seat."""

from collections.abc import Sequence
from contextlib import closing

import click

from journal.cli.base import command
from journal.cli.output import show, show_json
from journal.cli.settings import Settings
from journal.errors import Refusal
from journal.events import GM
from journal.hosting.table import require_seatable
from journal.messages import render, say
from journal.seats import Keyring
from journal.table.secrecy.audience import AUDIENCES


@command("seat", help="web.seat.help")
@click.argument("name", nargs=-1, required=True, metavar="NAME|gm")
@click.option("--revoke", is_flag=True, help="web.seat.revoke")
def seat(settings: Settings, name: Sequence[str], revoke: bool) -> None:
    if settings.player is not None:
        raise Refusal("web.not-allowed")
    campaign, word = settings.campaign(), " ".join(name)
    view = campaign.view()
    character = None if AUDIENCES.exact(word) == GM else view.character(word)
    id, called = (character.id, character.name) if character else (GM, GM)
    words = {"name": render(view.name(character.id if character else None), view.lang)}
    with closing(Keyring(campaign.folder, campaign.about.id)) as keys:
        if revoke:
            merged = (one for one in view.now.characters if view.now.find(one) == character)
            count = sum(map(keys.revoke, {id, *merged}))
            answer = {"seat": called, "revoked": count}
            lines = [say(view.lang, "web.seat.revoked", count=count, **words)]
        else:
            if character:
                require_seatable(campaign, character)
            token = keys.issue(id)
            answer = {"seat": called, "token": token}
            lines = [token, say(view.lang, "web.seat.issued", token=token, **words)]
    if settings.json:
        show_json(answer)
    else:
        show(lines[0])
        for advice in lines[1:]:
            show(advice, error=True)


COMMAND = seat
