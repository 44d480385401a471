"""The site and a seat work in the engines of Firefox and Safari too."""

from contextlib import closing

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from journal.evidence.receipt import receipt
from journal.seats import LINK_LIFE, Keyring

pytestmark = pytest.mark.long
_TEXT = "return [...document.querySelectorAll(arguments[0])].map((it) => it.innerText).join(' ')"


def find(driver, selector):
    return driver.find_element("css selector", selector)


def shows(driver, selector, text):
    wait = WebDriverWait(driver, 20, 0.1)
    wait.until(lambda _: text in driver.execute_script(_TEXT, selector), f"{selector}: {text}")


def test_no_page_of_the_site_is_wider_than_the_window(driver, story, published):
    for page in published(story).glob("*.html"):
        driver.get(page.as_uri())
        widths = "return [document.documentElement.scrollWidth, innerWidth]"
        content, window = driver.execute_script(widths)
        assert 0 < content <= window, page.name


def test_a_search_leads_to_a_replay_that_steps(driver, story, published):
    driver.get((published(story) / "search.html").as_uri())
    find(driver, "[type=search]").send_keys("HAGGLING")
    find(driver, "#results a[href^=replay]").click()
    shows(driver, "#stage", "haggling")
    ActionChains(driver).send_keys(Keys.ARROW_RIGHT).perform()
    shows(driver, "#stage", "climbing")


def test_verify_tells_a_true_receipt_from_a_false_one(driver, story, published):
    true, site = str(receipt(story.campaign)), published(story)
    false = true[:-1] + ("1" if true.endswith("0") else "0")
    for typed, verdict in {true: "good", false: "bad"}.items():
        driver.get((site / "verify.html").as_uri())
        find(driver, "#receipt").send_keys(typed)
        find(driver, "#check button").click()
        assert find(driver, f"#verdict .{verdict}, #verdict.{verdict}").is_displayed()


def test_a_seat_rolls_and_follows_the_table(driver, new_table, served):
    table = new_table("mahamoth")
    table.play("pc Ysa agility=2 vigor=1", "session start")
    with closing(Keyring(table.folder, table.campaign.about.id)) as keys:
        key = keys.issue(table.view().character("Ysa").id, life=LINK_LIFE)
    driver.get(f"{served(table).url}enter?key={key}")
    shows(driver, ".me h1", "Ysa")
    table.play("wound Ysa 4 : a loose crate")
    shows(driver, "#latest", "a loose crate")
    shows(driver, ".me .meter b", "7")
    find(driver, "#traits button").click()
    find(driver, "#tray .go").click()
    shows(driver, "#latest", "#4")
    (rolled,) = table.view().events_of("roll.made")
    assert rolled["author"] == rolled["who"]
