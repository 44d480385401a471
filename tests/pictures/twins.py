"""Two campaigns whose secret pictures differ in bytes, size, caption and subject."""

from functools import partial

from journal.pictures import prepare
from tests.pictures.files import plain, prepared

EVENING = """\
pc Ysa hp=9
pc Kor hp=9
secret npc {name} hp=5
prep place {name}ville
session start
picture Kor file=known : Kor
picture {name} file=secret : {text}
picture {name}ville file=secret : {text}
secret picture Kor file=secret : {text}
prep picture Ysa file=secret : {text}
picture file=secret : {text}
screen 11
hide 11
reveal {name} as=Masque
screen Kor
secret to=Kor screen 9
secret picture file=known : {text}
fix 17 file=secret
npc Traître
picture Traître file=secret : {text}
hide 19"""


def picture_twins(new_table, variants, seeds):
    """Gives each table, with the picture that its players must never get."""
    for index, variant in enumerate(variants):
        table = new_table(title="Jumelle")
        table.campaign.entropy = seeds(index, table.campaign)
        secret = prepare(plain(("black", "white")[index], (30 + index, 20)), "secret")
        files = {"known": prepared("red"), "secret": secret}
        table.campaign.play = partial(table.campaign.play, pictures=files)
        table.play(*EVENING.format(**variant).splitlines(), *["roll all 1d6 ; roll all 1d8"] * 10)
        yield table, secret
