import pytest

from journal.script import play_script
from projections.recap import campaign_summary, session_recap
from projections.recap.formats import render_parts


class Reader:
    """Recaps of a table, for the players unless told otherwise."""

    def __init__(self, table):
        self.table = table

    def recap(self, session=None, audience="players"):
        view = self.table.view(audience)
        return session_recap(view, view.session(session))

    def summary(self, audience="players"):
        return campaign_summary(self.table.view(audience), log=True)

    def parts(self, format, *, whole=False, audience="players"):
        story = self.summary(audience) if whole else self.recap(audience=audience)
        return render_parts(self.table.view(audience), story, format, self.table.folder)

    def text(self, format="md", **options):
        return "\n".join(self.parts(format, **options))

    def story(self, session=None, audience="players"):
        """Each sentence, note and quote, in order."""
        scenes = self.recap(session, audience).scenes
        return [line for scene in scenes for line in _lines(scene.blocks)]


def _lines(blocks):
    for block in blocks:
        if block.kind == "fight":
            yield from _lines(block.blocks)
        elif block.kind in ("paragraph", "picture"):
            yield from (sentence.text for sentence in block.sentences)
        else:
            yield block.markdown if block.kind == "note" else block.text


@pytest.fixture
def reader_of():
    return Reader


@pytest.fixture
def read(table):
    return Reader(table)


@pytest.fixture
def french(new_table):
    """Plays lines of Mahamoth in French, and gives the story as one text with ordinary spaces."""

    def tell(*lines):
        table = new_table("mahamoth", "fr")
        table.play("pj Kor vigueur=3 melee=2", "seance debut", *lines)
        return " ".join(Reader(table).story()).replace("\u00a0", " ")

    return tell


@pytest.fixture
def scripted(new_table, scripts):
    """The reader of a script whose name ends in its rule system."""

    def play(name, lang="en"):
        table = new_table(name.rpartition("-")[2], lang)
        play_script(table.campaign, (scripts / f"{name}.txt").read_text("utf-8"))
        return Reader(table)

    return play
