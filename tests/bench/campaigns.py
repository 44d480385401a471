"""Realistic input for the benchmarks: a long Mahamoth campaign, and a long Foundry log."""

import json
from itertools import count
from math import inf
from pathlib import Path
from random import Random

from journal import Campaign, Refusal

ROOT = Path(__file__).parents[2]
SIZES = {"small": 100, "medium": 10_000, "large": 100_000}  # events
PARTY = ("Ysa", "Kor", "Noé", "Maëlle")
PROSE = """la trappe cède sous le poids des caisses et une odeur de givre monte du puits où dort
le gardien qui compte les pas des voyageurs depuis que la cloche du port s'est tue"""
WORDS = PROSE.split()


def sentence(random, length):
    return " ".join(random.choices(WORDS, k=length)).capitalize() + "."


def exploration(random):
    yield f"scene {sentence(random, 3)}"
    for _ in range(random.randint(8, 16)):
        who, draw = random.choice(PARTY), random.random()
        if draw < 0.55:
            trait = random.choice(("agilite", "esprit", "aura", "vigueur adv", "agilite -2"))
            yield f"roll {who} {trait} : {sentence(random, 3)}"
        elif draw < 0.6:
            yield from (f"roll {who} esprit dice=1,3", f"hero {who} reroll")
        elif draw < 0.8:
            yield f"note {sentence(random, 22)}"
        elif draw < 0.87:
            yield f"quote {who} : {sentence(random, 8)}"
        elif draw < 0.92:
            yield f"secret note {sentence(random, 12)}"
        elif draw < 0.95:
            yield f"gain party counter=credits {random.randint(5, 90)}"
        else:
            yield from (f"wound {who} 2", "undo")


def fight(random, name):
    foes = [f"{name}{rank}" for rank in (1, 2)]
    yield f"npc {name} count=2 vitalite=30 agilite=1 melee=1 defense=1 protection=1"
    yield "combat start"
    order = [*PARTY, *foes]
    yield "initiative " + " ".join(f"{one} {12 - rank}" for rank, one in enumerate(order))
    for fighter in order * 2:
        target = random.choice(PARTY if fighter in foes else foes)
        if random.random() < 0.6:
            yield f"attack {fighter} {target} melee dice=5,{random.choice((5, 6))}"
            yield f"damage {target} {random.randint(1, 2)}"
        else:
            yield f"attack {fighter} {target} melee -1 dice=2,{random.randint(1, 3)}"
        yield "next"
    yield from ("combat end", f"retire {' '.join(foes)}")
    yield from (f"heal {one} 8" for one in PARTY)


def lines():
    random = Random(1)
    yield from (f"pc {one} vigueur=1 agilite=2 esprit=1 melee=2 defense=1" for one in PARTY)
    for session in count(1):
        yield f"session start : {sentence(random, 4)}"
        yield f"npc Notable{session} esprit=2 : {sentence(random, 10)}"
        for _ in range(2):
            yield from exploration(random)
        yield from fight(random, f"Garde{session}x")
        for _ in range(3):
            yield from exploration(random)
        yield from (f"retire Notable{session}", "refresh", "session end")
        yield f"summary : {sentence(random, 40)}"


def play(campaign, *, events=inf, evenings=inf, skipped=0):
    """Until it holds that many events, or that many more evenings. Gives the lines that it took."""
    script, told = [], 0
    with campaign.transaction():
        for line in lines():
            if told >= skipped and _is_taken(campaign, line):
                script.append(line)
            told += line.startswith("summary")
            if told >= skipped + evenings or campaign.stream.head().position >= events:
                break
    return "\n".join(script)


def _is_taken(campaign, line):
    try:
        campaign.play(line)
    except Refusal as refusal:
        assert line.startswith("hero"), (line, refusal.message)  # no points left
        return False
    return True


class Built:
    """Each campaign is played once, when first asked for. Its script lies beside it, as `.txt`."""

    def __init__(self, scratch):
        self.scratch = scratch

    def sized(self, size):
        return self._campaign(size, events=SIZES[size])

    def evenings(self, count):
        return self._campaign(f"evenings-{count}", evenings=count)

    def _campaign(self, name, **extent):
        folder = self.scratch / name
        if not folder.exists():
            with Campaign.create(folder, "mahamoth", "fr") as campaign:
                folder.with_suffix(".txt").write_text(play(campaign, **extent), "utf-8")
        return folder


def foundry_log(messages):
    random = Random(2)
    for index in range(messages):
        face = random.randint(1, 20)
        die = {"class": "Die", "faces": 20, "results": [{"result": face, "active": True}]}
        roll = {"class": "Roll", "formula": "1d20", "terms": [die], "total": face}
        message = {
            "_id": f"m{index:015}",
            "timestamp": 1_600_000_000_000 + index * 60_000 + index // 150 * 600_000_000,
            "speaker": {"alias": random.choice(PARTY)},
            "content": sentence(random, 9),
            "whisper": [],
            "rolls": [json.dumps(roll)] * (index % 2),
        }
        yield json.dumps(message) + "\n"
