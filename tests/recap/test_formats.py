import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from projections.recap import discord
from projections.rendering import Links, Renderer
from projections.writing.markdown import escape_markdown

# As careless a reader as there is: raw HTML on, and any address linked.
CARELESS = MarkdownIt("commonmark").enable("strikethrough")
CARELESS.validateLink = lambda url: True
HOSTILE = [
    "<script>alert(1)</script>",
    "{{ 7*7 }} {{ 7*7 }}",
    "[x](javascript:alert(1))",
    "[x](../secret)",
    "<img src=x onerror=alert(1)>",
]


def page(read, format, **options):
    text = read.text(format, **options)
    return LexborHTMLParser(text if format == "html" else CARELESS.render(text))


@pytest.mark.parametrize("format", ["md", "html", "discord"])
@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_stays_text(table, read, format, text):
    name = f'"{text}"'
    table.play(f"pc {name} hp=1 : {text}", f"session start : {text}", f"scene {text}")
    table.play(f"note {text}", f"quote {name} : {text}", f"roll {name} 1d20 dice=20 : {text}")
    table.play(f"combat start : {text}", f"wound {name} 1", f"gain party item={name}")
    table.play(f"summary : {text}")
    for whole in (False, True):
        html = page(read, format, whole=whole)
        assert html.css("script, img") == []
        assert all(link.attributes["href"][0] == "#" for link in html.css("a[href]"))
        assert html.body.text().count(text) >= 5


@settings(max_examples=300)
@given(st.text("\\`*_[]()<>&#!~|-+=.1a ;:", min_size=1).map(str.strip).filter(bool))
def test_escaped_text_reads_back_the_same(text):
    html = LexborHTMLParser(CARELESS.render(escape_markdown(text)))
    assert [(node.tag, node.text()) for node in html.css("body *")] == [("p", text)]


@pytest.mark.parametrize("format", ["md", "html"])
def test_a_note_keeps_its_markdown_and_loads_nothing(table, read, format):
    source = "# Map\n\n- **bold** `<b>`\n- ![the map](https://example.org/m.png)\n\n> so![[Ysa]]"
    table.play("session start", f"summary : {source}")
    html = page(read, format)
    found = [html.css_first(tag).text() for tag in ("h4", "li strong", "li code", "a[href^=http]")]
    assert found == ["Map", "bold", "<b>", "the map"]
    assert html.css("img") == [] and "so!Ysa" in html.css_first("blockquote").text()


def test_a_mention_links_only_a_character_that_the_audience_knows(table):
    table.play("pc Isa", "rename Isa Ysa", "secret npc Spy")
    renderer = Renderer(table.view("players"))
    template = renderer.environment.from_string("{{ '[[isa]], [[Isa|she]], [[Spy]]'|prose }}")
    html = template.render(links=Links(character=lambda id: f"{id}.html"))
    assert html == '<p><a href="c1.html">Ysa</a>, <a href="c1.html">she</a>, Spy</p>'


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("format", ["md", "html"])
def test_each_sentence_links_to_its_line_in_the_folded_log(table, read, format, whole):
    table.play("pc Ysa hp=2", "roll Ysa 1d20 dice=1 : a leap", "wound Ysa 2", "quote Ysa : Ow.")
    html = page(read, format, whole=whole)
    links = {link.attributes["href"] for link in html.css("a[href]")}
    assert links == {"#entry-2", "#entry-3", "#entry-4"}
    assert all(html.css_first(f"details:not([open]) {link}") for link in links)


@pytest.mark.parametrize("word", ["lorem ipsum. ", "x", "🎲", "*", "@here "])
def test_one_huge_note_is_cut_into_messages_with_nothing_lost(table, read, word):
    table.play("session start", f"note a{word * (9000 // len(word))}", f"quote : {word * 1400}")
    parts = read.parts("discord")
    assert len(parts) > 4 and max(map(discord.length, parts)) <= 2000
    assert not any(part.endswith("\\") for part in parts)
    letters = word.split()[0].lstrip("@")
    assert "".join(parts).count(letters) >= 9000 // len(word) + 1400


def test_a_cut_code_block_is_closed_and_opened_again():
    parts = discord.messages("```\n" + "a line of the map\n" * 300 + "```")
    assert len(parts) == 3
    assert all(part[:4] == "```\n" and part[-4:] == "\n```" and len(part) <= 2000 for part in parts)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("See https://x.org/a_b_/~c?d=e*f.", "See <https://x.org/a_b_/~c?d=e*f>."),
        ("https://x.org/__init__/_a_/b", "<https://x.org/__init__/_a_/b>"),
        ("(https://x.org/Troll_(myth))", "(<https://x.org/Troll_(myth)>)"),
        ("*https://x.org/a* _https://x.org/b_", "*<https://x.org/a>* _<https://x.org/b>_"),
        ("<https://x.org/a_> [https://x.org](https://x.org)", "<https://x.org/a_> <https://x.org>"),
        ("[https://x.org](https://y.org)", "<https://x.org> (<https://y.org>)"),
        ("[the map](https://x.org/a_)", "[the map](https://x.org/a_)"),
        ("[write](mailto:a@x.org) <a@x.org>", "write (a@x.org) a@x.org"),
    ],
)
def test_an_address_reaches_discord_whole(table, read, typed, sent):
    table.play("session start", f"note {typed}")
    assert sent in read.text("discord").split("\n")


def test_discord_gets_the_story_without_entry_numbers(table, read):
    table.play("pc Ysa hp=9", "session start", "wound Ysa 9 : a fall", "gain Ysa item=rope")
    for text in (read.text("discord"), read.text("discord", whole=True)):
        assert "Ysa" in text and not re.search(r"#\d", text)


def test_discord_notifies_nobody(table, read):
    pings = "@everyone x@here <@12> <@&34> <@!56> `@everyone` &#64;everyone @Bob"
    table.play('pc "@everyone"', f"session start : {pings}", f"note {pings} ysa@example.org")
    text = read.text("discord")
    assert re.findall("@[^\u200b]+?\\b", text) == ["@example"]
