"""The command that a `fix` asks for: a whole new one, or the old one with a few words changed."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import TypeVar

from journal import dice
from journal.errors import Refusal
from journal.events.record import LineTyped
from journal.language.lexicon import Lexicon
from journal.language.line import Token, read_opening
from journal.language.numbers import INTEGER, integer
from journal.table import names
from journal.table.command import Command
from journal.table.corrections.targets import as_named_today, cast_of_its_day, entry_to_fix
from journal.table.grammar.printing import exact_line, read_back
from journal.table.grammar.reading import Grammar, Reading
from journal.table.grammar.words import Takes, Words
from journal.table.history import Entry, History
from journal.table.state import Character, State
from journal.table.system import RuleSystem
from journal.table.verbs.clock import LENGTHS
from journal.table.world import lookup
from journal.table.world.naming import meant, take_page
from journal.table.world.verbs import STATES, VERBS

T = TypeVar("T")
_ANYTHING = Takes.NUMBER | Takes.MODIFIERS | Takes.NOTATION
_SIGNS = ("+", "-")
_RESULTS = ("dice", "total")  # with a bare number, three ways of saying how the dice fell


def read_fix(
    system: RuleSystem,
    grammar: Grammar,
    past: History,
    today: State,
    typed: Reading,
    read_line: Callable[[State, str], Reading],
    lang: str,
) -> Reading:
    """Takes a `fix` whose words are still its text, and gives it its entry and its new line."""
    number, change = _number_and_change(typed.command.text)
    entry, line = entry_to_fix(past, today, number)
    old, state = _old_command(grammar, past, entry, line), as_named_today(entry.before, today)
    if not change:
        is_ready = old is None or _reads_as(grammar, state, line["text"], old)
        shown = exact_line(grammar, old, today, lang) if old and not is_ready else line["text"]
        raise Refusal("table.missing-fix", entry=entry.number, line=shown)
    editor = old and _Editor(system, grammar, state, old, line["text"])
    new = editor.read(change, read_line) if editor else read_line(state, change)
    fix = typed.command._replace(entry=entry.number, parts=(new.command,), text="")
    return new._replace(command=fix)


def state_for_fix(past: History, today: State, typed: Command) -> tuple[State, str]:
    """The table at which a `fix` is read, and the words of its change."""
    number, change = _number_and_change(typed.text)
    return as_named_today(entry_to_fix(past, today, number)[0].before, today), change


def _number_and_change(text: str) -> tuple[int | None, str]:
    """In `fix 41: a trap`, the colon belongs to the change."""
    number, _, change = " ".join(text.split(maxsplit=1)).partition(" ")
    if number.endswith(":"):
        number, change = number[:-1], f": {change}"
    return integer(number.removeprefix("#")) if number else None, change


def _reads_as(grammar: Grammar, state: State, typed: str, command: Command) -> bool:
    """Whether the GM's own words can be offered back for editing."""
    try:
        is_whole_line = grammar.exact(read_opening(typed).head) is not None
        return is_whole_line and grammar.read(state, typed).command == command
    except Refusal:
        return False


def _old_command(grammar: Grammar, past: History, entry: Entry, line: LineTyped) -> Command | None:
    """None for a line of format 1 that cannot be read any more, and must be given whole."""
    if "command" in line:
        return Command.from_json(line["command"]).to_edit()
    try:
        return grammar.read(cast_of_its_day(past, entry), line["text"], stored=True).command
    except Refusal:
        return None


