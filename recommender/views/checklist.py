"""What HR has to do on a fresh installation before anyone has a plan."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from core.access import Role, actor
from core.models import Upload
from lms.models import LearningObject, Mark, Person, Profile, TagMark


@dataclass(frozen=True)
class Task:
    title: str
    hint: str
    url_name: str
    done: bool
    # The kind of import that does it, for which there is a sample file.
    kind: str = ""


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
            "catalog",
        ),
        Task(
            _("Mark what it teaches"),
            _("Plans need to know what each course teaches. Nextrung proposes it, and you accept."),
            "marking",
            Mark.objects.exists() or TagMark.objects.filter(taught=True).exists(),
        ),
        Task(
            _("Define a role"),
            _("Copy one of the European ICT role profiles and adjust it, or use one as it is."),
            "profiles",
            targeted or Profile.objects.filter(shipped=False, retired=False).exists(),
            "profiles",
        ),
        Task(
            _("Add people"),
            _("One at a time, or from a spreadsheet."),
            "people",
            targeted or people.filter(is_hr=False, is_superuser=False).exists(),
            "people",
        ),
        Task(
            _("Give someone a target role"), _("Their plan is ready at once."), "dashboard_people", targeted
        ),
    ]
    return [] if all(task.done for task in tasks) else tasks


def next_task_panel(request: HttpRequest, upload: Upload) -> str:
    """After an import that is part of setting up: the way on."""
    if not actor(request).has_role(Role.HR) or upload.purpose not in (
        "catalog",
        "profiles",
        "people",
        "levels",
    ):
        return ""
    context = {"setting_up": bool(unfinished_checklist()), "kind": upload.purpose}
    return render_to_string("recommender/after_import.html", context)
