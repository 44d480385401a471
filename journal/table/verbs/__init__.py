"""The verbs that every rule system shares."""

from journal.table.system import RuleSystem, Verb
from journal.table.verbs import (
    belongings,
    characters,
    combat,
    corrections,
    secrets,
    sessions,
    settings,
    story,
)


def core_verbs(system: RuleSystem) -> list[Verb]:
    return [
        *characters.verbs(system),
        *sessions.VERBS,
        *story.VERBS,
        *belongings.verbs(system),
        *combat.verbs(system),
        *corrections.VERBS,
        *settings.verbs(system),
        *secrets.VERBS,
    ]