class _Editor:
    """A new word replaces an old one of its kind. A word with no rival is added."""

    def __init__(
        self, system: RuleSystem, grammar: Grammar, state: State, old: Command, typed: str
    ) -> None:
        self._typed = typed
        self._system, self._grammar, self._state = system, grammar, state
        self._old = old._replace(secret=False, prep=False, told=())  # inherited once it is decided

    def read(self, change: str, read_line: Callable[[State, str], Reading]) -> Reading:
        """A change that starts with a verb is the new line. Another changes what it names."""
        opening = None if change.startswith(":") else read_opening(change)
        verb = opening and self._grammar.exact(opening.head)
        if opening and (opening.secret or (verb and not verb.yields) or self._is_roll(change)):
            return read_line(self._state, change)
        if verb and not self._state.named(opening.head.text if opening else ""):
            try:
                return read_line(self._state, change)
            except Refusal:
                pass  # `give him the key` may be a note's new text
        return self._edit_an_act(change)

    def _is_roll(self, change: str) -> bool:
        """`fix 41 Kor` changes who rolled, but `fix 41 kor vig 45` is a whole line."""
        verb = self._grammar.verbs[self._old.verb]
        if verb.prose or self._old.parts or _is_on_a_page(self._old):
            return False
        words = self._words(self._old, change)
        if not words.tokens or not self._character(words, words.tokens[0]):
            return False
        self._take_names(words)
        terms = words.as_far_as_known(_ANYTHING, verb.terms, keys=()).terms
        is_unknown = any(token.key is None for token in words.tokens)
        return is_unknown or (verb.name == "roll" and bool(terms))

    def _edit_an_act(self, change: str) -> Reading:
        """Of several acts, the one that the change fits."""
        acts, fitting, refusal = list(self._old.acts()), [], None
        for index, act in enumerate(acts):
            try:
                words = self._words(act, change)
                changed = [*acts[:index], self._edit(act, words), *acts[index + 1 :]]
                first, *then = changed
                edited = first._replace(then=tuple(then), text=words.text or first.text)
                if words.text and not self._words(act, change).tokens:
                    edited = edited.without("file")  # new words replace those of a file
                edited = edited._replace(overrule=edited.overrule or self._overrules(act, change))
                checked = read_back(self._grammar, edited, self._state)
                fitting.append(Reading(checked._replace(secret=words.tells_secret), words.doubts))
            except Refusal as error:
                refusal = refusal or error
        if refusal and not fitting:
            raise refusal
        if len({reading.command for reading in fitting}) > 1:
            raise Refusal("table.which-act")
        return fitting[0]

    def _words(self, act: Command, change: str) -> Words:
        verb = self._grammar.verbs[act.verb]
        arguments = self._grammar.cut(verb, change)
        words = self._grammar.words(self._state, verb, arguments.tokens)
        words.text, words.has_plain_dice = arguments.text, bool(act.notation)
        return words

    def _overrules(self, act: Command, change: str) -> bool:
        return self._grammar.cut(self._grammar.verbs[act.verb], change).overrule

    def _edit(self, old: Command, words: Words) -> Command:
        if not old.parts:
            return self._merge(old, words)
        if len(old.parts) == 1 and sum(bool(self._character(words, t)) for t in words.tokens) < 2:
            return old._replace(parts=(self._merge(old.parts[0], words),))
        shares = {part.who: part for part in old.parts}  # each fighter's own words, or a newcomer's
        given: dict[tuple[str, ...], list[Token]] = {}
        who = old.parts[0].who
        for token in words.tokens:
            if character := self._character(words, token):
                who = (character.id,)
            given.setdefault(who, []).extend([] if character else [token])
        for who, tokens in given.items():
            shares[who] = self._merge(shares.get(who, Command(old.verb, who)), words.share(tokens))
        return old._replace(parts=tuple(shares.values()))

    def _merge(self, old: Command, words: Words) -> Command:
        if old.verb == "picture" and any(token.key is None for token in words.tokens):
            page = take_page(words)  # it has one subject, of either kind
            old = old._replace(who=(), pages=(page.id,) if page else ())
        if _is_on_a_page(old):
            old = self._with_other_page(old, words)
        who = self._merge_names(old.who, self._take_names(words))
        label = old.label and words.take(lambda token: self._is_label(words, token))
        ratings = words.take_ratings(lambda token: self._is_rating(words, token, old))
        typed = words.take_shifts(lambda token: self._is_rating(words, token, old))
        shifts = tuple((self._as_shifted(key, old), by) for key, by in typed)
        own = (
            one for id in who if (character := self._state.find(id)) for one in self._own(character)
        )
        new = words.command(takes=_ANYTHING, also=Lexicon.of(own))
        old = _without_rivals(old, [*dict(new.options), *dict(ratings)], dict(shifts))
        merged = old._replace(
            shifts=_merged(old.shifts, shifts, lambda shift: shift[0]),
            who=who,
            label=label.text if label else old.label,
            terms=_merged(old.terms, new.terms, self._family),
            notation=self._merge_dice(old, new.notation),
            modifiers=(*new.modifiers, *old.modifiers[len(new.modifiers) :]),
            ratings=_merged(old.ratings, ratings, lambda rating: rating[0]),
        )
        if old.entry is not None and new.digits:
            merged, new = merged._replace(entry=integer(new.digits)), new._replace(digits="")
        return _with_results(merged, new)

    def _with_other_page(self, old: Command, words: Words) -> Command:
        """The bare words are the new page's name, or else that of the page that was meant."""
        bare = [one for one in words.tokens if one.key is None]
        bare = [one for one in bare if one.quoted or not words.terms.exact(one.text)]
        name = " ".join(token.text for token in bare)
        page = None if old.label or not name else lookup.find(self._state, name)
        if not (page or (name and old.label)):
            return old
        words.tokens = [token for token in words.tokens if token not in bare]
        if page is None:
            return old._replace(label=name)
        return old._replace(pages=(*old.pages[:-1], meant(words, name, page).id))

    def _merge_dice(self, old: Command, new: str) -> str:
        """`+1d4` joins a whole formula, and replaces another such die."""
        is_added = new.startswith(_SIGNS) and self._system.adds_dice(self._state, old.verb)
        if is_added and not old.notation.startswith(_SIGNS):
            return old.notation + new
        return new or old.notation

    def _as_shifted(self, key: str, old: Command) -> str:
        """An effect's traits are no keys of its verb, so `force+=3` must yet meet `strength+=2`."""
        meant = self._system.traits.starting_with(key)
        return next((trait for trait, _ in old.shifts if trait in meant), key)

    def _own(self, character: Character) -> list[str]:
        return list(self._system.own_words(character))

    def _take_names(self, words: Words) -> list[Character]:
        found = [(token, self._character(words, token)) for token in words.tokens]
        words.tokens = [token for token, character in found if not character]
        return [character for _, character in found if character]

    def _character(self, words: Words, token: Token) -> Character | None:
        word = token.text
        if token.key is not None or INTEGER.fullmatch(word):
            return None
        is_other = words.terms.starting_with(word) or dice.looks_like_notation(word)
        if not (is_other or names.starting_with(self._state, word)):
            # A career or a counter comes before a mere word of someone's name.
            own = (term for one in self._state.cast() for term in self._own(one))
            is_other = Lexicon.of(own).starting_with(word)
        if self._state.named(word) or (not is_other and names.could_be(self._state, word)):
            return words.resolve(word)
        return self._state.party if names.PARTY_WORDS.exact(word) else None

    def _merge_names(self, old: Sequence[str], given: Sequence[Character]) -> tuple[str, ...]:
        """One guard stands in for another, not for the hero who attacked him."""
        if len(given) != 1 or not old:
            return (*(one.id for one in given), *old[len(given) :])
        new = given[0]

        def distance(id: str) -> tuple[bool, ...]:
            was = self._state.find(id)
            return id != new.id, not was or was.kind != new.kind, not self._was_typed(id)

        replaced = min(old, key=distance)
        return tuple(new.id if id == replaced else id for id in old)

    def _was_typed(self, id: str) -> bool:
        """Rather than implied by the turn, which the GM is less likely to have got wrong."""
        meant = (
            names.starting_with(self._state, word.strip('"')) for word in self._typed.split()[1:]
        )
        return any(one.id == id for some in meant for one in some)

    def _is_label(self, words: Words, token: Token) -> bool:
        word = token.text
        is_number = INTEGER.fullmatch(word) or dice.looks_like_notation(word)
        return token.key is None and not is_number and not words.terms.starting_with(word)

    def _is_rating(self, words: Words, token: Token, old: Command) -> bool:
        key = token.key or ""
        bearers = filter(None, map(self._state.find, old.who))
        is_held = any(Lexicon.of(one.counters).exact(key) for one in bearers)
        if key in dict(old.ratings) or (
            is_held and token.sign and not words.options.keys.exact(key)
        ):
            return True
        return not words.options.keys.starting_with(key)

    def _family(self, term: str) -> int | None:
        families = enumerate((*self._system.term_families, LENGTHS, STATES))
        return next((index for index, family in families if term in family), None)


