import pytest

CAST = (
    "pc Léa kind=vampire force=2 dexterite=3 vigueur=2 astuce=3 vigilance=2 bagarre=2 willpower=5",
    "pc Max force=3 dexterite=2 vigueur=3 astuce=2 vigilance=1 bagarre=3 willpower=4",
    "npc Garde count=2 force=2 dexterite=2 vigueur=2 astuce=2 bagarre=1",
)


@pytest.fixture
def table(new_table):
    table = new_table("wod")
    table.play(*CAST)
    return table
