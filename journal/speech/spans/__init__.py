"""The roles that no list of words can hold: a thing, a new name, a reason, free text.

Each takes words that nothing else explains, so each is where a misread could hide. They stop at
any word that could change what is recorded.
"""

from collections.abc import Callable, Iterator

from journal.speech.sentence import Sentence
from journal.speech.spans import asides, nouns, texts, unsaid, world
from journal.speech.spans.runs import Span

Finder = Callable[[Sentence, int], Iterator[Span]]


def _by_role(*finders: Finder) -> dict[str, Finder]:
    return {finder.__name__.replace("_", "-"): finder for finder in finders}


SPANS = {
    **_by_role(nouns.thing, nouns.known_thing, nouns.prop, nouns.held, nouns.supply, nouns.word),
    **_by_role(nouns.new_name, nouns.proper_name, nouns.new_word, nouns.new_rating, nouns.kit),
    **_by_role(asides.topic, asides.cause, asides.manner, asides.stranger),
    **_by_role(nouns.epithet, texts.quotation),
    **_by_role(world.place, world.likely_place, world.new_place, world.unmet),
    **_by_role(world.quest_name, world.addressee, world.as_said),
}
# These begin exactly where the last part ended: no filler is passed over first.
UNSPACED = {
    **_by_role(asides.clause, asides.aside, asides.reason, asides.purpose),
    **_by_role(texts.text, texts.speech, texts.label, texts.prose, texts.about, texts.marked),
    **_by_role(unsaid.implied, unsaid.speaker, unsaid.purse, unsaid.nothing),
    **_by_role(world.whole_party, world.open_quest, world.open_promise, world.heading),
    **_by_role(world.pledge, world.retold),
}
