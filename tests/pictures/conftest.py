# ruff: noqa: F401
from functools import partial

import pytest

from tests.chromium import browser
from tests.evidence.conftest import tamper, verify
from tests.joining.conftest import fork
from tests.pages.conftest import room
from tests.pictures.files import draw, prepared
from tests.web.conftest import host, served

COLOURS = ("red", "green", "blue")


@pytest.fixture
def table(new_table, tmp_path):
    """Its lines may name red.png, green.png and blue.png."""
    table = new_table()
    draw(tmp_path, *COLOURS)
    table.campaign.play = partial(table.campaign.play, files=tmp_path)
    table.play("pc Ysa hp=9", "pc Kor hp=9", "secret npc Orsk hp=5", "session start")
    return table


@pytest.fixture
def seen():
    """The colours of the pictures that an audience has, by their bytes."""
    colours = {prepared(colour).data: colour for colour in COLOURS}

    def by(table, audience="players"):
        album = table.view(audience).album
        return [colours[album.read(one)] for one in album.all]

    return by
