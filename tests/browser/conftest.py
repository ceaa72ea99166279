import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.site import site_under_test
from tests.needs import need

PATIENCE_MS = 90_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def page():
    """Fails the test on any script error or blocked resource.

    Playwright is stopped after each test: Django refuses queries while its event loop runs.
    """
    chromium = need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium on PATH")
    problems = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        opened = browser.new_page()
        opened.set_default_timeout(PATIENCE_MS)
        opened.on("pageerror", lambda error: problems.append(str(error)))
        opened.on(
            "console", lambda line: "Content Security Policy" in line.text and problems.append(line.text)
        )
        yield opened
        browser.close()
    assert problems == []


@pytest.fixture
def site(tmp_path):
    """Not yet started, so that a test can import files first."""
    with site_under_test(tmp_path / "data") as made:
        yield made
