"""The catalogue and the profiles."""

import datetime as dt
from decimal import Decimal
from random import Random
from typing import Any

from django.utils import timezone

from benchmarks.catalogues import TAGS, ecf_competences, generate_items
from core import bulk
from lms import models
from recommender.paths.inputs import Rung

TECHNOLOGIES = (
    "Java Python SQL Kubernetes Terraform React Linux Kafka Spark Excel Scrum Docker Azure Ansible Kotlin "
    "TypeScript PostgreSQL Git Selenium Tableau Rust Swift GraphQL Jira Angular Redis Figma Django "
    "Helm Airflow"
)
OPENINGS = ("Introduction to", "Practical", "Mastering", "A week of", "Advanced", "Foundations of", "Modern")
AUDIENCES = ("engineers", "team leads", "analysts", "newcomers", "architects", "support teams", "managers")
WORDS = (
    "learn build plan review measure design secure deploy explain improve services teams risks data networks "
    "customers projects quality exercises cases tools methods with through for real small large daily shared"
)
PROVIDERS = 25
UNMARKED = 0.02


def days_ago(days: int) -> dt.date:
    return timezone.localdate() - dt.timedelta(days)


def ecf() -> list[models.Competence]:
    return list(models.Competence.objects.filter(framework__slug=models.ECF).order_by("pk"))


def add_catalogue(count: int, rng: Random) -> None:
    """What each object teaches, and for how long, is as in the learning path benchmark."""
    competences = {competence.code: competence for competence in ecf()}
    names = zip(TAGS, TECHNOLOGIES.split(), strict=True)
    tags = {tag: models.Tag.objects.create(name=name, key=models.name_key(name)) for tag, name in names}
    providers = [models.Provider.named(f"Academy {number}").pk for number in range(1, PROVIDERS + 1)]
    models.Provider.objects.filter(pk=providers[2]).update(subscribed=True)
    shares = [1 / rank for rank in range(1, PROVIDERS + 1)]
    items = generate_items(ecf_competences(), count, rng)
    courses = {
        key: models.Course(
            provider_id=rng.choices(providers, shares)[0], title=f"{rng.choice(OPENINGS)} {key}"
        )
        for key in dict.fromkeys(item.course for item in items if item.course)
    }
    models.Course.objects.bulk_create(courses.values())
    rows = []
    for item in items:
        course = courses.get(str(item.course))
        taught = [tags[each].name for each in item.teaches if isinstance(each, str)]
        main = next(competences[str(each.competence)] for each in item.teaches if isinstance(each, Rung))
        subject = " with ".join([main.name.lower(), *taught[:1]])
        row = _details(rng) | {
            "ident": item.key,
            "title": f"{rng.choice(OPENINGS)} {subject} for {rng.choice(AUDIENCES)}, {rng.randint(1, 99)}",
            "url": f"https://example.com/courses/{item.key}",
            "minutes": item.minutes,
            "provider_id": course.provider_id if course else rng.choices(providers, shares)[0],
        }
        rows.append(row | ({"course_id": course.pk, "position": item.position} if course else {}))
    bulk.insert(models.LearningObject, rows)
    pks = dict(models.LearningObject.objects.values_list("ident", "pk"))
    marks, tag_marks = [], []
    for item in items:
        if rng.random() < UNMARKED:
            continue
        owner = {"learning_object_id": pks[str(item.key)]}
        for each in item.teaches:
            if isinstance(each, Rung):
                competence = competences[str(each.competence)]
                marks.append(owner | {"competence_id": competence.pk, "level": each.level})
            else:
                tag_marks.append(owner | {"tag_id": tags[str(each)].pk, "taught": True})
    bulk.insert(models.Mark, marks)
    bulk.insert(models.TagMark, tag_marks)


def _details(rng: Random) -> dict[str, Any]:
    price = rng.choices([None, 0, round(rng.lognormvariate(4, 1))], [1, 2, 7])[0]
    return {
        "kind": rng.choices(["online", "video", "book", "workshop"], [6, 3, 1, 1])[0],
        "price": None if price is None else Decimal(price),
        "currency": "" if price is None else "EUR",
        "rating": rng.randint(30, 50) / 10 if rng.random() < 0.8 else None,
        "language": rng.choices(["en", "de", "es", "fr"], [17, 1, 1, 1])[0],
        "difficulty": rng.choice(["Beginner", "Intermediate", "Advanced", ""]),
        "released": days_ago(rng.randrange(2500)),
        "retired": rng.random() < 0.02,
        "description": " ".join(rng.choices(WORDS.split(), k=rng.randint(15, 60))).capitalize() + ".",
    }


def add_profiles(count: int, rng: Random) -> None:
    """The shipped profiles stay, and nobody aims at them."""
    competences, tags = ecf(), list(models.Tag.objects.order_by("pk"))
    for number in range(1, count + 1):
        asked, stack = rng.sample(competences, rng.randint(4, 7)), rng.sample(tags, rng.randint(1, 3))
        profile = models.Profile.objects.create(
            name=f"{rng.choice(['Junior', 'Senior', 'Lead'])} {stack[0].name} engineer {number}",
            threshold=Decimal(rng.choice(["0.7", "0.8", "1"])),
        )
        models.Requirement.objects.bulk_create(
            models.Requirement(profile=profile, competence=each, level=rng.choice(each.levels), rank=rank)
            for rank, each in enumerate(asked, start=1)
        )
        models.ProfileTag.objects.bulk_create(models.ProfileTag(profile=profile, tag=tag) for tag in stack)
