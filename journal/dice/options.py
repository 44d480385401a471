"""Reads what follows the `d` of a pool: its sides, then rerolls, explosion, keeps and targets."""

from journal.dice.faces import MAX_DICE, MAX_SIDES, Sides, faces_of
from journal.dice.pool import Pool, Reroll, Selection, Target
from journal.dice.scanner import Scanner, clip
from journal.errors import Refusal

_OPTIONS = ("ro", "rr", "!", "kh", "kl", "k", "dh", "dl", ">=", "<=", "f")


def read_pool(scanner: Scanner, size: int) -> Pool:
    if size > MAX_DICE:
        raise Refusal("dice.too-many-dice", limit=MAX_DICE)
    if size == 0:
        raise scanner.refusal("dice.no-dice")
    pool = Pool(size, _sides(scanner))
    while option := scanner.take(*_OPTIONS):
        pool = _with_option(pool, option, scanner)
    _refuse_ambiguous_comparison(scanner)
    _refuse_ambiguous_letter(scanner, pool.sides)
    if pool.failure and not pool.success:
        raise scanner.refusal("dice.failures-without-successes")
    if _never_ends(pool):
        raise scanner.refusal("dice.endless-roll", limit=MAX_DICE)
    return pool


def _sides(scanner: Scanner) -> Sides:
    if scanner.take("f"):
        return "F"
    sides = 100 if scanner.take("%") else scanner.number()
    if not sides:
        raise scanner.refusal("dice.no-sides")
    if sides > MAX_SIDES:
        raise Refusal("dice.too-many-sides", limit=MAX_SIDES)
    return sides


def _with_option(pool: Pool, option: str, scanner: Scanner) -> Pool:
    match option:
        case "ro" | "rr" if not pool.reroll:
            return pool._replace(reroll=Reroll(option == "ro", _target(scanner, pool.sides)))
        case "!" if not pool.explodes:
            return pool._replace(explodes=True)
        case "kh" | "kl" | "k" | "dh" | "dl":
            return _with_selection(pool, "kh" if option == "k" else option, scanner)
        case ">=" | "<=" if not pool.success:
            return pool._replace(success=_compared(scanner, option, pool.sides))
        case "f" if not pool.failure:
            return pool._replace(failure=_target(scanner, pool.sides))
    raise scanner.refusal("dice.repeated-option", option=option)


def _with_selection(pool: Pool, kind: str, scanner: Scanner) -> Pool:
    if any(selection.kind == kind for selection in pool.selections):
        raise scanner.refusal("dice.repeated-option", option=kind)
    number = scanner.number()
    selection = Selection(kind, 1 if number is None else number)
    available = len(pool.kept_ranks(pool.size))
    most = available if kind.startswith("k") else available - 1
    if not 1 <= selection.number <= most:
        raise scanner.refusal("dice.impossible-selection", option=kind, count=available)
    return pool._replace(selections=(*pool.selections, selection))


def _target(scanner: Scanner, sides: Sides) -> Target:
    """The faces after `ro`, `rr` or `f`: the lowest, when none is given."""
    if comparison := scanner.take(">=", "<="):
        return _compared(scanner, comparison, sides)
    _refuse_ambiguous_comparison(scanner)
    face = _face(scanner, sides)
    return Target("", faces_of(sides)[0] if face is None else face)


def _compared(scanner: Scanner, comparison: str, sides: Sides) -> Target:
    face = _face(scanner, sides)
    if face is None:
        raise scanner.unexpected()
    return Target(comparison, face)


def _face(scanner: Scanner, sides: Sides) -> int | None:
    start = scanner.position
    face = -1 if sides == "F" and scanner.take("-1") else scanner.number()
    if face is not None and face not in faces_of(sides):
        typed = clip(scanner.text[start : scanner.position])
        raise scanner.refusal("dice.target-off-the-die", face=typed, sides=sides)
    return face


def _never_ends(pool: Pool) -> bool:
    """Every face is rerolled for ever, or the only one that can stand explodes."""
    faces = faces_of(pool.sides)
    stopping = faces[:-1] if pool.explodes else faces
    if not stopping:
        return True
    if pool.reroll is None or pool.reroll.once:
        return False
    return pool.reroll.target.matches(stopping[0]) and pool.reroll.target.matches(stopping[-1])


def _refuse_ambiguous_comparison(scanner: Scanner) -> None:
    """Roll20's `>4` takes in the 4; Foundry's and Avrae's leave it out."""
    before = scanner.text[: scanner.position]
    if sign := scanner.take(">", "<"):
        face = scanner.number()
        if face is None:
            raise scanner.unexpected()
        beyond = face + 1 if sign == ">" else face - 1
        raise scanner.refusal(
            "dice.ambiguous-comparison",
            sign=sign,
            face=face,
            inclusive=clip(f"{before}{sign}={face}{scanner.rest}"),
            exclusive=clip(f"{before}{sign}={beyond}{scanner.rest}"),
        )


def _refuse_ambiguous_letter(scanner: Scanner, sides: Sides) -> None:
    before = scanner.text[: scanner.position]
    if scanner.take("r"):
        once, always = (clip(f"{before}{option}{scanner.rest}") for option in ("ro", "rr"))
        raise scanner.refusal("dice.ambiguous-reroll", once=once, always=always)
    if scanner.take("e"):
        scanner.number()
        extra = clip(f"{before}!{scanner.rest}")
        instead = clip(f"{before}rr{faces_of(sides)[-1]}{scanner.rest}")
        raise scanner.refusal("dice.ambiguous-explosion", extra=extra, instead=instead)
