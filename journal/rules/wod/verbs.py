"""The verbs that this system adds."""

from functools import partial

from journal.rules.wod import actions, attacks, damage, initiative, plan, tasks
from journal.rules.wod.rulebook import NAME
from journal.rules.wod.vocabulary import WOUNDS
from journal.table.system import Verb

_verb = partial(Verb, topic=NAME)
_dodge = partial(attacks.defend, purpose="dodge")
_parry = partial(attacks.defend, purpose="parry")

VERBS = (
    _verb("roll", "jet", "dice", actions.roll, actions.TERMS, actions.KEYS, short="r j"),
    _verb("abandon", "abandonne", "dice", tasks.abandon, keys=tasks.TERMS),
    _verb("attack", "attaque", "combat", attacks.attack, attacks.TERMS, attacks.KEYS, short="a"),
    _verb("dodge", "esquive", "combat", _dodge, plan.TERMS, plan.KEYS),
    _verb("parry", "parade", "combat", _parry, plan.TERMS, plan.KEYS),
    _verb("damage", "degats", "combat", damage.damage, attacks.HARMS, damage.KEYS, short="d"),
    _verb("surprise", "surprise", "combat", initiative.surprise, initiative.TERMS, initiative.KEYS),
    _verb("wait", "attend", "combat", initiative.wait),
    _verb("engage", "interpelle", "combat", initiative.engage),
    _verb("draw", "degaine", "combat", attacks.draw),
    _verb("wound", "blessure", "pools", damage.wound, WOUNDS),
    _verb("heal", "soin", "pools", damage.heal, damage.HEAL_TERMS),
)
