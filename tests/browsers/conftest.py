"""Debian's Firefox and WebKit, under Selenium: Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.chromium import give_up
from tests.site.conftest import published, story  # noqa: F401
from tests.web.conftest import served  # noqa: F401

_STAY_HOME = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,",
}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or give_up(f"no {names[0]} on PATH")


def firefox(webdriver, cleanup):
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(program("firefox-esr", "firefox"))
    options.add_argument("-headless")
    options.preferences.update(_STAY_HOME)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(webdriver, cleanup):
    """It has no headless mode."""
    driver = program("WebKitWebDriver")
    screen = subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE)
    cleanup.enter_context(screen)
    cleanup.callback(screen.terminate)
    environment = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
    service = webdriver.WebKitGTKService(driver, env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    from selenium import webdriver

    with ExitStack() as cleanup:
        opened = cleanup.enter_context(request.param(webdriver, cleanup))
        opened.set_window_size(500, 900)
        opened.implicitly_wait(20)
        yield opened
