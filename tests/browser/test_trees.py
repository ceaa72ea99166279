"""From a teacher's pasted list to an employee's plan, through a real worker."""

import json
import os
import signal
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.site import assert_accessible
from tests.needs import need

LIST = """Work with relational databases
Write SQL queries
Write queries that join tables
Write queries that group rows
Design a database schema
Choose primary keys for a schema
Normalise a schema"""
OUTLINE = "Cook\n  Fry\n  Boil\nBake\n  Knead"


def load(site, kind, text):
    file = Path(site.environment["NEXTRUNG_DATA_DIR"]).with_name(f"{kind}.csv")
    file.write_text(text)
    site.command("import", kind, file)


@pytest.fixture
def teaching(site, page):
    site.environment["NEXTRUNG_JOB_LEASE_SECONDS"] = "4"
    load(site, "people", "id,name,email,role\ntess,Tess Teacher,tess@example.com,teacher\n")
    site.start()
    site.sign_in(page, "tess@example.com")


def paste(page, text):
    page.get_by_role("link", name="My trees").first.click()
    page.get_by_role("link", name="New tree").click()
    page.get_by_label("Paste your list").fill(text)
    page.get_by_label("Name", exact=True).fill("Databases")
    page.get_by_role("button", name="Build the tree").click()


def open_editor(page):
    first = page.get_by_role("button", name="Use this tree").first
    expect(first.or_(page.get_by_role("tree"))).to_be_visible()
    if first.is_visible():
        assert_accessible(page)
        first.click()
    expect(page.get_by_role("treeitem").first).to_be_visible()


def row(page, text):
    return page.get_by_role("treeitem").filter(has=page.get_by_text(text, exact=True))


def outline(page):
    expect(page.locator("#saving")).to_have_text("Saved")
    script = (
        "rows => rows.map(row => '  '.repeat(row.ariaLevel - 1) + row.querySelector('.text').textContent)"
    )
    return "\n".join(page.get_by_role("treeitem").evaluate_all(script))


def test_paste_edit_publish_and_plan(teaching, site, page):
    paste(page, LIST)
    open_editor(page)
    assert sorted(map(str.strip, outline(page).splitlines())) == sorted(LIST.splitlines())
    row(page, "Normalise a schema").click()
    page.keyboard.press("a")
    page.keyboard.type("Tune a database\n")
    page.keyboard.press("h")
    page.keyboard.type("Keep a database fast\n")
    assert_accessible(page)
    page.get_by_role("link", name="Publish").click()
    assert_accessible(page)
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Published “Databases”.")).to_be_visible()

    codes = dict(site.query("SELECT name, 'databases/' || code FROM lms_competence"))
    load(
        site, "catalog", f"id,title,minutes,competences\nt1,Indexes at work,45,{codes['Tune a database']}:1\n"
    )
    load(site, "profiles", f"profile,competence,level\nDatabase keeper,{codes['Keep a database fast']},1\n")
    load(site, "people", "id,profile\ntess,Database keeper\n")
    page.get_by_role("link", name="My plan").click()
    expect(page.get_by_text("Indexes at work").first).to_be_visible()
    plan = json.loads(site.command("plan", "tess", "--json"))
    assert (plan["steps"], plan["uncovered"]) == (["t1"], [])

    if (maps := Path(f"/proc/{site.process.pid}/maps")).exists():
        loaded = maps.read_text()
        assert "sqlite" in loaded and "/spacy/" not in loaded and "onnxruntime" not in loaded


def test_editing_by_keyboard_and_mouse_in_two_tabs(teaching, page):
    paste(page, OUTLINE)
    open_editor(page)
    row(page, "Boil").click()
    page.keyboard.press("Alt+ArrowRight")
    assert outline(page) == "Cook\n  Fry\n    Boil\nBake\n  Knead"
    page.keyboard.press("Control+z")
    page.keyboard.press("Alt+ArrowUp")
    assert outline(page) == "Cook\n  Boil\n  Fry\nBake\n  Knead"
    page.keyboard.press("Alt+ArrowLeft")
    row(page, "Fry").drag_to(row(page, "Knead"))
    assert outline(page) == "Cook\nBoil\nBake\n  Knead\n    Fry"
    row(page, "Knead").click()
    page.keyboard.press("Delete")
    page.keyboard.press("m")
    page.keyboard.type("boil\n")
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+y")
    assert outline(page) == "Cook\nBoil\n  Fry\nBake"

    other = page.context.browser.new_context(storage_state=page.context.storage_state()).new_page()
    other.goto(page.url)
    row(other, "Cook").dblclick()
    other.keyboard.type("<b>Roast</b>\n")
    assert outline(other) == "<b>Roast</b>\nBoil\n  Fry\nBake"
    page.keyboard.press("Delete")
    expect(page.get_by_text("changed in another tab")).to_be_visible()
    with page.expect_navigation():
        page.get_by_role("button", name="Load the other version").click()
    assert outline(page) == outline(other)


def test_a_search_far_down_a_tree_shows_what_it_finds(teaching, page):
    page.set_viewport_size({"width": 1280, "height": 600})
    paste(page, OUTLINE + "".join(f"\n  Shape loaf {number}" for number in range(40)))
    open_editor(page)
    row(page, "Shape loaf 39").click()
    page.get_by_label("Find a statement").fill("loaf")
    expect(row(page, "Shape loaf 0")).to_be_in_viewport()


def test_a_job_outlives_its_killed_worker(teaching, site, page):
    threads = need(list(Path(f"/proc/{site.process.pid}/task").glob("*/children")), "Linux's /proc")
    paste(page, LIST)
    job = "SELECT state, attempts FROM core_job WHERE handler LIKE 'competency_tree.%'"
    deadline = time.monotonic() + 90
    while site.query(job) != [("running", 1)]:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    (worker,) = [int(child) for thread in threads for child in thread.read_text().split()]
    os.kill(worker, signal.SIGKILL)
    progress_page = page.url
    page.goto("about:blank")
    site.stop()
    assert site.query(job)[0][0] != "done"

    site.start()
    page.goto(progress_page)
    open_editor(page)
    ((state, attempts),) = site.query(job)
    assert (state, attempts > 1) == ("done", True)
    assert len(outline(page).splitlines()) == len(LIST.splitlines())
