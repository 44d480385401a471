"""Search, in Chromium."""

from playwright.sync_api import expect

FAMILIES = {
    "fr": [
        "promis promettent promettre promet promise promesse promettaient",
        "trouve trouvent trouvees trouver trouvait trouva",
        "appris apprennent apprendre apprend",
        "decouvert decouvrent decouvrir decouvre",
        "trahi trahissent trahir trahie",
        "ami amis amie amies",
        "cheval chevaux",
        "mort meurt mourir mortes",
        "promenade promenades",
        "pris prennent",
        "tonneau tonneaux",
        "bijou bijoux",
        "dieu dieux",
    ],
    "en": [
        "promise promised promises promising",
        "steal stolen stealing",
        "spy spies",
        "rob robbed",
        "thief thieves",
    ],
}


def test_the_forms_of_a_word_share_a_stem_that_no_other_word_has(table, published, visit):
    page = visit(published(table) / "search.html")
    for lang, families in FAMILIES.items():
        stem = f"words => [...new Set(words.split(' ').map(one => stemOf(one, '{lang}')))]"
        stems = [page.evaluate(stem, family) for family in families]
        assert [found for found in stems if len(found) > 1] == []
        assert len({found[0] for found in stems}) == len(families)


def test_search_gets_past_punctuation_and_conjugation(new_table, published, visit):
    table = new_table(lang="fr")
    table.play("note Ils promettent de fermer l'écoutille.", "note C'est promis.", "note Promenade")
    page = visit(published(table) / "search.html")
    for query, expected in {
        "ecoutille,": ["écoutille"],
        "(l’écoutille ?)": ["écoutille"],
        "promis": ["promis", "promettent"],
        "fermée": ["fermer"],
    }.items():
        page.get_by_role("searchbox").fill(query)
        expect(page.locator("mark")).to_have_text(expected)
    page.get_by_role("searchbox").fill("#2")
    expect(page.locator("#results p")).to_have_count(1)


def test_search_finds_the_recaps_own_words(story, published, visit):
    site = published(story)
    page = visit(site / "session-1.html")
    sentence = page.locator(".recap-fight p > span").last.inner_text()
    page.goto((site / "search.html").as_uri())
    page.get_by_role("searchbox").fill(sentence)
    page.get_by_role("link", name="Session 1 · Recap").first.click()
    expect(page.locator(".sought")).to_contain_text(sentence)
    expect(page.locator(".sought")).to_be_in_viewport()


def test_back_returns_to_the_result_that_was_opened(table, published, visit):
    table.play(*(f"note Rain {number}" for number in range(60)))
    page = visit(published(table) / "search.html")
    page.get_by_role("searchbox").fill("rain")
    page.get_by_role("button", name="Show more").click()
    opened = page.locator("#results a").nth(57)
    opened.click()
    expect(page.locator("#stage")).to_contain_text("Rain 57")
    page.go_back()
    expect(opened).to_be_focused()
    expect(opened).to_be_in_viewport()
