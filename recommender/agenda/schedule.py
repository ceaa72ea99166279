"""A plan with dates, and as an iCalendar file."""

import datetime as dt
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.translation import gettext as _

from lms.models import Company, Person
from recommender.agenda.models import StudyWeek
from recommender.agenda.spreading import Sitting, spread
from recommender.api import Plan, PlanStep

# Shorter sittings than this are hardly worth opening a course for.
USUAL_SITTING_HOURS = 2


@dataclass(frozen=True)
class DatedStep:
    step: PlanStep
    sittings: list[Sitting]

    @property
    def starts(self) -> dt.date | None:
        return self.sittings[0].start.date() if self.sittings else None

    @property
    def ends(self) -> dt.date | None:
        """None when it is not finished within the horizon."""
        whole = self.sittings and sum(sitting.minutes for sitting in self.sittings) == self.step.minutes
        return self.sittings[-1].start.date() if whole else None


def week_of(person: Person) -> StudyWeek:
    if stored := StudyWeek.objects.filter(person=person).first():
        return stored
    hours = Company.current().hours_per_week
    days = [1, 3, 0, 2, 4][: max(1, hours // USUAL_SITTING_HOURS)]
    return StudyWeek(person=person, hours=hours, days=sorted(days))


def dated_steps(plan: Plan, week: StudyWeek) -> list[DatedStep]:
    """From tomorrow."""
    dated = [DatedStep(step, []) for step in plan.steps]
    tomorrow = timezone.localdate() + dt.timedelta(days=1)
    minutes = [step.minutes for step in plan.steps]
    for sitting in spread(minutes, round(week.hours * 60), week.days, week.starts_at, tomorrow):
        dated[sitting.step].sittings.append(sitting)
    return dated


def calendar_file(plan: Plan, week: StudyWeek, plan_url: str) -> bytes:
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//Nextrung//Plans//EN")
    calendar.add("version", "2.0")
    now = timezone.now()
    for dated in dated_steps(plan, week):
        taken = dated.step.learning_object
        lines = [
            _("Step %(number)s of your way to %(role)s.")
            % {"number": dated.step.number, "role": plan.profile},
            "; ".join(map(str, dated.step.delivers)),
            taken.provider.name,
            taken.url,
            plan_url,
        ]
        for part, sitting in enumerate(dated.sittings, start=1):
            event = Event()
            # The same in the next download, so that a calendar moves the event in place of doubling it.
            event.add("uid", f"plan-{plan.person.pk}-{taken.pk}-{part}@{urlsplit(plan_url).hostname}")
            event.add("dtstamp", now)
            event.add("dtstart", sitting.start)
            event.add("dtend", sitting.start + dt.timedelta(minutes=sitting.minutes))
            parts = len(dated.sittings)
            event.add("summary", f"{taken.title} ({part}/{parts})" if parts > 1 else taken.title)
            event.add("description", "\n".join(filter(None, lines)))
            event.add("url", plan_url)
            calendar.add_component(event)
    return calendar.to_ical()
