"""From a suggestion through a seat, help and a rating to another suggestion; and HR forming classes."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import assert_accessible

FILES = {
    "profiles": "profile,competence,level,tag\nKotlin developer,,,Kotlin\n",
    "catalog": "id,title,minutes,tags\nkotlin,Kotlin Fundamentals,300,Kotlin\n",
    "people": """id,name,email,profile,role
lena,Lena Learner,lena@example.com,Kotlin developer,
nina,Nina Newcomer,nina@example.com,Kotlin developer,
hugo,Hugo Helper,hugo@example.com,,
olga,Olga Other,olga@example.com,,
theo,Theo Teacher,theo@example.com,,hr
""",
}
CLASSES = """
import datetime as dt
people = Person.objects.in_bulk(field_name="ident")
PeerRatings.objects.create(pk=1, enabled=True)
for title, days, member in ("Morning group", 7, "hugo"), ("Evening group", 9, "olga"):
    day = dt.date.today() + dt.timedelta(days)
    klass = Class.objects.create(
        title=title, tag=Tag.objects.get(name="Kotlin"), manager=people["theo"], starts=day, ends=day
    )
    klass.memberships.create(person=people[member], state="member")
"""


@pytest.fixture
def company(site, tmp_path):
    for kind, text in FILES.items():
        (tmp_path / "file.csv").write_text(text)
        site.command("import", kind, tmp_path / "file.csv")
    site.command("shell", "-c", CLASSES)
    site.start()
    return site


def open_classes(page):
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Classes").click()
    expect(page.get_by_role("heading", name="Classes", exact=True)).to_be_visible()


def press(page, button, then):
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text(then)).to_be_visible()
    assert_accessible(page)


def test_a_rating_changes_the_suggestion(company, page):
    def open_board(who):
        company.sign_in(page, f"{who}@example.com")
        open_classes(page)
        page.get_by_role("table").get_by_role("link", name="Morning group").click()
        page.get_by_role("link", name="Help board").click()

    company.sign_in(page, "lena@example.com")
    expect(page.get_by_text("It teaches Kotlin.")).to_be_visible()
    assert_accessible(page)
    open_classes(page)
    suggested = page.get_by_role("region", name="Suggested for you")
    expect(suggested).to_contain_text("Your plan needs Kotlin, in step 1.")
    assert_accessible(page)
    press(page, "Ask to join", then="You have asked to join Morning group.")

    company.sign_in(page, "theo@example.com")
    open_classes(page)
    page.get_by_role("table").get_by_role("link", name="Morning group").click()
    page.get_by_role("link", name="Roster").click()
    expect(page.get_by_role("button", name="Read plans now")).to_be_visible()
    assert_accessible(page)
    press(page, "Accept Lena Learner", then="Lena Learner has a seat.")

    open_board("lena")
    page.get_by_label("What do you need help with?").fill("Why does my coroutine never end?")
    press(page, "Ask the class", then="Your question is on the board.")
    open_board("hugo")
    press(page, "Offer help", then="Your offer is on the board.")
    open_board("lena")
    press(page, "Mark as done", then="Rate the help from Hugo Helper")
    board = page.url
    open_classes(page)
    expect(suggested).to_have_count(0)
    page.goto(board)
    page.get_by_label("Of no use").check()
    page.get_by_label("It was vital").check()
    press(page, "Send the rating", then="Nobody is shown your rating.")

    # The worker counts the rating a moment later.
    for _attempt in range(90):
        open_classes(page)
        if suggested.count():
            break
        page.wait_for_timeout(1000)
    expect(suggested).to_contain_text("It suits you clearly better than Morning group.")
    assert_accessible(page)
    press(page, "Move to this class", then="You have asked to join Evening group.")


def test_hr_forms_adjusts_and_sends(company, page):
    company.sign_in(page, "theo@example.com")
    open_classes(page)
    page.get_by_role("link", name="Form classes").click()
    page.get_by_role("button", name="Read plans now").click()
    page.get_by_role("link", name="Kotlin", exact=True).click()
    press(page, "Form classes", then="Send 2 invitations")

    page.get_by_label("Class for Nina Newcomer").select_option(label="No seat")
    press(page, "Move Nina Newcomer", then="Nina Newcomer is left out.")
    page.get_by_role("button", name="Send 1 invitation").click()
    expect(page.get_by_role("columnheader", name="Invited")).to_be_visible()
    assert_accessible(page)

    company.sign_in(page, "lena@example.com")
    expect(page.get_by_text("You are invited to a class")).to_be_visible()