def _is_on_a_page(command: Command) -> bool:
    return bool(command.pages) or any(command.verb == verb.name for verb in VERBS)


def _without_rivals(old: Command, set_keys: Collection[str], shifted: Collection[str]) -> Command:
    """`melee+=1` replaces `melee=1`, and the other way round."""
    return old.without(*shifted)._replace(
        ratings=tuple(rating for rating in old.ratings if rating[0] not in shifted),
        shifts=tuple(shift for shift in old.shifts if shift[0] not in set_keys),
    )


def _with_results(old: Command, new: Command) -> Command:
    """A result replaces one given the same way, or else one given another way."""
    had, has = ({*filter(one.has, _RESULTS), *([""] if one.digits else ())} for one in (old, new))
    displaced = [key for key in ("", *_RESULTS) if key in had - has][: len(has - had)]
    options = _merged(old.without(*displaced).options, new.options, lambda option: option[0])
    digits = new.digits or ("" if "" in displaced else old.digits)
    return old._replace(options=options, digits=digits)


def _merged(old: Sequence[T], new: Sequence[T], kind: Callable[[T], Hashable]) -> tuple[T, ...]:
    """Each new word takes the place of the first old one of its kind, or else comes last."""
    merged, free = list(old), list(range(len(old)))
    for word in new:
        rivals = [at for at in free if kind(word) is not None and kind(old[at]) == kind(word)]
        if rivals:
            merged[rivals[0]] = word
            free.remove(rivals[0])
        else:
            merged.append(word)
    return tuple(merged)
