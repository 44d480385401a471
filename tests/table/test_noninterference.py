"""Two campaigns that differ only in their secrets give players the same output."""

import os
import re
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from journal import Refusal
from journal.cli import main
from journal.evidence.export import export_lines
from journal.web.app import live_app
from tests.evenings import CASTS, random_line
from tests.pictures.twins import picture_twins
from tests.seeding import over_seeds, over_systems

SECRETS = [
    "secret note {text} [[{name}]]",
    "secret quote Ysa : {text}",
    "secret scene {text}",
    "secret roll {dice} : {text}",
    "secret roll Kor {dice}",
    "secret to=Kor roll Kor {dice} : {text}",
    "roll {name} {dice} : {text}",
    "initiative {name} 3",
    "wound {name} 1 : {text}",
    "gain {name} item={text}",
    "secret gain Ysa counter={text} {n}",
    "secret dispute 1 : {text}",
    "set {name} : {text}",
    "prep note {text}",
    "prep npc {name}{text} : {text}",
    "secret fix 1 : {text}",
    "set {name} weapon={text}:{n},dague:1",
    "effect {name} {text} rounds={n}",
    "secret effect Kor {text} {n}min",
    "secret power Ysa {text}",
    "prep place Antre{name} aka=Nid{name} : {text}, près de Kor",
    "secret faction Bande{name} : {text} [[Ysa]]",
    'secret quest "Fuir {name}" : {text}',
    "secret quest {name} : {text} Kor",
    "set Kor in=Bande{name}",
    "secret place Bourg : {text}",
    "secret set Bourg aka={text}",
    "secret quest Chercher : {text}",
    "prep note [[Bourg]] [[Kor]] {text}",
    "quote Kor : Rien à signaler. (MJ : {name}, {text})",
]
VARIANTS = [
    {"name": "Zorglub", "text": "poison", "dice": "3d6", "n": 2},
    {"name": "Abélard", "text": "trahison", "dice": "5d20kh1+9", "n": 70},
]
PUBLIC_NAMES = ["Ysa", "Kor", "Garde1", "Garde2"]


def seeds(variant, campaign):
    """The same open seeds, as if the dice had fallen alike; the secret ones differ."""
    calls = count()

    def entropy(size):
        if size != 32:
            return os.urandom(size)
        # By the entry, since a line that only one campaign accepts draws seeds in that one alone.
        entry, is_secret = campaign.stream.head().entry, next(calls) % 2
        return Random(f"{entry} {is_secret} {variant * is_secret}").randbytes(size)

    return entropy


def play_in_both(tables, lines):
    """A line that only one campaign accepts is stored in neither.

    Nor is a `damage` that means a secret hit in one, and in the other, where that missed, a public
    one: the GM has then done two different things.
    """
    with suppress(Refusal), tables[0].campaign.transaction(), tables[1].campaign.transaction():
        played = [table.campaign.play(line) for table, line in zip(tables, lines, strict=True)]
        causes = [one.events[0].get("because") for one in played]
        if played[0].understood.startswith("damage") and all(causes) and causes[0] != causes[1]:
            raise Refusal("table.which-act")


def twin_campaigns(new_table, system, seed):
    tables, random = [new_table(system, title="Jumelle") for _ in VARIANTS], Random(seed)
    for index, (table, variant) in enumerate(zip(tables, VARIANTS, strict=True)):
        secret_dice = index * (system != "wod")  # where an NPC's soak shows
        table.campaign.entropy = seeds(secret_dice, table.campaign)
        hidden = CASTS[system][2].replace("Garde count=2", "{name}") + " : {text}"
        table.play(*CASTS[system], "secret " + hidden.format(**variant), "session start")
        table.play("place Bourg : Kor y craint le poison.", 'quest "Chercher Kor" : Au [[Bourg]].')
    for step in range(160):
        if step == 100:
            pattern = "reveal {name} as=Masque"
        elif random.random() < 0.3:
            pattern = random.choice(SECRETS if step < 100 else SECRETS[:6])
        else:
            pattern = random_line(random, tables[0], PUBLIC_NAMES + ["Masque"] * (step > 100))
        if step == 100 or "reveal" not in pattern:
            play_in_both(tables, [pattern.format(**variant) for variant in VARIANTS])
    return tables


def everything_for_players(table, capsys, site):
    head = table.status()["entry"]
    commands = [
        *(["status"], ["status", "Masque"], ["status", "Zorglub"], ["status", "Abél"], ["rules"]),
        *(["about"], ["quests"]),
        *(
            ["about", name]
            for name in ("Kor", "Bourg", "Chercher", "poison", "Antre", "NidZorglub")
        ),
        *(["log"], ["log", "--who", "Kor"], ["replay"], ["stats"], ["stats", "Kor"]),
        *(["search", word] for word in ("poison", "trahison", "zorglub", "rien", "ysa")),
        *(["status", "--at", at] for at in range(1, head, 11)),
        *(["audit", entry] for entry in range(1, head + 1)),
        *(["audit", "Ysa", stat] for stat in ("poison", "vitalite", "pv", "willpower")),
        *(["recap", "--format", format] for format in ("md", "html", "discord")),
        *(["recap", "--previously"], ["recap", "--since", "Kor"], ["recap", "--since", "Zorglub"]),
        *(["recap", "--sessions", "1-", "--format", format] for format in ("md", "html")),
        *(["recap", "--all"], ["recap", "--session", 1], ["export", "--format", "csv"]),
    ]
    outputs = {}
    for command in (*commands, *([*one, "--json"] for one in commands), ["publish", site]):
        with pytest.raises(SystemExit):
            main(["-c", str(table.folder), "--as", "players", *map(str, command)])
        outputs[" ".join(map(str, command))] = "".join(capsys.readouterr())
    del outputs[f"publish {site}"]
    vault = ["publish", str(site / "vault"), "--format", "markdown"]
    with pytest.raises(SystemExit, match="0"):
        main(["-c", str(table.folder), *vault])
    capsys.readouterr()
    for path in site.rglob("*"):
        if path.is_file():
            outputs[str(path.relative_to(site))] = path.read_bytes().decode(errors="replace")
    return outputs


