"""A line with no Markdown in it is set without the parser, and just as the parser would."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from projections.writing import prose

PIECES = [*"aé1É ,.;:!?'’«»()…–—-_*\n\t<&\"[]#\u00a0", "http", "://", "  ", "1. "]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_short_way_gives_what_the_parser_does(new_table, lang):
    view = new_table(lang=lang).view()

    @settings(max_examples=150)
    @given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
    @example("près : « l'eau » (froide) !")
    def check(rest):
        ways = prose.as_html, prose.as_plain
        short = [way(view, f"A{rest}") for way in ways]
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(prose, "_BARE", re.compile("(?!)"))
            assert [way(view, f"A{rest}") for way in ways] == short

    check()
