"""journal about."""

from collections.abc import Sequence

import click

from journal.cli.base import command
from journal.cli.ink import Ink
from journal.cli.output import show_json
from journal.cli.settings import Settings
from journal.table.names import PARTY_WORDS
from projections.terminal.status import show_status
from projections.terminal.world import show_about, show_pages
from projections.world import atlas_of
from projections.world.about import about, about_json, subject_json


@command("about", help="world.about.help")
@click.argument("name", nargs=-1, metavar="[NAME]")
@click.option("--all", "whole", is_flag=True, help="world.about.all")
def about_command(settings: Settings, name: Sequence[str], whole: bool) -> None:
    view, ink, word = settings.view(), Ink(settings.lang), " ".join(name)
    atlas, limit = atlas_of(view), [None] if whole else []
    if not word and settings.json:
        for one in (*atlas.characters(), *atlas.pages()):
            show_json(subject_json(atlas.dossier(one.id)))
    elif not word:
        show_pages(ink, view, *limit)
    elif PARTY_WORDS.exact(word) and not settings.json:
        show_status(ink, view, view.now, view.now.party)
    else:
        found = about(settings.campaign(), view, atlas.look_up(word).id)
        if settings.json:
            show_json(about_json(view, found))
        else:
            show_about(ink, view, found, *limit)


COMMAND = about_command
