"""Two campaigns that differ only in their secrets look the same on Discord."""

import asyncio
import os
import re
from random import Random

import pytest

from journal import Refusal
from journal.proof.seeds import SEED_SIZE
from journal.rules import SYSTEMS
from tests.discord.server import answer, labels, on_a_loop, png, replies, serving
from tests.evenings import CASTS, random_line
from tests.table.test_noninterference import PUBLIC_NAMES, SECRETS, VARIANTS, play_in_both
from tests.web.test_twins import GMS_LINES, players_line

READINGS = ["status", "log", "recap", "search poison", "status Zorglub", "why {entry}", "receipt"]
READINGS += ["about", "about Kor", "about Zorglub", "quests", "stats", "rules", "prep"]


def start(new_table, system, variant, clock):
    def entropy(size):
        """The same seeds in both, since she sees her own secret dice."""
        return Random(clock[0]).randbytes(size) if size == SEED_SIZE else os.urandom(size)

    table = new_table(system, title="Jumelle")
    table.campaign.entropy = entropy
    hidden = CASTS[system][2].replace("Garde count=2", variant["name"])
    table.play(*CASTS[system], f"secret {hidden}", "session start")
    return table


def evening(new_table, system, steps):
    """Tried on a pair of its own, so that the GM's lines are those that both campaigns take."""
    clock, random, script = [0], Random(0), []
    tables = [start(new_table, system, variant, clock) for variant in VARIANTS]
    for clock[0] in range(1, steps):
        draw, head = random.random(), tables[0].view().head
        if draw < 0.55:
            secret = random.choice(SECRETS + GMS_LINES)
            pattern = secret if draw < 0.3 else random_line(random, tables[0], PUBLIC_NAMES)
            lines = [pattern.format(**variant) for variant in VARIANTS]
            if "reveal" not in pattern:
                play_in_both(tables, lines)
            script += [(clock[0], lines, False)] * (tables[0].view().head > head)
        else:
            asked = random.choice(READINGS).format(entry=head)
            line = asked if draw < 0.7 else players_line(random, tables[0])
            script.append((clock[0], [line, line], True))
            for table in tables:
                try:
                    table.campaign.play(line, player="Ysa")
                except Refusal:
                    continue
    return script


async def all_that_she_sees(table, script, index, clock):
    async with serving(table) as at:
        with at.env.bot.desk.table.campaign() as served:
            served.entropy = table.campaign.entropy
        seen = []
        for clock[0], lines, is_hers in script:
            if is_hers:
                seen += await at.choices(at.ysa, lines[index][:-2])
                seen.append(answer(await at.ysa.slash(at.channel, "j", line=lines[index])))
            else:
                await at.elsewhere(lines[index])
            shown = at.channel.history(viewer=at.onlooker)[-8:]
            seen += [f"{one.content} {labels(one)}" for one in shown] + at.direct(at.ysa)
        return seen


@pytest.mark.parametrize(
    ("system", "steps"),
    [("mahamoth", 45), *(pytest.param(one, 200, marks=pytest.mark.long) for one in SYSTEMS)],
)
def test_secrets_make_no_difference(new_table, mock, command, monkeypatch, system, steps):
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    script, outputs = evening(new_table, system, steps), []
    for index, variant in enumerate(VARIANTS):
        clock = [0]
        table = start(new_table, system, variant, clock)
        seen = asyncio.run(all_that_she_sees(table, script, index, clock))
        mock.messages.clear()
        command(table, "post", "--session", 1)
        outputs.append([re.sub("[0-9a-f]{16,}", "", one) for one in seen + mock.texts])
        assert str(list(table.campaign.entries())).count(variant["text"]) > 5
    assert outputs[0] == outputs[1]
    assert len({*outputs[0]}) > steps / 2  # so it is not one failure, over and over


async def all_her_pictures(table, variant, colour):
    async with serving(table) as at:
        for of, is_secret in (("", True), ("Ysa", True), (variant["name"], False)):
            options = {"of": of, "caption": variant["text"], "secret": is_secret}
            await at.slash(at.gm, "picture", file=png(colour), **options)
        await at.slash(at.gm, "picture", file=png("white"), of="Ysa", caption="At dusk")
        assert len(table.view().album.all) == 4
        seen, shown = [], list(at.channel.history(viewer=at.ysa))
        for name in ("Ysa", *(one["name"] for one in VARIANTS)):
            seen.append(await at.slash(at.ysa, "picture", file=png("red"), of=name))
            seen += await at.ysa.autocomplete(at.channel, "picture", "of", name[:2])
            shown += replies(await at.ysa.slash(at.channel, "j", line=f"about {name}"))
        files = [file.filename for one in shown for file in one.attachments]
        return seen + [one.content for one in shown], files


@on_a_loop
async def test_secret_pictures_make_no_difference(new_table, monkeypatch):
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    first, second = [
        await all_her_pictures(start(new_table, "mahamoth", variant, [0]), variant, colour)
        for variant, colour in zip(VARIANTS, ("green", "blue"), strict=True)
    ]
    assert first == second
    assert len(set(first[1])) == 1
