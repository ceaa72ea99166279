"""What HR has to do on a fresh installation before anyone has a plan."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from lms.models import LearningObject, Mark, Person, Profile, TagMark


@dataclass(frozen=True)
class Task:
    title: str
    hint: str
    url_name: str
    done: bool


def unfinished_checklist() -> list[Task]:
    """Every task while some are left to do; none afterwards."""
    people = Person.objects.active()
    targeted = people.filter(profile__retired=False).exists()
    tasks = [
        Task(
            _("Import a catalogue"),
            _("A spreadsheet of courses, as your provider exports it."),
            "imports",
            LearningObject.objects.filter(retired=False).exists(),
        ),
        Task(
            _("Mark what it teaches"),
            _("Plans use only what is marked with a level or a tag. Accept the proposed marks."),
            "marking",
            Mark.objects.exists() or TagMark.objects.filter(taught=True).exists(),
        ),
        Task(
            _("Define a role"),
            _("Copy one of the European ICT role profiles and adjust it, or use one as it is."),
            "profiles",
            targeted or Profile.objects.filter(shipped=False, retired=False).exists(),
        ),
        Task(
            _("Add people"),
            _("One at a time, or from a spreadsheet."),
            "people",
            people.order_by()[1:].exists(),
        ),
        Task(_("Give someone a target role"), _("Their plan is ready at once."), "dashboard_people", targeted),
    ]
    return [] if all(task.done for task in tasks) else tasks
