"""A roll as a clause: who tried what, at what price, and how it came out."""

from collections.abc import Sequence
from dataclasses import replace

from journal.events import result_of
from journal.events.rolls import is_imported
from journal.messages import Joined, Text
from projections.recap.beats import Attempt, Subject
from projections.recap.highlights import long_odds, outcome_of, verdict
from projections.recap.voice import Voice
from projections.writing.labels import deed_in, verb_form
from projections.writing.typography import ends_a_sentence

_BARE_VERDICTS = ("success", "failure")


def led_in(voice: Voice, label: str, text: Text) -> Text:
    """A label that is no verb cannot be woven into the grammar, so it leads in."""
    key = "recap.after-sentence" if ends_a_sentence(label) else "recap.led-in"
    return voice.message(key, label=label, sentence=text) if label else text


def attempt_text(voice: Voice, attempt: Attempt) -> Text:
    if attempt.who is None and not is_imported(attempt.roll):
        return led_in(voice, attempt.label, _of_the_dice(voice, attempt))
    subject = voice.one(attempt.who)
    lang = voice.view.lang
    form = None if attempt.is_attack else verb_form(deed_in(attempt.label, lang), lang)
    skill, _, deed = attempt.label.partition(", ")
    if form:
        text = _woven(voice, attempt, subject, form)
    elif " " not in skill and not attempt.is_attack and (form := verb_form(deed, lang)):
        woven = _woven(voice, replace(attempt, label=deed), subject, form)
        text = voice.message("recap.aside", sentence=woven, why=skill)
    else:
        label = attempt.label or _purpose(voice, attempt)
        text = led_in(voice, label, _effort(voice, attempt, subject))
    if (odds := long_odds(voice.view.system, attempt)) and not _is_averted(voice, attempt):
        return voice.phrase("roll.odds", sentence=text, one_in=round(1 / odds))
    return text


def attempts_text(voice: Voice, attempts: Sequence[Attempt]) -> Text:
    """Several plain rolls under one label. Of each roller's tries, the last is told."""
    tries: dict[str, list[Attempt]] = {}
    for attempt in attempts:
        tries.setdefault(attempt.who or "", []).append(attempt)
    alike: dict[tuple[str, float | None, int, bool], list[Attempt]] = {}
    for own in tries.values():
        found = verdict(voice.view.system, own[-1].roll)
        value = None if found in _BARE_VERDICTS else result_of(own[-1].roll)
        is_steady = value is None and all(one.roll.get("outcome") == found for one in own)
        alike.setdefault((found, value, len(own), is_steady), []).append(own[-1])
    label, clauses = attempts[0].label, []
    form = verb_form(deed_in(label, voice.view.lang), voice.view.lang) if len(alike) == 1 else None
    for (_, _, count, is_steady), lasts in alike.items():
        subject = voice.group((one.who or "" for one in lasts), tries)
        if form:
            text = _woven(voice, lasts[0], subject, form)
        else:
            result = _result(voice, lasts[0], subject, is_shared=len(lasts) > 1)
            text = voice.phrase("roll.plain", subject, result=result)
        if count > 1:
            key = "roll.every-try" if is_steady else "roll.last-try"
            text = voice.phrase(key, sentence=text, count=voice.in_words(count))
        clauses.append(text)
    whole = Joined(clauses, voice.say(voice.message("recap.semicolon")))
    return whole if form else led_in(voice, label, whole)


def _woven(voice: Voice, attempt: Attempt, subject: Subject, form: str) -> Text:
    label, found = deed_in(attempt.label, voice.view.lang), verdict(voice.view.system, attempt.roll)
    deed = label[0].lower() + label[1:]
    if attempt.spent or attempt.replaced:
        trying = voice.phrase(f"{form}.trying", subject, deed=deed)
        return _effort(voice, attempt, subject._replace(names=[voice.say(trying)]))
    if found in _BARE_VERDICTS and not attempt.is_qualified:
        return voice.phrase(f"{form}.{found}", subject, deed=deed)
    return voice.phrase(
        f"{form}.other", subject, deed=deed, result=_result(voice, attempt, subject)
    )


def _of_the_dice(voice: Voice, attempt: Attempt) -> Text:
    """For a roll that is nobody's: the weather, a trap, a table of encounters."""
    if outcome := attempt.roll.get("outcome"):
        return voice.view.system.word(outcome)
    return voice.message("recap.dice-show", value=result_of(attempt.roll) or 0)


def _purpose(voice: Voice, attempt: Attempt) -> str:
    purpose = attempt.roll["purpose"]
    return "" if purpose in ("action", "attack") else voice.say(voice.view.system.word(purpose))


def _effort(voice: Voice, attempt: Attempt, subject: Subject) -> Text:
    """With whether the roll cost points, and whether it took a second throw."""
    first = attempt.replaced
    if not first:
        key = "roll.spent" if attempt.spent else "roll.plain"
    elif not attempt.spent:
        key = "roll.again"
    else:
        fell_short = first.get("outcome") and not voice.view.system.outcomes.succeeded(first)
        key = "roll.retried" if fell_short else "roll.rerolled"
    result = _result(voice, attempt, subject)
    return voice.phrase(key, subject, points=voice.spent(attempt.spent), result=result)


def _result(voice: Voice, attempt: Attempt, subject: Subject, *, is_shared: bool = False) -> Text:
    """`is_shared` leaves out a count of successes, which may differ from one roller to the next."""
    system, roll = voice.view.system, attempt.roll
    found, outcome = verdict(system, roll), outcome_of(system, attempt)
    is_plain_failure = outcome and not (outcome.succeeds or outcome.turning_point)
    if is_plain_failure and (attempt.spent or attempt.replaced):
        found = "in-vain"
    elif _is_averted(voice, attempt):
        found = "averted"
    keys = [f"hit.{found}"] if attempt.is_attack and attempt.targets else []
    keys += [f"result.shared-{found}"] if is_shared else []
    hit = system.outcomes.targets_hit(roll, attempt.targets) or attempt.targets
    return voice.phrase(
        next(filter(voice.knows, [*keys, f"result.{found}"]), "result.other"),
        subject,
        targets=voice.group(hit, ()).names,
        outcome=system.word(found),
        value=result_of(roll) or 0,
        dice=_natural(voice, roll.get("kept", [])),
    )


def _is_averted(voice: Voice, attack: Attempt) -> bool:
    hit = voice.view.system.outcomes.targets_hit(attack.roll, attack.targets)
    return bool(hit) and all(map(attack.averted.get, hit)) and not attack.landed


def _natural(voice: Voice, faces: list[int]) -> Text:
    if len(set(faces)) != 1:
        return voice.message("recap.dice.mixed", faces=faces)
    key = {1: "recap.dice.one", 2: "recap.dice.two"}.get(len(faces), "recap.dice.many")
    return voice.message(key, face=faces[0], count=len(faces))
