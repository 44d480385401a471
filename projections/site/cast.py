"""The list of characters, and the page of each."""

from typing import NamedTuple

from journal.messages import Text
from journal.table.state import Character, Session
from journal.view import View
from projections.site import board
from projections.site.charts import Chart, chart
from projections.site.survey import Saying, Survey
from projections.site.world import Glimpse, glimpse
from projections.world import atlas_of


class Profile(NamedTuple):
    card: board.Card
    kind: Text
    description: str
    retired: bool
    appearances: list[tuple[Session, int]]  # each with the first entry that names them
    sayings: list[Saying]
    glimpse: Glimpse


class Cast(NamedTuple):
    party: list[Profile]
    recurring: list[Profile]
    others: list[Profile]
    shared: list[str]


def everyone(view: View) -> list[Character]:
    return [one for one in view.now.characters.values() if not one.merged_into]


def cast(view: View, survey: Survey) -> Cast:
    found = Cast([], [], [], board.belongings(view, view.now.party))
    for character in everyone(view):
        one = profile(view, survey, character)
        others = found.recurring if len(one.appearances) > 1 else found.others
        (found.party if character.kind == "pc" else others).append(one)
    found.recurring.sort(key=lambda one: -len(one.appearances))
    return found


def profile(view: View, survey: Survey, character: Character) -> Profile:
    seen = [(view.session(n), entry) for n, entry in survey.appearances[character.id].items()]
    return Profile(
        board.card(view, view.now, character),
        view.system.word(character.kind),
        character.description,
        character.retired,
        sorted(seen, key=lambda pair: (pair[0].date, pair[0].number)),
        list(survey.sayings[character.id]),
        glimpse(view, atlas_of(view).dossier(character.id).subject),
    )


def charts(view: View, survey: Survey, character: Character) -> list[tuple[Text, Chart]]:
    series = survey.readings[character.id].items()
    return [(view.system.word(gauge), chart(readings)) for gauge, readings in series]
