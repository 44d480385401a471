"""An evening on Discord, played through SimCord."""

import pytest

from tests.discord.server import answer, labels, on_a_loop, replies, serving
from tests.evenings import CASTS


@pytest.fixture
def table(new_table):
    table = new_table("mahamoth")
    table.play(*CASTS["mahamoth"], "secret npc Zorglub vitalite=9 : the poisoner")
    return table


@on_a_loop
async def test_an_evening_shows_the_onlooker_the_story_and_no_secret(table):
    async with serving(table) as at:
        gm, ysa, kor = at.gm, at.ysa, at.kor
        await at.j(
            gm, "session start : The hatch", "scene The hold", "note [[Zorglub|Someone]] coughs."
        )
        assert "poison" in await at.j(gm, "secret note The well holds poison.")
        await at.j(gm, "whisper Ysa : You smell almonds.")
        await at.j(kor, "secret note I pocket the key.")

        await at.j(gm, "ask all mind : the noise")
        ask = at.message(at.head)
        assert "Ysa · the noise" in answer(await ysa.click(ask, label="Roll"))
        assert "not asked of you" in answer(await ysa.click(ask, label="Roll"))
        assert "no seat" in answer(await at.onlooker.click(ask, label="Roll"))
        assert "/j roll Kor mind" in answer(await gm.click(ask, label="Roll"))
        assert "Kor · the noise" in answer(await kor.click(ask, label="Roll"))

        await at.j(gm, "combat start", "initiative Ysa 12 Kor 9 Garde1 7 Zorglub 5")
        assert "→ attack Ysa Garde1" in await at.j(ysa, "I attack Garde1 dice=4,5")
        await at.j(gm, "damage Garde1 2", "next", "attack Zorglub Kor 66", "damage Kor 5 : a blade")
        await at.elsewhere("wound Ysa 1 : from the prompt")
        (pinned,) = at.channel.pinned_messages()
        assert "▶ 9 **Kor**" in pinned.content and "Ysa · vitality 10/11" in pinned.content
        assert "Garde1 ·" not in pinned.content  # players do not know its numbers

        assert "not yours" in await at.j(kor, "wound Ysa 3")
        unknown = await at.j(kor, "attack Zorglub")
        assert unknown.replace("Zorglub", "Zorglib") == await at.j(kor, "attack Zorglib")
        await at.j(gm, "combat end")
        assert "Zorglub" in await at.j(gm, "status")
        read = [await at.j(kor, line) for line in ("status", "log", "recap", "search almonds")]
        await at.j(gm, "session end")

        seen = "\n".join(at.seen())
        for public in (
            "The hatch",
            "Someone coughs",
            "the noise",
            "from someone",
            "from the prompt",
        ):
            assert public in seen
        for secret in ("Zorglub", "poison", "almonds", "blade"):
            assert secret not in seen + str(read) + str(at.direct(kor))
        assert "pocket" not in seen and "not yours" not in seen and "pocket" in read[1]
        assert at.channel.pinned_messages() == []
        assert ["almonds" in one for one in at.direct(ysa)] == [True]
        assert ["pocket" in one for one in at.direct(gm)] == [True]


@on_a_loop
async def test_buttons_upgrade_reroll_and_dispute_even_after_a_restart(table):
    async with serving(table) as at:
        await at.j(at.ysa, "roll agility 45")
        first = at.message(at.head)
        await at.restart()
        upgrade, reroll, *_, dispute = labels(first)
        assert "someone else's" in answer(await at.kor.click(first, label=upgrade))
        assert "heroic" in answer(await at.ysa.click(first, label=upgrade))

        await at.j(at.ysa, "roll agility 23")
        second, points = at.message(at.head), table["Ysa"]["heroism"]
        assert at.pressed_late(at.ysa, first, reroll).code == "not-offered"
        await at.ysa.click(second, label=reroll)
        assert at.pressed_late(at.ysa, second, reroll).code == "not-offered"
        assert table["Ysa"]["heroism"] == points - 1

        assert (await at.onlooker.click(second, label=dispute)).modal is None
        form = await at.kor.click(second, label=dispute)
        await at.kor.submit_modal(form, {"reason": "it fell; off the table"})
        assert "it fell; off the table" in at.message(at.head).content


