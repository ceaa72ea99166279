"""A page that waits for work reloads when it is done. That must not cancel a page that is slow to come."""

from pathlib import Path

from django.contrib.staticfiles import finders
from playwright.sync_api import expect

SITE = "http://127.0.0.1"  # every request is answered below
WAITING = """<script src="/django_htmx/htmx-2.min.js"></script><script src="/core/site.js"></script>
<p id="request-failed" hidden></p><a href="/onward">Onward</a>
<div hx-get="/progress" hx-trigger="every 50ms"></div>"""


def test_finished_work_does_not_cancel_a_slow_page(page):
    pages = []

    def answer(route):
        path = route.request.url.removeprefix(SITE + "/")
        if route.request.is_navigation_request():
            pages.append(route)
            if len(pages) == 1:
                route.fulfill(body=WAITING, content_type="text/html")
        elif path == "progress":
            done = len(pages) > 1
            route.fulfill(status=204, headers={"HX-Refresh": "true"} if done else {})
        else:
            route.fulfill(body=Path(found).read_bytes() if (found := finders.find(path)) else b"")

    page.route("**/*", answer)
    page.goto(f"{SITE}/waiting", wait_until="commit")
    page.get_by_role("link").click(no_wait_after=True)
    for _ in range(10):
        page.wait_for_event("response")

    asked = [route.request.url for route in pages[1:]]
    assert asked == [f"{SITE}/onward"]
    pages[1].fulfill(body="Arrived", content_type="text/html")
    expect(page.get_by_text("Arrived")).to_be_visible()
