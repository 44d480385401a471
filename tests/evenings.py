"""Random evenings for the property tests. Many of their lines are refused, as at a real table."""

import re

from journal import Refusal
from journal.table.grammars import grammar_of

CASTS = {
    "generic": ["pc Ysa pv=10", "pc Kor pv=12 force=2", "npc Garde count=2 pv=6"],
    "mahamoth": [
        "pc Ysa vigueur=1 agilite=2 melee=2 defense=1 career=pilote:2",
        "pc Kor vigueur=3 agilite=1 melee=2 defense=1 protection=2",
        "npc Garde count=2 vitalite=6 agilite=1 melee=1 protection=1",
    ],
    "wod": [
        "pc Ysa kind=vampire force=2 dexterite=3 vigueur=2 astuce=3 bagarre=2 willpower=5 blood=9",
        "pc Kor force=3 dexterite=2 vigueur=3 astuce=2 vigilance=1 bagarre=3 willpower=4",
        "npc Garde count=2 force=2 dexterite=3 vigueur=2 astuce=2 bagarre=2 willpower=3",
    ],
}
PLAY = {
    "generic": ["roll {a} 2d6+{n}", "attack {a} {b} 1d20", "damage {b} {n}", "damage {b} 1d6"],
    "mahamoth": [
        *(
            "roll {a} agi adv -{n}",
            "roll {a} vigueur 66",
            "hero {a} upgrade",
            "hero {a} reroll",
        ),
        *("attack {a} {b} melee 56", "attack {a} {b} melee acceleration danger", "damage {b}"),
        *("attack {a} {b} melee precise ralentissement +4", "damage {b} {n}", "defend {a}"),
    ],
    "wod": [
        *("roll {a} pool={n} diff=7", "roll {a} dexterite bagarre willpower", "damage {b}"),
        *("attack {a} {b} poing", "attack {a} {b} pied pool=7", "spend {a} willpower"),
        *("wound {a} {n} bashing", "damage {b} {n}"),
    ],
}
TABLE = [
    *("wound {a} {n}", "heal {a} {n}", "note Rien.", "scene Ailleurs", "gain {a} item=corde"),
    *("combat start", "initiative {a} {n} {b} 4", "initiative {a}", "initiative {a} +{n}"),
    *["next"] * 4,
    *("leave {a}", "session start", "session end", "npc Garde", "retire {a}", "return {a}"),
    *("undo", "undo", "void {entry}", "void {entry}", "fix {entry} {n}", "fix {entry} {b}"),
    *("fix {entry} +1", "hide {entry}", "reveal {entry}", "reveal Ombre"),
]
WORLD = [
    *("place Tungour : Une ville.", "place Tungour", "faction Cendres in=Tungour", "reveal Puits"),
    *(
        "prep place Puits aka=Gouffre : Noir.",
        "place Puits",
        "set {a} in=Puits",
        "set {a} in=Cendres",
    ),
    *(
        'quest "Suivre Ysa" : Vite.',
        "quest Suivre : Un pas.",
        "quest Suivre done",
        "note [[Puits]]",
    ),
    *("rename Tungour Port{n}", "merge Puits Tungour", "set Tungour aka=Ville{n}"),
]
NAMES = ["Ysa", "Kor", "Ysa", "Kor", "Garde1", "Garde2", "Ombre"]


def cast(system):
    return [*CASTS[system], "secret " + CASTS[system][2].replace("Garde count=2", "Ombre")]


def random_line(random, table, names=NAMES):
    """Mostly the run of play; now and then any verb's own example, so that none is left out."""
    system, head = table.campaign.system, table.campaign.stream.head().entry
    if random.random() < 0.2:
        verb = random.choice(list(grammar_of(system).verbs.values()))
        pattern = random.choice(verb.examples("en")).replace("41", "{entry}")
        pattern = re.sub("Léa", "Ysa", re.sub("Max", "Kor", pattern))
    elif random.random() < 0.08:
        pattern = random.choice(WORLD)
    else:
        pattern = random.choice(TABLE if random.random() < 0.55 else PLAY[system.name])
    a, b = random.sample(names, 2)
    entry = max(1, head - int(random.expovariate(0.15)))
    line = pattern.format(a=a, b=b, n=random.randint(1, 7), entry=entry)
    return "secret " * (random.random() < 0.08) + line


def play_randomly(random, table, count):
    """Yields each line that was stored, with what it recorded."""
    for _ in range(count):
        line = random_line(random, table)
        try:
            yield line, table.campaign.play(line)
        except Refusal as refusal:
            for refusal.lang in ("fr", "en"):
                assert refusal.message and refusal.hint
