"""Tables of the catalogue, profiles, people and levels, in the form that imports read back unchanged."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, Role, require
from core.errors import Refused
from core.tables import write_csv, write_xlsx
from core.tables.words import write_list
from core.tables.writing import Value
from lms.models import (
    STYLES,
    Competence,
    LearningObject,
    LevelRecord,
    Mark,
    Person,
    Profile,
    ProfileTag,
    Requirement,
    StackTag,
    TagMark,
)

Row = Sequence[Value]


@dataclass(frozen=True)
class Export:
    header: Sequence[str]
    rows: Callable[[Actor], Iterable[Row]]


def export_table(kind: str, *, by: Actor, xlsx: bool = False, for_excel: bool = False) -> bytes:
    """UTF-8 CSV, or XLSX. `for_excel` begins a CSV with the byte order mark that Excel needs."""
    require(by, Role.HR)
    if kind not in EXPORTS:
        raise Refused(_("Choose what to export from: %(kinds)s.") % {"kinds": ", ".join(EXPORTS)})
    header, rows = EXPORTS[kind].header, EXPORTS[kind].rows(by)
    content = write_xlsx(header, rows, title=kind) if xlsx else write_csv(header, rows, for_excel=for_excel)
    audit.record(by, "exported", kind)
    return content


def _yes_no(value: object) -> str:
    return "yes" if value else "no"


def _references() -> dict[int | None, str]:
    return {competence.pk: competence.reference for competence in Competence.objects.all()}


def _grouped(pairs: Iterable[tuple[int, str]]) -> defaultdict[int, list[str]]:
    groups = defaultdict(list)
    for owner, item in sorted(pairs):
        groups[owner].append(item)
    return groups


CATALOG = (
    "id", "title", "url", "provider", "minutes", "price", "currency", "rating", "language", "difficulty",
    "released", "retired", "competences", "tags", "uses", "course", "position", *STYLES, "description",
    "estimated", "proposed", "kind", "skills",
)  # fmt: skip


def _catalog(by: Actor) -> Iterator[Row]:
    references = _references()
    marks = Mark.objects.values_list("learning_object", "competence", "level")
    tag_marks = TagMark.objects.values_list("learning_object", "tag__name")
    lists = {
        "competences": _grouped(
            (owner, f"{references[competence]}:{level}") for owner, competence, level in marks
        ),
        "tags": _grouped(tag_marks.filter(taught=True)),
        "uses": _grouped(tag_marks.filter(taught=False)),
    }
    paths = {
        "id": "ident",
        "provider": "provider__name",
        "course": "course__title",
        "estimated": "minutes_estimated",
    }
    stored = {name: paths.get(name, name) for name in CATALOG if name not in (*lists, "proposed")}
    proposed = {owner for kind in (marks, tag_marks) for owner, *_ in kind.filter(proposed=True)}
    objects = LearningObject.objects.visible_to(by).order_by("pk").values_list("pk", *stored.values())
    for pk, *values in objects.iterator():
        row = dict(zip(stored, values, strict=True))
        row |= {name: write_list(items.get(pk, ())) for name, items in lists.items()}
        row |= {name: _yes_no(row[name]) for name in ("retired", "estimated")}
        row["proposed"] = _yes_no(pk in proposed)
        row |= {style: int(row[style]) for style in STYLES if row[style] and row[style].is_integer()}
        yield [row[name] for name in CATALOG]


def _profiles(by: Actor) -> Iterator[Row]:
    references = _references()
    stacks = _grouped(StackTag.objects.values_list("requirement", "tag__name"))
    asks: defaultdict[int, list[Row]] = defaultdict(list)
    for each in Requirement.objects.all():
        stack = write_list(stacks[each.pk])
        asks[each.profile_id].append(
            [references[each.competence_id], each.level, each.rank, _yes_no(each.mandatory), stack, None]
        )
    for profile_id, tag in ProfileTag.objects.order_by("tag__key").values_list("profile", "tag__name"):
        asks[profile_id].append([*[None] * 5, tag])
    for profile in Profile.objects.visible_to(by):
        for ask in asks[profile.pk] or [[None] * 6]:
            yield [profile.name, *ask, f"{profile.threshold.normalize():f}%"]


def _people(by: Actor) -> Iterator[Row]:
    """Without the style scores, which are private."""
    people = Person.objects.visible_to(by).order_by("pk")
    for *plain, is_hr, is_teacher, is_active in people.values_list(
        "ident",
        "name",
        "email",
        "manager__ident",
        "department",
        "profile__name",
        "is_hr",
        "is_teacher",
        "is_active",
    ):
        yield [*plain, write_list(["hr"] * is_hr + ["teacher"] * is_teacher), _yes_no(is_active)]


def _levels(by: Actor) -> Iterator[Row]:
    references = _references()
    # In the order recorded, which decides between records of one day.
    records = LevelRecord.objects.visible_to(by).order_by("person_id", "pk")
    for person, competence, level, tag, *rest in records.values_list(
        "person__ident", "competence", "level", "tag__name", "date", "expires", "source", "evidence"
    ).iterator():
        yield [person, references.get(competence), None if tag and level else level, tag, *rest]


EXPORTS = {
    "catalog": Export(CATALOG, _catalog),
    "profiles": Export(
        ("profile", "competence", "level", "rank", "mandatory", "stack", "tag", "threshold"), _profiles
    ),
    "people": Export(("id", "name", "email", "manager", "department", "profile", "role", "active"), _people),
    "levels": Export(
        ("person", "competence", "level", "tag", "date", "expires", "source", "evidence"), _levels
    ),
}
