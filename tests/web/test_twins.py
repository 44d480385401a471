"""Two campaigns that differ only in their secrets answer a seat the same, whatever it sends."""

import os
import re
from collections import Counter
from random import Random

from journal.hosting.pace import Pace
from journal.proof.seeds import SEED_SIZE
from tests.evenings import CASTS, PLAY, random_line
from tests.pictures.twins import picture_twins
from tests.seeding import over_systems
from tests.table.test_noninterference import PUBLIC_NAMES, SECRETS, VARIANTS, play_in_both, seeds

SEED, STEPS = 0, 200
GUESSES = [*PUBLIC_NAMES, "Zorglub", "Abélard", "Zorg", "Abél"]
OWN_LINES = [
    *("undo", "undo", "next", "initiative", "wound 1", "heal 1", "secret roll 1d6", "dodge"),
    *("note Est-ce Zorglub ou [[Abélard]] ?", "gain item=poison", "spend counter=trahison"),
    *("gain counter=poisson", "secret to={b} note x", "whisper {b} : x", "set aka={b}"),
    *("dispute {entry} : hm", "undo {entry}", "give {b} item=poison", "damage {b} 1 of={entry}"),
    *("effect poison end", "damage 1", "hero reroll", "cherche {b}", "note Hm. (MJ : {b})"),
    *("qui est {b} ?", "AntreZorglub ?", "set in=BandeZorglub", "note [[Antre", "place Antre"),
    *("j'attaque {b}", "je donne le poison à {b}", "{b} perd 2 pv", "I take {n} damage"),
]
GMS_LINES = ["ask all 1d6", "secret ask Kor {dice} : {text}", "lend Garde1 Ysa", "reclaim Garde1"]


def players_line(random, table):
    """Mostly what she may do, and often with a guess at a hidden name."""
    system, head, draw = table.campaign.about.system, table.view().head, random.random()
    if draw < 0.25:
        return random_line(random, table, ["Ysa", "Ysa", *GUESSES])
    pattern = random.choice(OWN_LINES if draw < 0.6 else PLAY[system])
    target, entry = random.choice(["Garde1"] * 5 + GUESSES), max(1, head - random.randint(-1, 6))
    return pattern.format(a="Ysa", b=target, n=random.randint(1, 4), entry=entry)


def readable_paths(server, head):
    """Every route that takes a GET, so that a new one is compared too."""
    for rule in server.app.url_map.iter_rules():
        if "GET" in rule.methods and not rule.arguments:
            yield rule.rule
        elif "GET" in rule.methods and "<int:" in rule.rule:
            yield from (re.sub("<.*>", str(n), rule.rule) for n in range(1, head + 3, 3))
    yield from (f"/ui/about/{kind}{n}" for kind in "cp" for n in range(1, head, 2 + head // 40))
    yield from (f"/ui/about?name={name}" for name in (*GUESSES, "Bourg", "AntreZorglub", "poison"))
    yield from (f"/api/recap?own&format={format}" for format in ("md", "html"))
    yield from (f"/api/entries?first={head - back}" for back in range(4))


def said(response):
    """Less the hashes, which are salted; in pieces, so that a difference is easy to find."""
    return [response.status_code, *re.sub("[0-9a-f]{16,}", "", response.text).split(",")]


@over_systems(quick="wod")
def test_secrets_make_no_difference_to_a_seat(new_table, host, system, monkeypatch):
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    tables, random = [new_table(system, title="Jumelle") for _ in VARIANTS], Random(SEED)
    servers, statuses = list(map(host, tables)), Counter()
    step = 0

    def entropy(size):
        """The same seeds in both, since she sees her own secret dice."""
        return Random(step).randbytes(size) if size == SEED_SIZE else os.urandom(size)

    for table, server, variant in zip(tables, servers, VARIANTS, strict=True):
        with server.room.table.campaign() as served:
            table.campaign.entropy = served.entropy = entropy
        server.room.table.lines = server.room.table.questions = Pace(10**6, 1)
        hidden = CASTS[system][2].replace("Garde count=2", variant["name"])
        table.play(*CASTS[system], f"secret {hidden}", "session start", "place Bourg : Chez Kor.")
    seats = [server.seat("Ysa") for server in servers]

    def both(path, line=None):
        sent = {} if line is None else {"method": "POST", "json": {"line": line}}
        first, second = (said(seat.open(path, **sent)) for seat in seats)
        assert first == second, (path, line)
        return first[0]

    while (step := step + 1) < STEPS:
        draw = random.random()
        if draw < 0.2:
            pattern = random.choice(SECRETS + GMS_LINES)
            play_in_both(tables, [pattern.format(**variant) for variant in VARIANTS])
        elif draw < 0.4:
            if "reveal" not in (line := random_line(random, tables[0], PUBLIC_NAMES)):
                play_in_both(tables, [line, line])
        else:
            line = players_line(random, tables[0])
            both("/api/preview", line), both("/api/complete", line[:-2])
            both("/api/odds", line.partition(" ")[2])
            statuses[both("/api/play?echo", line)] += 1
        marks = [seat.get("/api/news").json for seat in seats]
        assert marks[0] == marks[1]
        both("/api/status")
        if step % 8 == 0:
            both("/ui/live")
    assert min(statuses[code] for code in (200, 403, 422)) >= 5
    for path in readable_paths(servers[0], tables[0].view().head):
        both(path)
    for table, variant in zip(tables, VARIANTS, strict=True):
        assert str(list(table.campaign.entries())).count(variant["text"]) > 10


def test_secret_pictures_make_no_difference_to_a_seat(new_table, host, monkeypatch):
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    twins, answers = list(picture_twins(new_table, VARIANTS, seeds)), []
    files = [f"/pictures/{secret.hash}.webp" for _, secret in twins]
    for table, secret in twins:
        server = host(table)
        seat, paths = server.seat("Ysa"), [*readable_paths(server, table.view().head), *files]
        responses = {path: seat.get(path) for path in paths}
        assert not any(secret.hash in one.text for one in responses.values())
        assert all("pictures/" in responses[path].text for path in ("/ui/live", "/screen.html"))
        answers.append({path: said(one) for path, one in responses.items()})
    assert answers[0] == answers[1]
