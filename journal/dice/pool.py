"""A handful of like dice, such as `4d6ro1kh3`, and how it is rolled."""

from typing import NamedTuple

from journal.dice.faces import Die, Sides, Throw, faces_of


class Target(NamedTuple):
    """The faces that something applies to: `1`, `<=2` or `>=8`."""

    comparison: str
    face: int

    def __str__(self) -> str:
        return f"{self.comparison}{self.face}"

    def matches(self, face: int) -> bool:
        if self.comparison == ">=":
            return face >= self.face
        return face <= self.face if self.comparison == "<=" else face == self.face


class Reroll(NamedTuple):
    once: bool
    target: Target

    def __str__(self) -> str:
        return f"{'ro' if self.once else 'rr'}{self.target}"


class Selection(NamedTuple):
    """`kh`, `kl`, `dh` or `dl`, and how many dice."""

    kind: str
    number: int

    def __str__(self) -> str:
        return f"{self.kind}{self.number}"

    def narrow(self, ranks: range) -> range:
        """Which of these ranks, from the lowest die to the highest, are still kept."""
        number = self.number
        cuts = {"kh": (-number, None), "kl": (0, number), "dh": (0, -number), "dl": (number, None)}
        return ranks[slice(*cuts[self.kind])]


class Pool(NamedTuple):
    """Options apply in the order of these fields, whatever order they were typed in."""

    size: int
    sides: Sides
    reroll: Reroll | None = None
    explodes: bool = False
    selections: tuple[Selection, ...] = ()
    success: Target | None = None
    failure: Target | None = None

    def __str__(self) -> str:
        options = [self.reroll, self.explodes and "!", *self.selections, self.success]
        options.append(self.failure and f"f{self.failure}")
        return f"{self.size}d{self.sides}" + "".join(str(option) for option in options if option)

    def roll(self, throw: Throw) -> list[Die]:
        """Throw in waves, as a player does: the handful, its rerolls, then the extra dice."""
        faces: list[int] = []
        standing: list[int] = []
        highest = faces_of(self.sides)[-1]
        due = self.size
        while due:
            wave = self._settle(due, throw, faces)
            standing += wave
            due = sum(faces[place] == highest for place in wave) if self.explodes else 0
        standing.sort(key=faces.__getitem__)
        kept = {standing[rank] for rank in self.kept_ranks(len(standing))}
        return [Die(self.sides, face, place in kept) for place, face in enumerate(faces)]

    def kept_ranks(self, standing: int) -> range:
        ranks = range(standing)
        for selection in self.selections:
            ranks = selection.narrow(ranks)
        return ranks

    def worth(self, face: int) -> int:
        """What a kept die adds to the result."""
        if self.success is None:
            return face
        return self.success.matches(face) - bool(self.failure and self.failure.matches(face))

    def _settle(self, due: int, throw: Throw, faces: list[int]) -> list[int]:
        """Add `due` dice and their rerolls to `faces`; give the places of those that stand."""
        standing: list[int] = []
        reroll = self.reroll
        while missing := due - len(standing):
            for _ in range(missing):
                faces.append(throw(self.sides))
                if not (reroll and reroll.target.matches(faces[-1])):
                    standing.append(len(faces) - 1)
            if reroll and reroll.once:
                reroll = None
        return standing
