"""Tables, callouts and tasks, wherever a GM's Markdown is set."""

import pytest

from projections.writing import markdown, prose

TABLE = "| Who | Owes |\n|:-:|---|\n| [[Ysa|the pilot]] | `a\\|b` <b> |"


@pytest.fixture
def view(table):
    table.play("pc Ysa")
    return table.view()


def as_html(view, source):
    return prose.as_html(view, source, lambda id: "ysa.html").replace("\n", "")


def test_a_link_with_a_label_stays_in_its_cell(view):
    assert as_html(view, TABLE) == (
        "<table><thead><tr><th>Who</th><th>Owes</th></tr></thead><tbody><tr>"
        '<td><a href="ysa.html">the pilot</a></td><td><code>a|b</code> &lt;b&gt;</td>'
        "</tr></tbody></table>"
    )
    assert prose.as_plain(view, TABLE) == "Who Owes the pilot a|b <b>"


@pytest.mark.parametrize(
    ("escape", "written"),
    [
        (markdown.escape_markdown, "| Who | Owes |\n| --- | --- |\n| the pilot | `a\\|b` &lt;b> |"),
        (markdown.escape_discord, "Who · Owes\nthe pilot · `a|b` \\<b>"),
    ],
)
def test_a_table_is_written_out_again(view, escape, written):
    assert markdown.write(prose.parse(view, TABLE), escape) == written


@pytest.mark.parametrize(
    ("source", "inside"),
    [
        ("> [!tip]- Rumour\n> He lies.", "<p><strong>Rumour</strong><br>He lies.</p>"),
        ("> [!infobox|right wide]\n> - tall", "<ul><li>tall</li></ul>"),
        ("> [!quote]\n> Never.", "<p>Never.</p>"),
    ],
)
def test_a_callout_shows_its_title_and_not_its_type(view, source, inside):
    assert as_html(view, source) == f'<blockquote class="callout">{inside}</blockquote>'


def test_tasks_get_boxes(view):
    assert prose.as_plain(view, "- [ ] rope\n- [x] lamp") == "☐ rope ☑ lamp"


def test_obsidian_reads_no_comment_tag_or_formula_into_text():
    escaped = markdown.escape_obsidian("%%a%% 5% #tag #12 ==b== $5 c:: d [[e]] <%")
    assert escaped == r"\%\%a\%\% 5% \#tag #12 =\=b=\= \$5 c:\: d \[\[e\]\] &lt;\%"
