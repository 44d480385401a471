"""A player checks the journal in Chromium."""

import pytest
from playwright.sync_api import expect

from journal.evidence.receipt import receipt


def verify(page, pasted=""):
    page.get_by_label("A receipt").fill(pasted)
    page.get_by_role("button", name="Verify").click()
    page.wait_for_selector("#verdict p")
    return page.locator("#verdict")


@pytest.mark.parametrize("served", [False, True], ids=["from a file", "over http"])
def test_a_good_export_verifies_against_a_kept_receipt(story, published, serve, visit, served):
    kept = receipt(story.campaign)
    story.play("secret note Arsenic", "note Après le reçu.")
    page = visit(f"{serve(story).url}verify.html" if served else published(story) / "verify.html")
    verdict = verify(page, f"Keep this: {kept}")
    expect(verdict).to_contain_text("nothing up to entry 20 has changed")
    expect(verdict).to_contain_text("1 verified against its seed, 1 typed")
    expect(verify(page)).to_contain_text("Only a receipt kept from earlier")


def test_a_changed_face_is_caught_at_its_entry(story, published, visit):
    site = published(story)
    for name in ("export.js", "export.jsonl"):
        (site / name).write_bytes((site / name).read_bytes().replace(b"[2,5,6]", b"[2,6,6]"))
    verdict = verify(visit(site / "verify.html"))
    expect(verdict).to_contain_text("Verification failed: 1 problem, starting at entry 7.")
    expect(verdict).to_contain_text("#7 An event does not match its hash")


def test_a_chosen_export_with_its_tail_cut_fails_the_receipt(story, published, visit, tmp_path):
    story.run("export", "-o", tmp_path / "older.jsonl")
    story.play("wound Kor 1")
    page = visit(published(story) / "verify.html")
    page.get_by_label("Export file").set_input_files(tmp_path / "older.jsonl")
    expect(verify(page, receipt(story.campaign))).to_contain_text("#21 History stops before")


def test_a_mangled_receipt_accuses_nobody(story, published, visit):
    verdict = verify(visit(published(story) / "verify.html"), "<b>journal-12")
    expect(verdict.locator("h2")).to_have_text("“<b>journal-12” is not a receipt.")


def test_a_verdict_goes_when_the_receipt_or_the_file_changes(story, published, visit):
    site, kept = published(story), receipt(story.campaign)
    page = visit(site / "verify.html")
    expect(verify(page, kept)).to_have_class("good")
    page.get_by_label("A receipt").press("Backspace")
    expect(page.locator("#verdict")).to_be_empty()
    expect(verify(page, kept)).to_contain_text("only proves something if you kept it before")
    page.get_by_label("Export file").set_input_files(site / "index.html")
    expect(page.locator("#verdict")).to_be_empty()


def test_a_verdict_that_comes_after_a_change_is_dropped(story, serve, visit):
    page, held = visit(f"{serve(story).url}verify.html"), []
    page.route("**/export.jsonl", lambda route: held.append(route))
    page.get_by_label("A receipt").fill(receipt(story.campaign))
    with page.expect_request("**/export.jsonl"):
        page.get_by_role("button", name="Verify").click()
    page.get_by_label("A receipt").fill("another")
    with page.expect_event("requestfinished"):
        held[0].continue_()
    page.wait_for_timeout(200)
    expect(page.locator("#verdict")).to_be_empty()


def test_the_verdict_says_what_was_checked_and_what_was_not(story, published, visit):
    first = receipt(story.campaign)
    story.play("secret note Arsenic", "roll Kor 1d6", "undo")
    second = receipt(story.campaign)
    site = published(story)
    (site / "export.jsonl").write_text("forged")
    page = visit(site / "verify.html")
    verdict = verify(page, f"{first}\n{second}")
    checked, unchecked = verdict.locator("ul").all_inner_texts()
    expect(verdict.locator("h2")).to_have_text("Your receipts hold")
    expect(verdict).to_contain_text("1 generated roll was voided.")
    for words in ("export.js, the copy", "receipt of entry 20", "receipt of entry 23", "of 1 roll"):
        assert words in checked
    for words in ("The pages of this site", "The export.jsonl in", "1 entry is secret", "sealed"):
        assert words in unchecked
    with page.expect_download() as offered:
        page.get_by_role("link", name="Download").click()
    assert offered.value.path().read_text("utf-8") == story.run("export").out
    expect(verify(page, f"{first}\n{second[:-9]}").locator("h2")).to_contain_text("not a receipt")


def test_a_file_saved_again_reads_as_it_did_or_the_failure_says_so(story, published, visit):
    page, kept = visit(published(story) / "verify.html"), receipt(story.campaign)
    export = story.run("export").out.replace("\n", "\r\n")

    def choose(content):
        chosen = {"name": "mine.jsonl", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("Export file").set_input_files(chosen)
        return verify(page, kept)

    marked = (f"\ufeff{export}".encode(one) for one in ("utf-8", "utf-16-le", "utf-16-be"))
    for content in (*marked, export.encode("cp1252")):
        expect(choose(content)).to_have_class("good")
    verdict = choose(export.encode("latin-1", "replace"))  # which has no œ
    expect(verdict).to_have_class("bad")
    expect(verdict).to_contain_text("Another program has saved this file again")
    expect(choose(export.replace("lourd", "léger").encode())).not_to_contain_text("Another program")


def test_a_failure_calls_nothing_checked_and_names_its_innocent_cause(story, published, visit):
    page, kept = visit(published(story) / "verify.html"), receipt(story.campaign)
    story.play("note Too late for the site.")
    _, campaign, _, head = kept.split("-")
    for pasted, title, cause in (
        (kept.replace(head, "0" * 64), "starting at entry 20.", "not copied exactly"),
        (kept.replace(campaign, "0" * 16), "failed: 1 problem.", "not copied exactly"),
        (receipt(story.campaign), "starting at entry 21.", "older than the receipt"),
    ):
        verdict = verify(page, pasted)
        expect(verdict.locator("h2")).to_contain_text(title)
        expect(verdict.locator("p").first).to_contain_text(cause)
        expect(verdict.locator("h3")).to_have_text(["File read"])
        expect(verdict).not_to_contain_text("#0")
