"""From a catalogue without marks to a plan, by keyboard."""

import json

from playwright.sync_api import expect

from tests.browser.site import assert_accessible

CATALOGUE = """id,title,minutes,description
kotlin,Kotlin Fundamentals,300,Learn to program in Kotlin.
python,Python Fundamentals,300,Learn to program in Python.
testing,Software Testing Fundamentals,240,Design and run test cases.
overview,Kotlin: The Big Picture,130,What the Kotlin language is for.
"""
PROFILES = "profile,competence,level,rank,tag\nKotlin developer,B.1,1,1,\nKotlin developer,,,,Kotlin\n"
PEOPLE = "id,name,email,profile,role\n007,Nora Newcomer,nora@example.com,Kotlin developer,hr\n"


def test_a_raw_catalogue_becomes_a_plan(site, page, tmp_path):
    def steps():
        return json.loads(site.command("plan", "007", "--json"))["steps"]

    def press(key, then):
        page.wait_for_load_state()
        page.keyboard.press(key)
        expect(page.get_by_text(then)).to_be_visible()

    for kind, text in (("profiles", PROFILES), ("people", PEOPLE), ("catalog", CATALOGUE)):
        (tmp_path / "file.csv").write_text(text)
        site.command("import", kind, tmp_path / "file.csv")
    site.start()
    site.sign_in(page, "nora@example.com")
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Marking").click()

    expect(page.get_by_text("Kotlin: 1 person aiming for Kotlin developer")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert_accessible(page)
    assert steps() == []
    press("r", then="Your last decision: Rejected “Kotlin Fundamentals”")
    press("u", then="Undone")
    press("a", then="Your last decision: Accepted “Kotlin Fundamentals”")
    press("n", then="2 of 2 to review")
    press("c", then="Levels that it teaches")
    assert_accessible(page)
    press("Control+Enter", then="Your last decision: Corrected")

    page.get_by_role("link", name="Accept in bulk").click()
    page.get_by_label("60%: 1 object").check()
    assert_accessible(page)
    page.get_by_role("button", name="Accept all").click()
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert steps() == ["kotlin"]