def comparable(name, output):
    """Less the hashes. An export must show how many secret events there are, to verify."""
    if name in ("export.js", "export.jsonl"):
        whole = [line for line in output.split("\n") if "salt" in line]
        assert len(whole) > 50
        output = re.sub(r"position\W+\d+", "", "\n".join(whole))
    return re.sub("[0-9a-f]{16,}", "", output)


@over_seeds(2)
@over_systems(quick="mahamoth")
def test_secrets_make_no_difference_to_players(
    new_table, capsys, tmp_path, system, seed, monkeypatch
):
    monkeypatch.setenv("JOURNAL_DEBUG", "1")
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    tables = twin_campaigns(new_table, system, seed)
    for table, variant in zip(tables, VARIANTS, strict=True):
        assert str(list(table.campaign.entries())).count(variant["text"]) > 10
    first, second = (
        everything_for_players(table, capsys, tmp_path / f"site{index}")
        for index, table in enumerate(tables)
    )
    assert first.keys() == second.keys()
    assert "Ysa" in first["log"] and "Ysa" in first["index.html"]
    for name in first:
        assert comparable(name, first[name]) == comparable(name, second[name]), name


@pytest.mark.long
def test_a_defence_and_a_secret_clock_make_no_difference(new_table, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    outputs = []
    for index, (armour, clock) in enumerate([(11, "poison 4"), (17, "trahison 8")]):
        table = new_table("d20", title="Jumelle")
        table.campaign.entropy = seeds(index, table.campaign)
        table.play(*CASTS["generic"], f"set Garde1 ac={armour}", f"secret set Kor ac={armour}")
        table.play("session start", "clock Alerte 6", f"secret clock {clock}")
        for face in (1, 10, 17, 20):
            table.play(f"attack Ysa Garde1 Kor {face}", f"tick {clock[:3]}", "tick Alerte")
            table.play(*["roll Kor dc=12", "note Rien.", "attack Garde2 Ysa"] * 3)
        table.play("attack Ysa Garde1 18", "damage 1d4")
        outputs.append(everything_for_players(table, capsys, tmp_path / f"site{index}"))
    first, second = outputs
    assert first.keys() == second.keys() and "critical hit" in first["log"]
    for name in first:
        assert comparable(name, first[name]) == comparable(name, second[name]), name


def test_secret_pictures_make_no_difference(new_table, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    outputs = []
    for index, (table, secret) in enumerate(picture_twins(new_table, VARIANTS, seeds)):
        found = everything_for_players(table, capsys, tmp_path / f"site{index}")
        exported = b"".join(export_lines(table.campaign, "players")).decode()
        found["pictures"] = exported[exported.index('{"picture"') :]
        assert secret.hash not in str(found) + exported  # which `comparable` would not see
        outputs.append({name: comparable(name, output) for name, output in found.items()})
    assert "Picture of Kor" in outputs[0]["log"]
    assert outputs[0] == outputs[1]


WORLD = """\
pc Ysa hp=9
npc Orsk : An innkeeper.
place Tungour : A town.
faction Cendres
quest "Find Mila" : She is lost.
secret npc {name} in=Tungour : A friend of [[Orsk]], and of the {text}.
prep place {name}ville in=Tungour : Near [[Tungour]].
prep quest "End the {text}" : For [[Cendres]].
session start
note They speak of poison, of trahison, of [[Zorglub]] and of [[Abélardville]].
secret set Orsk aka={text}
secret set Orsk in={name}ville
secret place Tungour : A town of {text}, for [[Orsk]].
secret quest Mila : {text}
secret quest Mila {ending}
secret faction "Guild of {name}" in=Tungour : {text}
secret rename Cendres {name}s
prep note [[Tungour]] hides {text}.
secret place {name}ville
place Tungour
quest Mila : A scarf, at [[Tungour]].
place Cave : {text}, under [[Tungour]]
hide 22
reveal {name} as=Masque
session end"""


def test_secret_pages_make_no_difference_to_the_site(new_table, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    outputs = []
    for index, (variant, ending) in enumerate(zip(VARIANTS, ("done", "failed"), strict=True)):
        table = new_table(title="Jumelle")
        table.campaign.entropy = seeds(index, table.campaign)
        table.play(*WORLD.format(**variant, ending=ending).splitlines(), *["roll Ysa 1d6"] * 40)
        found = everything_for_players(table, capsys, tmp_path / f"site{index}")
        with live_app(table.folder, "en", "players", "127.0.0.1", print) as app:
            for name in (
                "",
                "world.html",
                "timeline.html",
                *(f"page-p{n}.html" for n in range(24)),
            ):
                found[f"/{name}"] = app.test_client().get(f"/{name}").text
        outputs.append({name: comparable(name, output) for name, output in found.items()})
    assert "A scarf" in outputs[0]["page-p3.html"] and "A scarf" in outputs[0]["/page-p3.html"]
    assert [name for name in outputs[1] if outputs[0].get(name) != outputs[1][name]] == []
    assert outputs[0].keys() == outputs[1].keys()
