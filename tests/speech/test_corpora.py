"""Model-written corpora, which the patterns have since learnt from: none may get worse."""

from pathlib import Path

import pytest

from tests.speech.marking import cases_in, mark

CORPORA = Path(__file__).parent / "corpora"
REFUSED = (CORPORA / "refused.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("corpus", sorted(CORPORA.glob("*.jsonl")), ids=lambda path: path.stem)
@pytest.mark.long
def test_each_line_is_right_or_known_to_be_refused(situations, corpus):
    marks = {case["line"]: mark(situations, case) for case in cases_in(corpus)}
    unexpected = {
        line: (verdict, why)
        for line, (verdict, why) in marks.items()
        if verdict != ("refused" if line in REFUSED else "right")
    }
    assert unexpected == {}
