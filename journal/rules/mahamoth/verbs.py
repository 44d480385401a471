"""Mahamoth's verbs."""

from functools import partial

from journal.language.lexicon import Lexicon
from journal.rules.mahamoth import (
    actions,
    attacks,
    attempt,
    damage,
    flaws,
    health,
    heroism,
    powers,
    rolling,
)
from journal.rules.mahamoth.vocabulary import ROLL_TERMS, ROLLED_FLAWS, TOX
from journal.table.rolls import ROLL_KEYS
from journal.table.system import Verb

_verb = partial(Verb, topic="mahamoth")

VERBS = (
    _verb("roll", "jet", "dice", rolling.roll, rolling.TERMS, attempt.KEYS, short="r j"),
    _verb("hero", "ph", "dice", heroism.hero, heroism.USES, ROLL_KEYS, short="h"),
    _verb("catastrophe", "catastrophe", "dice", heroism.catastrophe),
    _verb("flaw", "defaut", "dice", flaws.flaw, ROLLED_FLAWS, Lexicon({"dice": "des"})),
    _verb("attack", "attaque", "combat", attacks.attack, attacks.TERMS, attacks.KEYS, short="a"),
    _verb("damage", "degats", "combat", damage.damage, damage.TERMS, damage.KEYS, short="d"),
    _verb("parry", "parade", "combat", attacks.parry, ROLL_TERMS, ROLL_KEYS, short="pare"),
    _verb("defend", "defend", "combat", actions.defend, short="defense esquive"),
    _verb("act", "agit", "combat", actions.act, actions.ACT_TERMS, short="action"),
    _verb("wound", "blessure", "pools", health.wound, keys=ROLL_KEYS),
    _verb("heal", "soin", "pools", health.heal, keys=ROLL_KEYS),
    _verb("stabilise", "stabilise", "pools", health.stabilise, short="stabilize"),
    _verb("rest", "repos", "pools", health.rest),
    _verb("refresh", "recharge", "pools", heroism.refresh),
    _verb("effect", "effet", "pools", powers.effect, powers.EFFECT_TERMS, powers.KEYS),
    _verb("power", "pouvoir", "pools", powers.power, powers.SCENE, powers.KEYS),
    _verb("tox", "tox", "pools", powers.tox, TOX | powers.SCENE, powers.KEYS),
    _verb("time", "temps", "story", powers.time),
)
