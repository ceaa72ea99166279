"""An activity report with three rows that wait for HR."""

import datetime as dt
from random import Random

from django.utils import timezone

from lms.completions.recording import receive
from lms.models import LearningObject, Person, ReportedCompletion
from nextrung.demo import cast


def seed(random: Random) -> None:
    hr, teacher = (Person.objects.get(ident=ident) for ident in (cast.HR_MANAGER, cast.TEACHER))
    course = LearningObject.objects.get(ident="java-01")
    rows = [
        (teacher.name, "teresa@home.example", course.ident, course.title),
        (teacher.name, teacher.email, "JAVA-2019", "Java for beginners (classroom)"),
        ("Guest Account", "guest@example.com", "welcome-quiz", "Welcome quiz"),
    ]
    reports = [
        ReportedCompletion(
            source=ReportedCompletion.Source.FILE,
            date=timezone.localdate() - dt.timedelta(days=random.randint(1, 20)),
            named_by=ReportedCompletion.NamedBy.ADDRESS,
            learner=email or "",
            learner_name=name,
            ident=ident,
            title=title,
        )
        for name, email, ident, title in rows
    ]
    receive(reports, by=hr)
