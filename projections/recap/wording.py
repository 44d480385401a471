"""A beat as a sentence, or several beats of one kind as one."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace

from journal.messages import Joined, Message, Text
from journal.table.state import FIT
from projections.recap.attempts import attempt_text, attempts_text, led_in
from projections.recap.beats import (
    DEAD,
    Attempt,
    Beat,
    Blow,
    Care,
    Remark,
    Shift,
    Spending,
    Subject,
    summed_up,
)
from projections.recap.highlights import turning_point
from projections.recap.model import Sentence
from projections.recap.voice import Voice
from projections.writing.nouns import opens_a_noun_phrase
from projections.writing.typography import ends_a_sentence

_IN_CHORUS = ("leaves", "appears", "retires", "returns")


def kinship(voice: Voice, beat: Beat, told: Collection[Beat]) -> Hashable | None:
    """Neighbouring beats that give the same answer share a sentence. None is for one alone."""
    if beat.is_marked:
        return None
    match beat:
        case Attempt() if beat.label and beat.who and not beat.is_attack:
            is_plain = not (
                beat.replaced or beat.is_qualified or turning_point(voice.view.system, beat)
            )
            return ("roll", beat.label, beat.secret) if is_plain else None
        case Blow() if beat.is_shared:
            return "blast", beat.entry, beat.harm, beat.wound
        case Care():
            return "care", beat.entry, beat.amount
        case Blow():
            return "blow", beat.who, beat.label, beat.secret
        case Shift() if voice.kind(beat.who) != "pc" and not (beat.blow and beat.blow.label):
            attack = beat.blow and beat.blow.attack
            by = attack.who if attack and attack not in told else None
            is_labelled = attack and attack not in told and attack.label
            return None if is_labelled else ("fall", by, beat.was, beat.condition, beat.secret)
        case Remark(key="reaches"):
            return beat.key, beat.secret
        case Remark() if beat.key in _IN_CHORUS and not any(beat.values.values()):
            return beat.key, beat.label, beat.secret
    return None


def tell(
    voice: Voice, beats: Sequence[Beat], told: Collection[Beat], among: Collection[str]
) -> Sentence:
    """`among` is the fighters, in a fight."""
    beat, whole = beats[0], beats[0] if len(beats) == 1 else summed_up(beats)
    subject = voice.group((one.who for one in beats if one.who), among)
    is_pc = voice.kind(beat.who) == "pc"
    match beat:
        case Attempt() if len(beats) > 1:
            attempts = [one for one in beats if isinstance(one, Attempt)]
            text, topic = attempts_text(voice, attempts), "deed"
        case Attempt():
            text, topic = attempt_text(voice, beat), "attack" if beat.is_attack else "deed"
            if blows := [one for one in beat.landed if not (one.felled or one in told)]:
                text = voice.message("recap.aside", sentence=text, why=_dealt(voice, blows))
                whole = replace(beat, sources=tuple(dict.fromkeys(one.entry for one in blows)))
            topic = topic if (beat.label and beat.who) or beat.is_attack else "roll"
        case Blow():
            blows = [one for one in beats if isinstance(one, Blow)]
            text, topic = _blows(voice, blows, subject, told), "harm" if is_pc else "attack"
        case Shift():
            text, topic = _shift(voice, beat, subject, told), "harm" if is_pc else "attack"
        case Care():
            points = voice.points(beat.pool, beat.amount)
            text = explained(voice, voice.phrase("recovers", subject, points=points), beat.label)
            topic = "care"
        case Spending():
            text, topic = _spending(voice, beat, subject), "event"
        case Remark(key="reaches"):
            stops = dict.fromkeys(one.values["page"] for one in beats if isinstance(one, Remark))
            route = Joined(list(map(str, stops)), voice.say(voice.message("recap.then")))
            text, topic = voice.phrase("reaches", name=route), beat.topic
        case Remark():
            text, topic = _remark(voice, beat, beat.subject or subject), beat.topic
        case _:
            raise TypeError(beat)
    return voice.sentence(whole, text, topic, turning_point(voice.view.system, beat))


def harm_in(voice: Voice, blows: Iterable[Blow]) -> Message:
    """The sum of each kind of wound."""
    sums: Counter[str | None] = Counter()
    for blow in blows:
        sums[blow.wound] += blow.harm
    word = voice.view.system.word
    harms = [
        voice.message("recap.harm.kind", count=count, wound=word(wound))
        if wound
        else voice.message("recap.harm", count=count)
        for wound, count in sums.items()
    ]
    return voice.message("recap.names", names=harms)


def _dealt(voice: Voice, blows: list[Blow]) -> Text:
    victims = {blow.who for blow in blows}
    harm = harm_in(voice, blows)
    return harm if len(victims) == 1 else voice.message("recap.harm.in-all", harm=harm)


def _attackers(blows: Sequence[Blow], told: Collection[Beat]) -> list[str]:
    """None at all if any blow has no known author, or an attack with a sentence of its own."""
    attacks = [blow.attack for blow in blows]
    authors = [one.who for one in attacks if one and one.who and one not in told]
    return authors if len(authors) == len(blows) else []


def _blows(voice: Voice, blows: Sequence[Blow], victim: Subject, told: Collection[Beat]) -> Text:
    harm = harm_in(voice, blows)
    if len({blow.who for blow in blows}) > 1:
        text = voice.phrase("blow.each", victim, harm=harm_in(voice, blows[:1]))
    elif attackers := _attackers(blows, told):
        text = voice.phrase("deals", voice.group(attackers, ()), victim=victim.names[0], harm=harm)
    elif _opens_on(blows[0].label, victim) and not ends_a_sentence(blows[0].label):
        return voice.phrase("blow.after", victim, label=blows[0].label, harm=harm)
    else:
        text = voice.phrase("blow.taken", victim, harm=harm)
    return led_in(voice, blows[0].label, text)


def _opens_on(label: str, subject: Subject) -> bool:
    """As « Kor glisse » does, which need not be followed by his name again."""
    return len(subject.names) == 1 and label.lower().startswith(f"{subject.names[0].lower()} ")


def _shift(voice: Voice, shift: Shift, fallen: Subject, told: Collection[Beat]) -> Text:
    blow, condition = shift.blow, voice.view.system.word(shift.condition)
    keys = [f"becomes.{shift.condition}.from-{shift.was}", f"becomes.{shift.condition}"]
    if shift.was == DEAD:
        keys = ["becomes.alive"]
    elif shift.was != FIT:
        keys.insert(1, f"becomes.{shift.condition}.already-down")
    fall = voice.phrase(
        next(filter(voice.knows, keys), "becomes.other"), fallen, condition=condition
    )
    attackers = _attackers([blow], told) if blow else []
    victim = voice.message("recap.names", names=fallen.names)
    if blow and attackers:
        felling = f"fells.{shift.condition}"
        key = felling if voice.knows(felling) and shift.was == FIT else "fells.other"
        text = voice.phrase(key, voice.one(attackers[0]), victim=victim, fall=fall)
    elif blow and (blow.label or (voice.kind(shift.who) == "pc" and not blow.attack)):
        text = voice.phrase("blow.fatal", fallen, harm=harm_in(voice, [blow]), fall=fall)
    elif care := shift.care:
        points = voice.points(care.pool, care.amount)
        text = voice.phrase("recovers.and", fallen, points=points, change=fall)
        return explained(voice, text, care.label)
    else:
        text = Joined([victim, fall], " ")
    return led_in(voice, blow.label if blow else "", text)


def state_text(voice: Voice, subject: Subject, condition: str) -> Message:
    key = f"is.{condition}" if voice.knows(f"is.{condition}") else "is.other"
    return voice.phrase(key, subject, condition=voice.view.system.word(condition))


def _spending(voice: Voice, spending: Spending, subject: Subject) -> Text:
    event = spending.event
    points, reason = voice.points(event["pool"], -event["by"]), event.get("reason", "spend")
    why = spending.label or (None if reason == "spend" else voice.view.system.word(reason))
    return explained(voice, voice.phrase("spends", subject, points=points), why)


def _remark(voice: Voice, remark: Remark, subject: Subject) -> Text:
    if remark.key == "leaves" and _opens_on(remark.label, subject):
        return remark.label
    text = voice.phrase(remark.key, subject if subject.names else None, **remark.values)
    if description := str(remark.values.get("description") or ""):
        is_a_clause = remark.key == "learnt" and description[0].islower()
        introduce = explained if is_a_clause else described
        return introduce(voice, text, voice.plain(description))
    why = str(remark.values.get("why") or (remark.label if remark.key != "other" else ""))
    is_a_sentence = why[:1].isupper() and ends_a_sentence(why)
    return (described if is_a_sentence else explained)(voice, text, why)


def described(voice: Voice, text: Text, description: str) -> Text:
    """« Voici Mila, une enfant », « Voici Mila : a disparu hier », « Voici Mila. Elle ment. »"""
    if description[0].isupper() or not description[0].isalnum():
        return voice.message("recap.described", sentence=text, description=description)
    if opens_a_noun_phrase(description, voice.view.lang):
        return Joined([text, description], ", ")
    return explained(voice, text, description)


def explained(voice: Voice, text: Text, why: Text | None) -> Text:
    return voice.message("recap.explained", sentence=text, why=why) if why else text
