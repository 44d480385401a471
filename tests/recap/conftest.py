import pytest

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
