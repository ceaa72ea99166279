"""A class's schedule as an iCalendar file."""

import datetime as dt
from urllib.parse import urlsplit

from django.utils import timezone
from icalendar import Calendar, Event

from classes.models import Class


def calendar_file(klass: Class, url: str) -> bytes:
    """An event for each session or, without any, one over the class's days. `url` is the class's page."""
    calendar = Calendar()
    calendar.add("prodid", "-//Nextrung//Classes//EN")
    calendar.add("version", "2.0")

    def add(key: str, start: dt.date, end: dt.date, place: str = "") -> None:
        event = Event()
        event.add("uid", f"{key}@{urlsplit(url).hostname}")
        event.add("dtstamp", timezone.now())
        event.add("dtstart", start)
        event.add("dtend", end)
        event.add("summary", klass.title)
        event.add("description", klass.description)
        event.add("location", place)
        event.add("url", url)
        event.add("status", "CANCELLED" if klass.cancelled else "CONFIRMED")
        calendar.add_component(event)

    for session in klass.sessions.all():
        end = session.starts_at + dt.timedelta(minutes=session.minutes)
        add(f"session-{session.pk}", session.starts_at, end, session.place)
    if not calendar.subcomponents:
        add(f"class-{klass.pk}", klass.starts, klass.ends + dt.timedelta(days=1))
    return calendar.to_ical()
