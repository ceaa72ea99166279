"""The staff, and what they hold and have done."""

from random import Random
from typing import Any

from benchmarks.company import sizes
from benchmarks.company.generate.offering import days_ago, ecf
from core import bulk
from lms import models
from lms.models import Person

GIVEN = (
    "Ada Bruno Chen Dara Elif Femi Greta Hugo Ines Jonas Kira Luis Mina Noor Omar Priya Rosa Sven Tara Yuki"
)
FAMILY = "Abara Berg Costa Dahl Evans Fischer Garcia Haddad Ito Jensen Kowal Lind Moreau Novak Okafor Silva"
DEPARTMENTS = "Engineering Operations Data Security Support Product Sales Finance Platform Research"
SPAN = 7
WITH_TARGET = 0.9


def add_people(count: int, rng: Random) -> None:
    """A chief, a head for each department, and below them teams of about seven."""
    profiles = list(models.Profile.objects.filter(shipped=False).order_by("pk").values_list("pk", flat=True))
    departments = DEPARTMENTS.split()
    cast = {1: sizes.MANAGER, 2: sizes.HR, 3: sizes.ADMIN, 4: sizes.TEACHER, count - 1: sizes.EMPLOYEE}
    members: dict[str, list[int]] = {name: [] for name in departments}
    rows, managers = [], {}
    for number in range(count):
        ident = cast.get(number, f"p{number}")
        department = departments[number - 1] if number <= len(departments) else rng.choice(departments)
        department = departments[0] if ident == sizes.EMPLOYEE else department
        if number:
            earlier = members[department]
            managers[number] = earlier[(len(earlier) - 1) // SPAN] if earlier else 0
            earlier.append(number)
        usual = profiles[departments.index(department) :: len(departments)] or profiles
        profile = rng.choice(usual) if number in cast or rng.random() < WITH_TARGET else None
        styles = {style: rng.randint(10, 95) for style in models.STYLES} if rng.random() < 0.3 else {}
        rows.append(
            {
                "ident": ident,
                "name": f"{rng.choice(GIVEN.split())} {'-'.join(rng.sample(FAMILY.split(), 2))}",
                "email": f"{ident}@example.com",
                "department": department,
                "profile_id": profile,
                "is_hr": ident == sizes.HR,
                "is_superuser": ident == sizes.ADMIN,
                "is_teacher": ident == sizes.TEACHER or number % 100 == 50,
                **styles,
            }
        )
    bulk.insert(Person, rows)
    pks = list(Person.objects.order_by("pk").values_list("pk", flat=True))
    bulk.update(Person, {pks[number]: {"manager_id": pks[above]} for number, above in managers.items()})
    provider = models.Provider.named("Academy 1")
    Person.objects.create(ident=sizes.PROVIDER, name="Academy 1", email="one@example.com", provider=provider)


def add_levels(rng: Random) -> None:
    """About 15 records each. People hold much of their target role already; the employee holds none of it."""
    competences, tags = ecf(), list(models.Tag.objects.order_by("pk").values_list("pk", flat=True))
    asked: dict[int | None, list[models.Requirement]] = {}
    for requirement in models.Requirement.objects.select_related("competence").order_by("pk"):
        asked.setdefault(requirement.profile_id, []).append(requirement)
    stacks = list(models.ProfileTag.objects.order_by("pk").values_list("profile", "tag"))
    rows: list[dict[str, Any]] = []
    for person in Person.objects.employees().order_by("pk"):
        role = {each.competence: each.level for each in asked.get(person.profile_id, [])}
        others = rng.sample([each for each in competences if each not in role], 4)
        share = 0 if person.ident == sizes.EMPLOYEE else rng.uniform(0.5, 1)
        held = [each for each in role if rng.random() < share]
        for competence in held + others:
            place, day = rng.randrange(min(3, len(competence.levels))), rng.randint(20, 500)
            if competence in role:
                place = max(competence.levels.index(role[competence]) - (rng.random() > share), 0)
            record = {"person_id": person.pk, "competence_id": competence.pk}
            if rng.random() < 0.5:
                earlier = competence.levels[max(place - 1, 0)]
                rows.append(record | {"level": earlier, "date": days_ago(day + rng.randint(100, 700))})
            confirmed = rng.random() < 0.93
            rows.append(
                record
                | {
                    "level": competence.levels[place],
                    "date": days_ago(day),
                    "source": "confirmed" if confirmed else "self",
                    "recorded_by_id": person.manager_id if confirmed else person.pk,
                    "expires": days_ago(day - 510) if confirmed and rng.random() < 0.05 else None,
                    "evidence": "Shown on a project." if rng.random() < 0.3 else "",
                }
            )
        known = [tag for profile, tag in stacks if profile == person.profile_id and rng.random() < share]
        rows += [
            {"person_id": person.pk, "tag_id": tag, "date": days_ago(rng.randint(20, 900))}
            for tag in sorted({*rng.sample(tags, 2), *known})
        ]
    bulk.insert(models.LevelRecord, rows)


def add_progress(rng: Random) -> None:
    objects = list(models.LearningObject.objects.order_by("pk").values_list("pk", flat=True))
    rows = [
        {
            "person_id": person,
            "learning_object_id": learning_object,
            "state": rng.choices(["completed", "started", "declined", "known"], [14, 3, 2, 1])[0],
            "date": days_ago(rng.randrange(1, 700)),
        }
        for person in Person.objects.employees().order_by("pk").values_list("pk", flat=True)
        for learning_object in rng.sample(objects, rng.randint(1, 7))
    ]
    bulk.insert(models.Progress, rows)
