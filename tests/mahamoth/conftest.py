"""A Mahamoth table with its cast, and the same table in mid-fight."""

import pytest

from journal.messages import render
from projections.narration import narrate_all

CAST = (
    "pc Ysa vigueur=1 agilite=2 aura=1 melee=2 tir=1 defense=1",
    "pc Kor vigueur=3 agilite=1 bagarre=1 melee=2 defense=1 protection=2",
    "npc Garde count=2 vitalite=20 agilite=1 esprit=2 melee=1 defense=1 protection=3",
)


@pytest.fixture
def table(new_table):
    table = new_table("mahamoth")
    table.play(*CAST)
    return table


@pytest.fixture
def fight(table):
    table.play("combat start", "initiative Ysa 10 Kor 8 Garde1 7 Garde2 5")
    return table


@pytest.fixture
def order():
    return lambda table: {
        one["name"]: one["initiative"] for one in table.status()["combat"]["order"]
    }


@pytest.fixture
def told():
    """All that an audience can read of the story."""

    def tell(table, audience, lang="en"):
        view = table.view(audience)
        lines = (line for entry in view.entries() for line in narrate_all(view, entry.standing))
        return "\n".join(render(line, lang) for line in lines)

    return tell
