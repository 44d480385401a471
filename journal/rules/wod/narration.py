"""This system's events and sheets, in words."""

from collections.abc import Iterable

from journal.events import Event, keys_of, targets_of, text_of, who_of
from journal.messages import Joined, Message, Text
from journal.rules.wod import events as own
from journal.rules.wod import memory, rounds, sheet, tasks, track
from journal.rules.wod.arithmetic import word
from journal.rules.wod.vocabulary import (
    ABILITIES,
    ATTRIBUTES,
    BACKGROUNDS,
    BLOOD,
    DISCIPLINES,
    LINEAGE,
    VIRTUES,
    WILLPOWER,
)
from journal.table import weapons
from journal.table.rulebook import Namer, narrates, recounts
from journal.table.state import Character, State


def _plain(event: Event, name: Namer) -> Text:
    return _told(f"wod.{event['type']}", event, name)


def _told(key: str, event: Event, name: Namer, **values: Text) -> Text:
    other = next(map(name, targets_of(event)), "")
    said = Message(key, **{**keys_of(event), **values, "name": name(who_of(event)), "other": other})
    return Joined([said, text_of(event)])


def _levels(count: int, wound: str | None) -> Text:
    return Message(f"wod.levels.{wound}" if wound else "wod.levels", count=count)


def _wound(event: own.WoundTaken, name: Namer) -> Text:
    key = "wod.wound.taken" if event["levels"] else "wod.wound.none"
    if event.get("dealt", event["levels"]) != event["levels"]:
        key += ".of"
    return _told(key, event, name, levels=_levels(event["levels"], event["wound"]))


def _heal(event: own.WoundHealed, name: Namer) -> Text:
    levels = _levels(event["levels"], event.get("wound"))
    return _told("wod.wound.healed", event, name, levels=levels)


def _halved(event: own.DamageHalved, name: Namer) -> Text:
    return Message("wod.damage.halved", levels=event["levels"], half=event["levels"] // 2)


def _countered(event: own.BlowCountered, name: Namer) -> Text:
    return _told("wod.blow.countered" if event["left"] else "wod.blow.avoided", event, name)


def _resisted(event: own.RollResisted, name: Namer) -> Text:
    margin = event["margin"]
    if not margin:
        return _told("wod.roll.tied", event, name)
    winner = name(event.get("who") if margin > 0 else event["targets"][0])
    return Message("wod.roll.resisted", name=winner, margin=abs(margin))


def _task_name(name: str) -> Text:
    return name or word("extended")


def _task(event: own.TaskAdvanced, name: Namer) -> Text:
    what, total = _task_name(event.get("task", "")), event["total"]
    reached = "done" if total >= event["target"] else "advanced"
    ending = "wiped" if "wiped" in event else reached
    progress = Message(f"wod.task.{ending}", what=what, total=total, target=event["target"])
    if not event.get("elapsed"):
        return progress
    return Joined([progress, Message(f"wod.after.{event['period']}", count=event["elapsed"])], " ")


def _abandoned(event: own.TaskAbandoned, name: Namer) -> Text:
    return _told("wod.task.abandoned", event, name, what=_task_name(event.get("task", "")))


def _form(event: own.FormTaken, name: Namer) -> Text:
    return _told("wod.form.taken", event, name, form=word(event["form"]))


_PLAIN = (
    own.RollAssisted,
    own.SurpriseSprung,
    own.FighterWaited,
    own.FighterEngaged,
    own.WeaponDrawn,
)
NARRATORS = dict(
    [
        *(narrates(kind, _plain) for kind in _PLAIN),
        narrates(own.FormTaken, _form),
        narrates(own.WoundTaken, _wound),
        narrates(own.WoundHealed, _heal),
        narrates(own.DamageHalved, _halved),
        narrates(own.BlowCountered, _countered),
        narrates(own.RollResisted, _resisted),
        narrates(own.TaskAdvanced, _task),
        narrates(own.TaskAbandoned, _abandoned),
    ]
)


def _care(event: own.WoundHealed) -> Message | None:
    return Message("recap.healed") if "text" in event else None


def _completion(event: own.TaskAdvanced) -> Message | None:
    is_done = "task" in event and event["total"] >= event["target"]
    return Message("wod.recap.completes", task=event["task"]) if is_done else None


def _contest(event: own.RollResisted) -> Message | None:
    result = "wins" if event["margin"] > 0 else "loses" if event["margin"] else "ties"
    return Message(f"wod.recap.contest.{result}") if "who" in event else None


def _shift(event: own.FormTaken) -> Message:
    return Message("wod.recap.shifts", form=word(event["form"]))


DEEDS = dict(
    [
        recounts(own.FormTaken, _shift),
        recounts(own.WoundHealed, _care),
        recounts(own.RollResisted, _contest),
        recounts(own.TaskAdvanced, _completion),
    ]
)


def remarks(state: State, character: Character) -> list[Text]:
    found: list[Text] = []
    if character.sheet is not None and (lost := track.levels_lost(character)):
        worst_first = reversed(track.wounds(character).items())
        marked = [_levels(count, wound) for wound, count in worst_first if count]
        level, penalty = Message(f"wod.level.{lost}"), track.penalty(character)
        found.append(Message("wod.remark.wounds", level=level, penalty=penalty, track=marked))
    for task in tasks.under_way(character).values():
        what = _task_name(task["name"])
        found.append(
            Message("wod.task.advanced", what=what, total=task["total"], target=task["target"])
        )
    stance = rounds.stance(state, character.id)
    facts = [fact for fact in ("surprising", "botched", "waiting") if stance.get(fact)]
    facts += [WILLPOWER] * bool(rounds.spent(state, character.id, WILLPOWER))
    found += [Message(f"wod.remark.{fact}") for fact in facts]
    if state.is_fighting(character.id) and "initiative" not in stance:
        found.append(Message("wod.remark.initiative"))
    if hits := [
        str(one["entry"]) for one in memory.BLOWS.waiting(state, character.id) if one["hits"]
    ]:
        found.append(Message("wod.remark.blow", entry=", #".join(hits)))
    return found


def show_sheet(character: Character) -> list[Text]:
    keys = list(character.sheet or {})

    def rated(usual: Iterable[str], *families: str) -> Text:
        declared = [key for key in keys if ":" in key and key.partition(":")[0] in families]
        shown = [key for key in usual if key in keys] + declared
        return Joined([Joined([word(key), str(character.score(key))], " ") for key in shown], ", ")

    rate = sheet.blood_a_round(character)
    blood = Message("wod.remark.blood", rate=rate) if BLOOD in character.pools else None
    said = (key for key in LINEAGE if key in keys)
    lineage = (Joined([word(key), str((character.sheet or {})[key])], " ") for key in said)
    nature = Joined(
        [word(sheet.kind_of(character)), *lineage, rated(["generation", "armor"]), blood], ", "
    )
    powers = rated(DISCIPLINES, "discipline", "gift")
    traits = rated(ATTRIBUTES), rated(ABILITIES, "ability")
    lines = (nature, *traits, powers, rated(VIRTUES), rated(BACKGROUNDS, "background"))
    return [*filter(None, lines), *weapons.sheet_lines(character, word)]
