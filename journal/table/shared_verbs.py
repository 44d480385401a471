"""The verbs that every rule system has, in the order that help lists them."""

from journal.table.corrections import verbs as corrections
from journal.table.grammar.verb import Verb
from journal.table.secrecy import verbs as secrets
from journal.table.system import RuleSystem
from journal.table.verbs import (
    belongings,
    characters,
    clock,
    combat,
    effects,
    pictures,
    players,
    sessions,
    settings,
    sheets,
    story,
)
from journal.table.world import verbs as world


def shared_verbs(system: RuleSystem) -> list[Verb]:
    return [
        *sheets.verbs(system),
        *characters.VERBS,
        *sessions.VERBS,
        *story.VERBS,
        *world.VERBS,
        *pictures.VERBS,
        *belongings.verbs(system),
        *effects.verbs(system),
        *clock.verbs(system),
        *combat.verbs(system),
        *corrections.VERBS,
        *settings.verbs(system),
        *secrets.VERBS,
        *players.verbs(system),
    ]
