"""Signing in through a real OpenID provider, and with a second step."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.site import PASSWORD, assert_accessible
from tests.nextrung.accounts.helpers import code, openid_provider, register


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_only_a_verified_address_signs_in(site, page, tmp_path):
    staff = tmp_path / "staff.csv"
    staff.write_text("id,name,email\n7,Nora Newcomer,nora@example.com\n")
    site.command("import", "people", staff)
    hosts = set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))

    def sign_on(subject):
        press(page, "Sign in with Example ID")
        page.get_by_placeholder("sub").fill(subject)
        press(page, "Authorize")

    with openid_provider() as issuer:
        register(issuer, "unverified", email="nora@example.com", email_verified=False)
        register(issuer, "verified", email="nora@example.com", email_verified=True)
        site.environment |= {
            "NEXTRUNG_OIDC_ISSUER": issuer,
            "NEXTRUNG_OIDC_CLIENT_ID": "nextrung",
            "NEXTRUNG_OIDC_CLIENT_SECRET": "secret",
            "NEXTRUNG_OIDC_NAME": "Example ID",
        }
        site.start()
        page.goto(f"{site.url}/accounts/")
        assert_accessible(page)
        sign_on("unverified")
        expect(page.get_by_text("has not verified the address nora@example.com")).to_be_visible()
        assert_accessible(page)
        page.goto(f"{site.url}/accounts/")
        sign_on("verified")
        expect(page.get_by_role("heading", name="Nora Newcomer")).to_be_visible()
        assert_accessible(page)
    assert hosts <= {"127.0.0.1", "localhost"}


def test_two_step_sign_in(site, page):
    def sign_in_again(typed):
        press(page, "Sign out")
        page.get_by_label("Email").fill("ada@example.com")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Sign in")
        page.get_by_label("Code").fill("0")
        press(page, "Sign in")
        expect(page.get_by_text("Incorrect code")).to_be_visible()
        assert_accessible(page)
        page.get_by_label("Code").fill(typed)
        press(page, "Sign in")

    def open_tab():
        page.get_by_role("navigation", name="Main").get_by_role("link", name="Account", exact=True).click()
        page.get_by_role("link", name="Two-step sign-in").click()

    site.start()
    site.create_administrator(page)
    open_tab()
    page.get_by_role("link", name="Turn on").click()
    secret = page.get_by_label("Or type this key").input_value()
    assert_accessible(page)
    page.get_by_label("Code", exact=True).fill(code(secret))
    press(page, "Turn on")
    spare = page.locator("li code").first.inner_text()
    assert_accessible(page)
    sign_in_again(code(secret, ahead=30))
    sign_in_again(spare)
    open_tab()
    expect(page.get_by_text("You have 9 recovery codes left")).to_be_visible()
