"""What the GM types reads well on every page, whichever line it was typed on."""

import re

from selectolax.lexbor import LexborHTMLParser

from projections.site.screen import Screen
from tests.pictures.files import draw
from tests.site.test_pages import read

LINES = """
pj Ysa pv=9
pnj Orsk pv=5
seance debut
scene
lieu Tungour
note
citation Orsk
quete Mila
quete Mila
promesse Dette
image Orsk fichier=red.png
jet Ysa 1d6
litige 12
arbitrage 12
corrige 12
jet Ysa 2d6
invalide 16
gain Ysa objet=corde
combat debut
blessure Ysa 1
combat fin
quete Mila finie
resume
seance fin
"""


def test_no_page_shows_a_links_brackets_or_strands_french_punctuation(
    new_table, published, tmp_path
):
    table, pages = new_table(lang="fr"), {}
    draw(tmp_path, "red")
    for line in LINES.strip().split("\n"):
        table.campaign.play(f"{line} : avec [[Orsk]] ? « oui » !", files=tmp_path)
        screen = Screen(table.view("players"), table.folder)
        pages[f"the screen after {line}"] = LexborHTMLParser(screen.page())
    pages |= {path.name: read(path) for path in published(table).glob("*.html")}
    found = [
        f"{name}: {text}"
        for name, page in pages.items()
        for node in page.css("title, main *:not(script)")
        if re.search(r"\[\[| [:;!?»]|« ", text := node.text(deep=False))
    ]
    assert not found, "\n".join(found)
