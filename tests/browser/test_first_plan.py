"""From a first start and a real catalogue to an employee's proven plan."""

import json

from playwright.sync_api import expect

from tests.browser.site import PASSWORD, assert_accessible
from tests.needs import shared


def import_file(page, kind, path, provider=""):
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Import and export").click()
    page.get_by_role("radio", name=kind, exact=True).check()
    page.get_by_label("File", exact=True).set_input_files(path)
    page.get_by_label("Provider", exact=True).fill(provider)
    page.get_by_role("button", name="Upload and preview").click()
    expect(page.get_by_text("Preview: nothing is stored yet")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("The import is done")).to_be_visible()


def test_the_checklist_and_its_sample_files_lead_to_a_first_plan(site, page, tmp_path):
    site.start()
    site.create_administrator(page)
    for task, onward in (
        ("Import a catalogue", "Continue setting up"),
        ("Define a role", "Continue setting up"),
        ("Add people", "See people's plans"),
    ):
        buttons = page.get_by_role("group", name=task)
        with page.expect_download() as started:
            buttons.get_by_role("link", name="Sample file").click()
        sample = tmp_path / started.value.suggested_filename
        started.value.save_as(sample)
        buttons.get_by_role("link", name="Import a file").click()
        page.get_by_label("File", exact=True).set_input_files(sample)
        page.get_by_role("button", name="Upload and preview").click()
        page.get_by_role("button", name="Import", exact=True).click()
        page.get_by_role("link", name=onward).click()
    newcomer = page.get_by_role("link", name="Sample Newcomer")
    expect(newcomer).to_be_visible()
    # The list reloads itself when the plans are ready, and a click at that instant would be lost.
    expect(page.get_by_text("are being worked out")).to_have_count(0)
    newcomer.click()
    page.get_by_role("link", name="Open the plan").click()
    expect(page.get_by_text("Proven shortest").first).to_be_visible()


def test_first_start_to_a_proven_plan(site, page, tmp_path):
    staff = tmp_path / "staff.csv"
    staff.write_text("id,name,email,profile\n007,Nora Newcomer,nora@example.com,Middle Java developer\n")
    site.start()
    site.create_administrator(page)
    import_file(page, "Catalogue", shared("catalogs/pluralsight_courses.csv"), provider="Pluralsight")
    import_file(page, "Catalogue", shared("catalogs/pluralsight_marks.csv"))
    import_file(page, "Roles", shared("ecf/middle_java_developer.csv"))
    import_file(page, "People", staff)

    page.get_by_role("link", name="See the result").click()
    page.get_by_role("link", name="Nora Newcomer").click()
    page.get_by_role("button", name="Invite").click()
    invitation = page.locator("input[readonly]").input_value()
    page.context.clear_cookies()
    page.goto(invitation)
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Save and sign in").click()

    for words in ("7 steps to go", "27 h 1 min", "Proven shortest", "Documentation Production, level 3"):
        expect(page.get_by_text(words).first).to_be_visible()
    assert_accessible(page)
    plan = json.loads(site.command("plan", "007", "--json"))
    assert (len(plan["steps"]), plan["minutes"], plan["proven"]) == (7, 1621, True)
    assert plan["uncovered"] == ["B.5:3"]
