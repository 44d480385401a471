"""Which words of a note a `reveal` may show."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.obsidian.secrets import closed_up, part

SECRETS = [
    "%%POISON%%",
    "%% one\n\nPOISON\n\n# three %%",
    "%%\n```\na %% b\n```\nPOISON\n%%",
    "%% `a %% b` POISON %%",
    "%% it`s POISON %% %% and l`autre POISON %%",
    "<!-- POISON -->",
    "<!-- a <!-- b --> POISON -->",
    "<!-- a %% b --> %% POISON %%",
    "%% secret %%\nPOISON\n%% secret %%\nPOISON\n%% /secret %%\nPOISON\n%% /secret %%",
    "<!-- GM start -->\n\nPOISON\n\n<!-- GM end -->",
    "<!-- SerializedQuery: LIST -->\n- [[POISON]]\n\n<!-- SerializedQuery END -->",
    '<div class="gm-only">a <div>b</div>\n\nPOISON</div>',
    '<span style="display: none">POISON</span>',
    "<details><summary>Spoiler</summary>\n\nPOISON\n\n</details>",
    "> [!secret] POISON",
    ">[!GM]-\n>POISON\n>\n>POISON",
    "> [!Privé]+\n> POISON\nPOISON, with no mark",
    "> [!note]- Réservé au MJ\n> POISON",
    "> [!info|dm-only]\n> POISON",
    "> [!secret]\n> > [!tip] POISON\n> > POISON\n>\n> POISON",
    "> [!secret]\n> > [!secret]\n> > POISON\n>\n> POISON",
    "> [!secret]\n> ```\n> a\n>\n> ```\n> POISON",
    "> [!secret]\n%% a\n\nb %%\n> POISON",
    "> [!secret] a %% b\n\nc %% POISON\n> POISON",
    "%% a %%> [!secret]\n> POISON",
    "- > [!secret]\n  > POISON",
    "\t> [!secret]\n\t> POISON",
    "```ad-secret\nPOISON\n\nPOISON\n```",
    "```ad-note\ntitle: GM only\nPOISON\n```",
    "```statblock\nname: POISON\n```",
    '```dataview\nLIST FROM "POISON"\n```',
    "```dataviewjs\ndv.pages('#POISON')\n```",
    "#npc #POISON",
    "secret:: POISON",
    "GM: POISON\nPOISON",
    "**Secret :** POISON",
    "**DM notes**:\n\n- POISON\n- POISON",
    "(MJ : POISON)",
    "- [gm:: POISON, see [[Orsk]] POISON]",
]


def shown(text):
    return closed_up(part(text).open)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_leaves_no_trace_and_is_kept_for_the_gm(secret):
    note = f"Before.\n\n{secret}\n\nAfter."
    assert shown(note) == "Before.\n\nAfter."
    assert "".join(part(note).secrets).count("POISON") == secret.count("POISON")


@given(st.lists(st.sampled_from([*SECRETS, "Open.", "# Title", "`code`", "> quoted", "- item"])))
def test_no_secret_closes_another_early(blocks):
    assert "POISON" not in shown("\n\n".join(blocks))


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("He is %%not%% kind %%at all%%.", "He is kind."),
        ("Open. %% never closed\n\nPOISON", "Open."),
        ("Open. <!-- never closed\n\nPOISON", "Open."),
        ("```\nnever closed\n\n%%POISON%%", "```\nnever closed"),
        ("> ```dataview\n> LIST\n\n%%POISON%%\n\n```", "> ```dataview\n> LIST\n\n```"),
        ("- one\n- %%POISON%%\n- two", "- one\n- two"),
        ("> [!tip]\n> a\n> > [!secret]\n> > POISON\n>\n> b", "> [!tip]\n> a\n>\n> b"),
        ("> [!tip]\n> a\n>\n> > [!gm]\n> > POISON", "> [!tip]\n> a"),
        ("## Notes MJ\nPOISON\n### Plan\nPOISON\n## Look\nTall.", "## Look\nTall."),
        ("Tall.\n##\xa0Notes\xa0MJ\nPOISON", "Tall."),
        ("Tall.\n\nSecrets\n---\nPOISON", "Tall."),
        ("## Secrets\n```\n## no heading\n```\nPOISON", ""),
        ("## Secrets\n> ## in a quotation\n\nPOISON", ""),
        ("## His POISON\n> [!secret]\n> POISON\n\n## Look\nTall.", "## Look\nTall."),
        ("```ad-note\nOpen. %%POISON%%\n```", "```ad-note\nOpen.\n```"),
        ("```mermaid\nA --> B\n%% POISON\n```", "```mermaid\nA --> B\n```"),
    ],
)
def test_what_is_left_reads_as_if_nothing_had_been_there(note, expected):
    assert shown(note) == expected


@pytest.mark.parametrize(
    "note",
    [
        "Write `%%` for a comment, and `%%` again.",
        "```\n%% code %%\n\n\n<!-- code -->\n> [!secret]\n```",
        "> [!warning] The secretary\n> Is late.",
        "## Goals\n\n## Look\nA secret door. 50% off, 20% more.",
        "race:: elf\n\n<% tp.file.title %>\n\n```sql\nSELECT 1\n```",
    ],
)
def test_the_rest_stays_as_it_is(note):
    assert shown(note) == note
