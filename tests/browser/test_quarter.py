"""A quarter in a company of 500, from an empty installation, as HR, a manager and an employee."""

import datetime as dt
import io
import re
from pathlib import Path

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser import company
from tests.browser.site import PASSWORD, assert_accessible

# The first team of Engineering, and their head of department.
_CHIEF, HEAD, MANAGER, EMPLOYEE, *_OTHERS = company.staff()
TEAM = [person for person in company.staff() if person["Manager"] == MANAGER["Employee number"]]
TODAY = dt.date.today()
BUDGET = 20_000


def test_a_quarter(site, page, tmp_path):
    site.start()
    site.create_administrator(page)
    quarter = Quarter(page, tmp_path, site.environment["NEXTRUNG_DATA_DIR"])

    quarter.load_staff_and_matrix()
    quarter.set_target_roles()
    quarter.hold_a_round()
    quarter.see_the_gaps()
    quarter.approve_within_a_budget()
    quarter.follow_progress()
    quarter.staff_a_project()
    quarter.handle_a_leaver()


class Quarter:
    """Every page is reached by a link or a button, so a dead end fails the story."""

    def __init__(self, page, folder, data_dir):
        self.page, self.folder, self.data_dir = page, folder, Path(data_dir)
        self.main = page.get_by_role("main")
        self.home = re.match(r"http://[^/]+", page.url)[0]
        self.sessions = {"hr": page.context.cookies()}

    def load_staff_and_matrix(self):
        for kind, path in (
            ("Catalogue", company.DATA / "catalog.csv"),
            ("Roles", company.DATA / "profiles.csv"),
            ("People", company.write_staff(self.folder / "staff.xlsx")),
        ):
            self.upload(kind, path)
            self.press("Import")
            self.reads("The import is done")
        assert self.figure("New") == 500

        matrix = company.write_matrix(self.folder / "matrix.xlsx")
        _title, _blank, header, *rows = load_workbook(matrix).active.values
        self.kotlin_holders = sum(row[header.index("Kotlin")] == "x" for row in rows)
        self.upload("Levels, or a skills matrix", matrix)
        self.sees("Which number is the level?")
        self.field("In a cell such as 4/3, the level is").select_option("first")
        self.field("Date of undated levels").fill(str(TODAY - dt.timedelta(300)))
        self.press("Use these answers")
        self.press("Import")
        self.reads("The import is done")
        self.follow("See the result")
        self.reads("None of these people has a target role")

    def set_target_roles(self):
        self.follow("Set target roles")
        for department, role, size in company.DEPARTMENTS:
            self.field("Department").select_option(department)
            self.press(f"Set it for all {size} found")
            self.pick("Target role", role)
            self.press("Set the target role")
            self.reads(f"{size} people")
        self.settled()
        self.sees("People and target roles")

    def hold_a_round(self):
        self.menu("Assessments")
        self.follow("Open a round")
        self.field("Name").fill("Spring review")
        self.field("Who").select_option("Engineering")
        self.field("Due date").fill(str(TODAY + dt.timedelta(14)))
        self.press("Open the round")
        assert self.figure("No self-rating yet") == 170
        self.sees("171 people have ratings to give, and no password yet.")
        links = {name: link for name, _email, link, _problem in self.workbook("Download the invitations")}
        self.accept_invitation("manager", links[MANAGER["Full name"]])
        self.accept_invitation("employee", links[EMPLOYEE["Full name"]])

        self.act_as("employee")
        self.follow("Rate yourself")
        for scale in self.main.get_by_role("radiogroup").all():
            scale.get_by_role("radio").nth(1).check()
        self.main.get_by_role("textbox").first.fill("Led the <b>tracking</b> release.")
        self.sees("Spring review")
        self.press("Send my self-rating")

        self.act_as("manager")
        self.menu("My team")
        self.sees(EMPLOYEE["Full name"])
        assert self.figure("People to rate") == 1
        self.menu("Assessments")
        self.follow("Spring review")
        assert self.figure("People") == len(TEAM) + 1
        self.follow("Rate the next person")
        self.sees("Led the <b>tracking</b> release.")
        self.press("Agree with the rest")
        self.press(re.compile("^Save"))

        self.act_as("hr")
        self.menu("Assessments")
        self.follow("Spring review")
        self.press("Remind those missing")
        self.sees("Spring review")
        assert (self.figure("No self-rating yet"), self.figure("Assessed")) == (169, 1)

    def see_the_gaps(self):
        self.menu("Dashboard")
        self.settled()
        assert (self.figure("Not assessed"), self.figure("Without a target role")) == (49, 2)
        self.menu("Skills matrix")
        self.sees("One level short")
        self.follow("Export to XLSX")
        exported = {row[1] for row in self.workbook("Download XLSX")}
        assert exported >= {person["Full name"] for person in company.staff()}
        self.menu("Budget")
        self.follow("Catalogue gaps")
        self.sees("Documentation Production, level 3")

    def approve_within_a_budget(self):
        self.menu("Budget")
        self.sees("Engineering")
        self.follow("What does it buy?")
        self.field("Money (EUR)").fill(str(BUDGET))
        self.press("Work it out")
        self.sees("No other choice of these plans brings more people there.")
        self.press(re.compile(r"^Approve these \d+ plans"))
        self.reads("approved")
        assert 0.9 * BUDGET < self.figure("Approved, done or not") <= BUDGET

        self.act_as("manager")
        self.menu("My team")
        self.follow("Plans to approve")
        self.sees(EMPLOYEE["Full name"])
        self.field("Select all on this page").check()
        self.press("Approve")
        self.reads("No plan is waiting")

    def follow_progress(self):
        self.act_as("employee")
        self.sees("Approved")
        self.press("Mark completed")
        self.reads("Undo")
        self.follow("Dates and printing")
        self.sees("Done by")
        assert "BEGIN:VEVENT" in self.download("Calendar file").read_text(encoding="utf-8")

        self.act_as("manager")
        self.menu("My team")
        self.follow("Levels to confirm")
        self.sees("1 level is waiting")
        self.field("Select all on this page").check()
        self.press("Confirm selected")
        self.reads("Confirmed: 1.")

        self.act_as("hr")
        self.menu("Budget")
        in_budget = self.amounts()
        self.menu("Dashboard")
        self.sees("Match over time")
        assert self.amounts() == in_budget and in_budget[-1] > 0

    def staff_a_project(self):
        self.menu("Skills matrix")
        self.follow("Find people")
        self.pick("Must have these tags", "Kotlin")
        self.press("Find")
        self.sees("fit now")
        found = self.main.get_by_role("heading", name="fit now").inner_text()
        assert number(found) == self.kotlin_holders
        self.follow("Held by one")
        self.sees("Held by one")

    def handle_a_leaver(self):
        self.open_person(MANAGER)
        self.page.once("dialog", lambda dialog: dialog.accept())
        self.press("Retire")
        self.sees("cannot sign in")
        leaver = self.page.url
        self.act_as("manager")
        expect(self.page).to_have_url(re.compile("/accounts/login/"))

        self.act_as("hr")
        self.open_person(EMPLOYEE)
        self.reads(HEAD["Full name"])
        self.follow("History")
        self.sees(f"Confirmed by {MANAGER['Full name']}")
        self.page.goto(leaver)
        self.follow("Download or erase their data")
        assert MANAGER["Work email"] in self.download("Download").read_text(encoding="utf-8")
        self.field("Type their name to confirm").fill(MANAGER["Full name"])
        self.sees("This cannot be undone.")
        self.press("Erase for good")
        self.sees("erased")
        for file in filter(Path.is_file, self.data_dir.rglob("*")):
            for trace in (MANAGER["Full name"], MANAGER["Work email"]):
                assert trace.encode() not in file.read_bytes(), file
        self.menu("Settings")
        self.follow("Audit log")
        self.sees("Audit log")

    def accept_invitation(self, role, link):
        self.page.context.clear_cookies()
        self.page.goto(link)
        for field in self.page.locator("input[type=password]").all():
            field.fill(PASSWORD)
        self.press("Save and sign in")
        self.reads("Middle Java developer")
        self.sessions[role] = self.page.context.cookies()

    def act_as(self, role):
        self.page.context.clear_cookies()
        self.page.context.add_cookies(self.sessions[role])
        self.page.goto(self.home)

    def open_person(self, person):
        self.menu("People")
        self.main.get_by_role("searchbox").fill(person["Work email"])
        expect(self.main.get_by_role("row")).to_have_count(2)
        self.follow(person["Full name"])

    def upload(self, kind, path):
        self.menu("Import and export")
        self.main.get_by_role("radio", name=kind, exact=True).check()
        self.field("File").set_input_files(path)
        self.press("Upload and preview")

    def download(self, name):
        with self.page.expect_download() as started:
            self.main.get_by_role("link", name=name).or_(self.main.get_by_role("button", name=name)).click()
        return started.value.path()

    def workbook(self, name):
        return list(load_workbook(io.BytesIO(self.download(name).read_bytes())).active.values)

    def menu(self, name):
        self.page.get_by_role("navigation", name="Main").get_by_role("link", name=name, exact=True).click()
        self.page.wait_for_load_state()

    def follow(self, name):
        self.main.get_by_role("link", name=name).first.click()
        self.page.wait_for_load_state()

    def press(self, name):
        self.main.get_by_role("button", name=name, exact=True).first.click()
        self.page.wait_for_load_state()

    def field(self, label):
        return self.main.get_by_label(label, exact=True)

    def pick(self, label, choice):
        self.main.get_by_role("combobox", name=label).last.press_sequentially(choice[:6])
        self.main.locator(".ts-dropdown .option", has_text=choice).first.click()

    def stat(self, label):
        return self.main.locator(".stat", has=self.page.get_by_text(label, exact=True)).first

    def figure(self, label):
        return number(self.stat(label).inner_text().replace(label, "", 1))

    def amounts(self):
        """Planned, approved and spent."""
        text = " ".join(self.main.locator(".stat").all_inner_texts())
        return [number(amount) for amount in re.findall(r"[\d,.]+\sEUR", text)]

    def settled(self):
        expect(self.main.get_by_text("are being worked out")).to_have_count(0)
        self.page.wait_for_load_state()

    def reads(self, words):
        expect(self.main.get_by_text(words).locator("visible=true").first).to_be_visible()

    def sees(self, words):
        """Waits for the words, and checks the whole page."""
        self.reads(words)
        assert_accessible(self.page)


def number(text):
    return float(re.search(r"\d[\d,]*(\.\d+)?", text)[0].replace(",", ""))
