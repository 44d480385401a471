"""The system's Chromium, under Playwright."""

import os
import shutil

import pytest

QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync")


def give_up(reason):
    (pytest.fail if os.environ.get("JOURNAL_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


def chromium_path():
    names = (os.environ.get("JOURNAL_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    return path or give_up("no Chromium on PATH or in JOURNAL_CHROMIUM")


def launch(browser_type, path):
    return browser_type.launch(
        executable_path=path, args=[*QUIET, "--disable-gpu", "--disable-quic"]
    )


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # here, since `make windows` has none

    path = chromium_path()
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, path)
