"""The lines of a random evening that is full of secrets, and of corrections aimed anywhere."""

import re
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from journal.language.line import as_word
from journal.table.grammars import grammar_of
from tests.evenings import CASTS, PLAY, TABLE

PREFIX = "zqx"  # no word of either language, no hash and no script holds it
CANARY = re.compile(PREFIX + "[a-z]{2}", re.IGNORECASE)

# {text} and {name} are new canaries. {a} and {b} are characters, {pc} a PC and {npc} an NPC.
WORDS = [
    *("note {text}", "scene {text}", "quote {a} : {text}", "summary {text}", "set {a} : {text}"),
    *("gain {a} item={text}", "gain {a} counter={text} 2", "wound {a} {n} : {text}"),
    *("whisper {pc} : {text}", "dispute {entry} : {text}", "ruling {entry} : {text}"),
]
CAST = [
    *("npc {name} {sheet} : {text}", "npc {name} {sheet} : {text}", "pc {name} {sheet} : {text}"),
    *("rename {a} {name}", "rename {npc} {name}", "rename {npc} {name}", "set {npc} : {text}"),
    *("merge {npc} {a}", "retire {npc} : {text}", "prep npc {name} {sheet} : {text}"),
    *("prep note {text}", "prep set {npc} : {text}", "set {npc} aka={name}"),
]
# {page} is any page, {place} a place or a faction, and {quest} a quest.
WORLD = [
    *("place {name} : {text}", "faction {name} aka={other} : {text}", "quest {name} : {text}"),
    *("prep place {name} aka={other} : {text}", "prep quest {name} : {text}"),
    *("place {name} in={place} : {text}", "place {place}", "place {place} : {text}"),
    *("prep place {place} : {text}", "quest {quest} : {text}", "quest {quest} done : {text}"),
    *(
        "set {a} in={place}",
        "set {page} in={place}",
        "set {page} aka={name}",
        "set {page} : {text}",
    ),
    *("rename {page} {name}", "merge {page} {place}", "prep note [[{page}]] {text}"),
    *("reveal {page}", "reveal {page}", "reveal {page} as={name}", "note {text} [[{page}]]"),
]
CORRECTIONS = [
    *("undo", "undo", "void {entry}", "void {entry} : {text}", "fix {entry} : {text}"),
    *("fix {entry} : {text}", "fix {entry} {n}", "fix {entry} {n}", "fix {entry} {b}"),
    *("fix {entry} +1", "fix {entry} {name}", "fix {entry} secret note {text}"),
    *("fix {entry} wound {a} {n} : {text}", "fix {entry} rename {npc} {name}"),
]
DISCLOSURES = [
    *("hide {entry}", "hide {entry}", "hide {entry} : {text}", "reveal {secret}"),
    *("reveal {secret}", "reveal {entry}", "reveal {secret} to={pc}", "reveal {masked}"),
    *("reveal {masked}", "reveal {masked} as={name}", "reveal {masked} as={name} : {text}"),
]
BY_A_PLAYER = ["note {text}", "quote : {text}", "roll 1d6 : {text}", "dispute {entry} : {text}"]
WATCHER = "Kor"  # the character who reads, and whose player sometimes types


class Step(NamedTuple):
    """`{entry}` in the line is the entry that an earlier step made, so that steps can be cut."""

    id: int
    line: str
    about: int | None = None
    player: str | None = None


class Writer:
    """Looks at the table before each line, so that most lines are taken."""

    def __init__(self, random, evening):
        self._random, self._evening = random, evening
        self._system = evening.campaign.system
        self._canaries = (PREFIX + "".join(pair) for pair in product(ascii_lowercase, repeat=2))
        self._sheet = CASTS[self._system.name][2].partition("count=2 ")[2]
        self._focus = []  # the latest step aimed at, and those aimed at it
        self._count = 0

    def opening(self):
        lines = [*CASTS[self._system.name][:2], "npc Garde1 {sheet}"]
        lines += ["secret npc {name} {sheet} : {text}"]
        lines += ["prep place {name} aka={other} : {text}", "secret quest {name} : {text}"]
        lines += ["session start"] * (self._random.random() < 0.6)
        return (self._step(line) for line in lines)

    def next(self):
        random = self._random
        if random.random() < 0.05:
            line = "secret " * (random.random() < 0.5) + random.choice(BY_A_PLAYER)
            return self._step(line)._replace(player=WATCHER)
        play = PLAY[self._system.name]
        tables = [WORDS, CAST, WORLD, CORRECTIONS, DISCLOSURES, play, TABLE, None]
        [table] = random.choices(tables, [12, 14, 18, 24, 20, 14, 8, 8])
        line = random.choice(table) if table else self._example()
        if table is play and random.random() < 0.6:
            line += " : {text}"
        chance = 0.35 if table in (WORDS, CAST) else 0.2
        chance = 0.02 if table is DISCLOSURES or line.startswith("reveal") else chance
        if random.random() < chance and not line.startswith(("secret", "prep", "whisper")):
            line = random.choice(["secret ", "secret ", "secret to={pc} "]) + line
        return self._step(line)

    def _example(self):
        """Any verb's own, so that a new verb is played without being listed here."""
        verb = self._random.choice(list(grammar_of(self._system).verbs.values()))
        line = self._random.choice(verb.examples("en")).replace("{", "{{").replace("}", "}}")
        line = re.sub(r"\b41\b", "{entry}", re.sub(" : .*", " : {text}", line))
        line = re.sub(r"\b(Ysa|Léa|Thorin)\b", "{a}", re.sub(r"\b(Kor|Max|Elia)\b", "{b}", line))
        return re.sub(r"\b(Garde\d|Assassin|Goblin|Nervi)\b", "{npc}", line)

    def _step(self, pattern):
        random, state = self._random, self._evening.campaign.view().now
        cast = list(state.cast())

        def some(wanted):
            names = [one.name for one in cast if wanted(one)] or ["Ysa"]
            return f'"{name}"' if " " in (name := random.choice(names)) else name

        def page(*kinds):
            names = [one.name for one in state.known_pages() if not kinds or one.kind in kinds]
            return as_word(random.choice(names or ["Tungour"]))

        self._count += 1
        is_aimed = "{entry}" in pattern or "{secret}" in pattern
        about = self._aim("{secret}" in pattern) if is_aimed else None
        line = pattern.format(
            a=some(lambda one: True),
            b=some(lambda one: True),
            pc=some(lambda one: one.kind == "pc"),
            npc=some(lambda one: one.kind == "npc"),
            masked=some(lambda one: one.id in state.concealed),
            page=page(),
            place=page("place", "faction"),
            quest=page("quest", "promise"),
            other=next(self._canaries).title(),
            text=next(self._canaries),
            name=next(self._canaries).title(),
            sheet=self._sheet,
            n=random.randint(1, 7),
            entry="{entry}",
            secret="{entry}",
        )
        return Step(self._count, line, about)

    def _aim(self, at_a_secret):
        """Half of the time at what was just aimed at, so that corrections pile up on one entry."""
        random, evening = self._random, self._evening
        steps = list(evening.entries)
        if at_a_secret:
            steps = [one for one in steps if evening.entries[one] in evening.oracle.veiled] or steps
        focus = [one for one in self._focus if one in steps]
        if focus and random.random() < 0.5:
            chosen = random.choice([focus[0], *focus])
        else:
            chosen = random.choice(steps if random.random() < 0.6 else steps[-3:])
            self._focus = [chosen]
        self._focus.append(self._count)
        return chosen
