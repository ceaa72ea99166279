from lms.models import Course, Provider
from tests import factories
from tests.access import EMPLOYEES, EVERYONE, HR, LINE_OF_EMPLOYEE, MANAGERS, Rule


def employee(users):
    return [users.employee.pk]


def profile(users):
    return [factories.profile().pk]


def learning_object(users):
    return [factories.learning_object().pk]


def provider(users):
    return [Provider.named("Acme").pk]


def course(users):
    return [Course.objects.create(title="Basics", provider=Provider.named("Acme")).pk]


LOOKUPS = "people profiles providers provider_names learning_objects competences"
RECORDS = {"profile": profile, "learning_object": learning_object, "provider": provider, "course": course}
EDITED = {"person": employee, **RECORDS}

RULES = {
    "people": Rule(MANAGERS),
    "person": Rule(LINE_OF_EMPLOYEE, employee),
    "level_history": Rule(LINE_OF_EMPLOYEE, employee),
    "learning_history": Rule(LINE_OF_EMPLOYEE, employee),
    "confirm_levels": Rule(MANAGERS, employee),
    "invite_person": Rule(HR, employee, "post"),
    "profiles": Rule(EMPLOYEES),
    "profile": Rule(EMPLOYEES, profile),
    "copy_profile": Rule(HR, profile),
    "competences": Rule(EMPLOYEES),
    "competence": Rule(EMPLOYEES, lambda users: [factories.competence("B.1").pk]),
    "catalogue": Rule(EMPLOYEES),
    "learning_object": Rule(EMPLOYEES, learning_object),
    "mark_learning_objects": Rule(HR),
    "courses": Rule(EMPLOYEES),
    "course": Rule(EMPLOYEES, course),
    "dissolve_course": Rule(HR, course, "post"),
    "providers": Rule(HR),
    "company_settings": Rule(HR),
    **{f"new_{name}": Rule(HR) for name in EDITED},
    **{f"edit_{name}": Rule(HR, args) for name, args in EDITED.items()},
    **{f"retire_{name}": Rule(HR, args, "post") for name, args in EDITED.items()},
    **{f"lookup_{name}": Rule(EMPLOYEES) for name in LOOKUPS.split()},
    **{f"lookup_{name}": Rule(EVERYONE) for name in ("tags", "tag_names", "rungs")},
}
