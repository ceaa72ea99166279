"""Records for tests, written as in the table files: rungs are "B.1:2", tags are names."""

from itertools import count

from lms.models import (
    ECF,
    IN_HOUSE,
    Competence,
    LearningObject,
    LevelRecord,
    Mark,
    Person,
    Profile,
    Provider,
    Requirement,
    Tag,
    TagMark,
    name_key,
)

_serial = count(1)


def competence(code):
    return Competence.objects.get(framework__slug=ECF, code=code)


def tag(name):
    return Tag.named([name])[name_key(name)]


def _rung(text):
    code, level = text.split(":")
    return {"competence": competence(code), "level": int(level)}


def person(name=None, **fields):
    number = next(_serial)
    fields = {"ident": f"p{number}", "email": f"p{number}@example.com", **fields}
    return Person.objects.create(name=name or f"Person {number}", **fields)


def learning_object(ident=None, minutes=60, teaches=(), uses=(), provider=IN_HOUSE, **fields):
    ident = ident or f"o{next(_serial)}"
    made = LearningObject.objects.create(
        ident=ident,
        minutes=minutes,
        provider=Provider.named(provider),
        **{"title": f"Object {ident}", **fields},
    )
    for item in teaches:
        if ":" in item:
            Mark.objects.create(learning_object=made, **_rung(item))
        else:
            TagMark.objects.create(learning_object=made, tag=tag(item))
    for name in uses:
        TagMark.objects.create(learning_object=made, tag=tag(name), taught=False)
    return made


def profile(name=None, asks=(), **fields):
    """Rungs are ranked in the order given."""
    made = Profile.objects.create(name=name or f"Profile {next(_serial)}", **fields)
    for rank, item in enumerate(asks, start=1):
        if ":" in item:
            Requirement.objects.create(profile=made, rank=rank, **_rung(item))
        else:
            made.tags.add(tag(item))
    return made


def holds(holder, *items, **fields):
    for item in items:
        LevelRecord.objects.create(
            person=holder, **(_rung(item) if ":" in item else {"tag": tag(item)}), **fields
        )
