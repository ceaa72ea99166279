from playwright.sync_api import expect

from tests.browser.conftest import page, site  # noqa: F401
from tests.browser.site import assert_accessible


def test_declining_and_undoing_happen_in_place(page, site):  # noqa: F811
    site.start("--demo")
    page.goto(site.url)
    page.get_by_role("button", name="Employee").first.click()
    next_step, change = page.locator(".step.next h3"), page.locator("#change")
    title = next_step.inner_text()
    page.evaluate("window.notReloaded = true")

    page.get_by_text("Decline…").first.click()
    page.get_by_label("Reason").first.fill("Too basic")
    page.keyboard.press("Enter")
    expect(change).to_contain_text(f"You declined “{title}”")
    expect(change).to_be_focused()
    expect(next_step).not_to_have_text(title)
    assert_accessible(page)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(next_step).to_have_text(title)
    assert page.evaluate("window.notReloaded")