@on_a_loop
async def test_a_hit_has_a_button_for_its_damage(new_table):
    table = new_table("d20")
    table.play("pc Ysa hp=9 weapon=axe:1d8", "pc Kor", "npc Orc hp=30 ac=5")
    async with serving(table) as at:
        await at.j(at.ysa, "attack Orc axe 1d20 dice=19")
        hit = at.message(at.head)
        assert "Orc −" in answer(await at.ysa.click(hit, label=labels(hit)[0]))


@on_a_loop
async def test_a_secret_ask_is_answered_from_a_direct_message(table):
    async with serving(table) as at:
        await at.elsewhere("session start", "secret ask Ysa mind : the draught")
        ask = at.message(at.head, at.ysa.user.dm_channel)
        assert "the draught" in answer(await at.ysa.user.click(ask, label="Roll"))
        assert "draught" in at.direct(at.gm)[-1] and "draught" not in str(at.seen())

        await at.elsewhere("secret ask Ysa mind")
        ask = at.message(at.head, at.ysa.user.dm_channel)
        at.guild.remove_member(at.ysa)
        assert "no seat" in answer(await at.ysa.user.click(ask, label="Roll"))


@on_a_loop
async def test_two_readings_are_buttons_and_only_one_counts(table):
    async with serving(table) as at:
        before = at.head
        (question,) = replies(await at.gm.slash(at.channel, "j", line="le garde perd 2"))
        first, second = labels(question.message)
        assert at.head == before and "Garde1" in first
        await at.gm.click(question, label=second)
        await at.gm.click(question, label=first)
        assert at.head == before + 1 and table["Garde2"]["vitality"] == 4


@on_a_loop
async def test_reading_commands_record_nothing_and_take_no_other_audience(table):
    table.play("session start", "roll Kor vigor 45 : the hatch", "secret roll Zorglub 1d6")
    table.play('quest "Find Mila"', 'secret quest "Serve Zorglub"')
    expected = {
        **dict.fromkeys(("état Kor", "combien de pv a Kor ?", "historique Kor"), "Kor"),
        **dict.fromkeys(("why 6", "pourquoi #6", "recap 1", "cherche hatch"), "hatch"),
        "why Kor vitality": "13",
        "odds agility": "%",
        "reçu": "journal-",
        "help roll": "roll",
        **dict.fromkeys(("status --as gm", "log --as=gm", "recap -o x.md", "why"), "one too many"),
        "why 7": "no entry",
        "log --session x": "not a session",
        "summary file=x": "Ask the GM",
        **dict.fromkeys(("about Kor", "qui est Kor ?", "fiche Kor --all"), "hatch"),
        "quests": "Mila",
        "about": "Mila",
        "about Zorg": "“Zorg”",
        "stats": "dice",
        "help": "search WORDS",
    }
    async with serving(table) as at:
        for line, words in expected.items():
            said = await at.j(at.ysa, line)
            assert words.lower() in said.lower() and "Zorglub" not in said, line
        assert at.head == 9 and at.seen() == []


@on_a_loop
async def test_autocomplete_knows_only_what_its_speaker_does(table):
    async with serving(table) as at:
        assert await at.choices(at.gm, "attack Kor Z") == ["attack Kor Z", "attack Kor Zorglub"]
        assert await at.choices(at.ysa, "attack Z") == ["attack Z"]
        assert "attack Garde2" in await at.choices(at.ysa, "attack G")
        assert len(await at.choices(at.gm, "")) == 25
        assert (await at.choices(at.ysa, ""))[:3] == ["help", "roll", "status"]
        assert await at.choices(at.onlooker, "attack G") == []
        assert await at.choices(at.gm, "note " + "x" * 100) == []


@on_a_loop
async def test_a_french_table_is_answered_in_french(new_table):
    table = new_table("mahamoth", "fr")
    table.play(*CASTS["mahamoth"])
    async with serving(table) as at:
        assert "vitalité" in await at.j(at.ysa, "je perds 2 pv")
        assert "pas de place" in await at.j(at.onlooker, "état")
        synced = {one.name: one for one in await at.env.bot.tree.fetch_commands()}
        assert list(synced["join"].name_localizations.values()) == ["rejoindre"]
        assert list(synced["j"].options[0].name_localizations.values()) == ["ligne"]
