"""journal quests."""

from journal.cli.base import command
from journal.cli.ink import Ink
from journal.cli.output import show_json
from journal.cli.settings import Settings
from projections.terminal.world import show_quests
from projections.world import atlas_of
from projections.world.about import subject_json


@command("quests", help="world.quests.help")
def quests(settings: Settings) -> None:
    view = settings.view()
    if not settings.json:
        show_quests(Ink(settings.lang), view)
        return
    atlas = atlas_of(view)
    for one in atlas.quests():
        show_json(subject_json(atlas.dossier(one.id)))


COMMAND = quests
