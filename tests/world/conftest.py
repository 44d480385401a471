import json

import pytest

from journal.cli import main
from projections.world import atlas_of
from projections.world.about import about, about_json


@pytest.fixture
def table(table, capsys):
    """With `about`, `seen` and `shell`, which runs the real command in this process."""

    def about_of(name, audience="gm"):
        view = table.view(audience)
        return about_json(view, about(table.campaign, view, atlas_of(view).look_up(name).id))

    def shell(*arguments, code=0):
        with pytest.raises(SystemExit) as ended:
            main(["-c", str(table.folder), *map(str, arguments)])
        output = "".join(capsys.readouterr())
        assert (ended.value.code or 0) == code, output
        return output

    def seen():
        entries = json.dumps(list(table.campaign.entries("players")), ensure_ascii=False)
        return entries + shell("about", "--json", "--as", "players")

    table.about, table.shell, table.seen = about_of, shell, seen
    table.play("pc Ysa pv=10", "session start")
    return table
