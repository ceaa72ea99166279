"""How the matched rows differ from the catalogue, and writing that."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from core import bulk
from lms.imports.catalog.matching import Target
from lms.imports.references import tag_ids
from lms.imports.rows import Rows, Values
from lms.models import STYLES, Course, LearningObject, Mark, Provider, TagMark, name_key

PLAIN = (
    "title", "url", "minutes", "price", "currency", "rating", "language", "difficulty", "released", "retired",
    "position", *STYLES, "description", "kind", "skills",
)  # fmt: skip
CourseKey = tuple[str, str]  # the keys of its provider and its title


@dataclass
class Changes:
    created: dict[Target, Values] = field(default_factory=dict)
    updated: dict[Target, Values] = field(default_factory=dict)
    joins: dict[Target, CourseKey] = field(default_factory=dict)
    new_courses: dict[CourseKey, str] = field(default_factory=dict)
    new_rungs: list[tuple[Target, int, int]] = field(default_factory=list)
    new_tags: list[tuple[Target, str, bool]] = field(default_factory=list)
    old_rungs: list[int] = field(default_factory=list)
    old_tags: list[int] = field(default_factory=list)
    # Marks that began as proposals, and that the file gives too.
    confirmed_rungs: list[int] = field(default_factory=list)
    confirmed_tags: list[int] = field(default_factory=list)


def find_changes(rows: Rows, matches: dict[Target, int]) -> Changes:
    comparison = Comparison(rows, any(target.pk for target in matches))
    no_duration = _("Without a duration it is left out of plans.")
    for target, index in matches.items():
        rows.count(new=target.pk is None, changed=comparison.add(target, index))
        values = rows.values[index]
        says_none = "minutes" in values or (target.pk is None and not rows.cell(index, "minutes"))
        if says_none and not values.get("minutes"):
            rows.flag(index, "minutes", no_duration)
    changes = comparison.changes
    if confirmed := len(changes.confirmed_rungs) + len(changes.confirmed_tags):
        remark = _("Accepted proposals that the file repeats count for every role from now on: %(count)s.")
        rows.remarks.append(remark % {"count": f"{confirmed:,}"})
    return changes


class Comparison:
    def __init__(self, rows: Rows, any_stored: bool) -> None:
        self.rows, self.changes = rows, Changes()
        said = set().union(*rows.values)
        self.names = [name for name in PLAIN if name in said]
        self.stored: dict[int | None, Values] = {}
        self.rungs: defaultdict[int | None, dict[tuple[int, int], int]] = defaultdict(dict)
        self.tags: defaultdict[int | None, dict[tuple[str, bool], int]] = defaultdict(dict)
        self.proposed_rungs: set[int] = set()
        self.proposed_tags: set[int] = set()
        if any_stored:
            self._load(said)
            self.proposed_rungs = set(Mark.objects.filter(proposed=True).values_list("pk", flat=True))
            self.proposed_tags = set(TagMark.objects.filter(proposed=True).values_list("pk", flat=True))
        courses = Course.objects.values_list("provider__key", "title").annotate(Max("parts__position"))
        self.last_place = {(provider, name_key(title)): last or 0 for provider, title, last in courses}
        self.courses = set(self.last_place)
        # Parts without a position go after all those that have one.
        self.file_last_place: dict[str, int] = {}
        for values in rows.values:
            if values.get("course") and "position" in values:
                title = name_key(values["course"])
                self.file_last_place[title] = max(values["position"], self.file_last_place.get(title, 0))

    def _load(self, said: set[str]) -> None:
        stored = LearningObject.objects.order_by().values(
            "pk", "minutes_estimated", "course__title", *self.names
        )
        self.stored = {values["pk"]: values for values in stored}
        if "competences" in said:
            for pk, owner, competence, level in Mark.objects.values_list(
                "pk", "learning_object", "competence", "level"
            ):
                self.rungs[owner][competence, level] = pk
        if said & {"tags", "uses"}:
            for pk, owner, key, taught in TagMark.objects.values_list(
                "pk", "learning_object", "tag__key", "taught"
            ):
                self.tags[owner][key, taught] = pk

    def add(self, target: Target, index: int) -> bool:
        """Note what the row changes, and say whether that is anything."""
        values = self.rows.values[index]
        if target.pk is None:
            fields = self.changes.created[target] = values
            fields["minutes_estimated"] = bool(values.get("minutes") and values.get("estimated"))
        else:
            fields = self._field_changes(index, self.stored[target.pk])
        moved = self._compare_course(target, values, fields)
        if target.pk and (fields or moved or target.provider_name):
            self.changes.updated[target] = fields
        remarked = self._compare_rungs(target, values) | self._compare_tags(target, values)
        confirmed = self._confirm_marks(target, values)
        return remarked or confirmed or target in self.changes.updated

    def _field_changes(self, index: int, stored: Values) -> Values:
        values = self.rows.values[index]
        fields = self.rows.changes(index, stored, self.names)
        # The same minutes again, with no word on where they came from, stay an estimate.
        if "minutes" in fields or ("minutes" in values and "estimated" in values):
            estimated = bool(values.get("estimated"))
            if estimated != stored["minutes_estimated"]:
                fields["minutes_estimated"] = estimated
        return fields

    def _compare_course(self, target: Target, values: Values, fields: Values) -> bool:
        if "course" not in values:
            return False
        title = name_key(values["course"])
        if title == name_key(self.stored[target.pk]["course__title"] or "" if target.pk else ""):
            return False
        if not title:
            fields |= {"course_id": None, "position": values.get("position")}
            return True
        key = self.changes.joins[target] = target.provider, title
        if key not in self.courses:
            self.changes.new_courses.setdefault(key, values["course"])
        if "position" not in values:
            last = max(self.last_place.get(key, 0), self.file_last_place.get(title, 0))
            fields["position"] = self.last_place[key] = last + 1
        return True

    def _compare_rungs(self, target: Target, values: Values) -> bool:
        held = self.rungs.get(target.pk, {})
        if "competences" not in values or (wanted := values["competences"]) == held.keys():
            return False
        self.changes.new_rungs += [
            (target, competence, level) for competence, level in sorted(wanted - held.keys())
        ]
        self.changes.old_rungs += [pk for rung, pk in held.items() if rung not in wanted]
        return True

    def _compare_tags(self, target: Target, values: Values) -> bool:
        if "tags" not in values and "uses" not in values:
            return False
        held = self.tags.get(target.pk, {})
        teaches = values["tags"] if "tags" in values else {key: key for key, taught in held if taught}
        uses = values["uses"] if "uses" in values else {key: key for key, taught in held if not taught}
        wanted = {(key, key in teaches): name for key, name in (uses | teaches).items()}
        if wanted.keys() == held.keys():
            return False
        self.changes.new_tags += [
            (target, name, mark[1]) for mark, name in wanted.items() if mark not in held
        ]
        self.changes.old_tags += [pk for mark, pk in held.items() if mark not in wanted]
        return True

    def _confirm_marks(self, target: Target, values: Values) -> bool:
        if values.get("proposed"):
            return False
        rungs = [
            pk
            for rung, pk in self.rungs.get(target.pk, {}).items()
            if pk in self.proposed_rungs and rung in values.get("competences", ())
        ]
        tags = [
            pk
            for (key, taught), pk in self.tags.get(target.pk, {}).items()
            if pk in self.proposed_tags and key in values.get("tags" if taught else "uses", ())
        ]
        self.changes.confirmed_rungs += rungs
        self.changes.confirmed_tags += tags
        return bool(rungs or tags)


def write_changes(changes: Changes) -> None:
    fields = changes.created | changes.updated
    providers = _provider_ids(fields)
    for target, values in fields.items():
        if target.provider_name:
            values["provider_id"] = providers[target.provider]
        if "retired" in values:
            values.setdefault("withdrawn", False)
    courses = _course_ids(changes.new_courses, providers)
    for target, key in changes.joins.items():
        fields[target]["course_id"] = courses[key]
    bulk.update(
        LearningObject, {target.pk: values for target, values in changes.updated.items() if target.pk}
    )
    _insert_objects(changes.created, need_pks=bool(changes.new_rungs or changes.new_tags))
    _write_marks(changes)
    now, updated = timezone.now(), {target.provider for target in fields}
    bulk.update(Provider, {providers[key]: {"last_update": now} for key in updated})


def _provider_ids(fields: dict[Target, Values]) -> dict[str, int]:
    known = set(Provider.objects.values_list("key", flat=True))
    new = {
        target.provider: target.provider_name for target in reversed(fields) if target.provider not in known
    }
    bulk.insert(Provider, [{"key": key, "name": name} for key, name in new.items()])
    return dict(Provider.objects.values_list("key", "pk"))


def _course_ids(new: dict[CourseKey, str], providers: dict[str, int]) -> dict[CourseKey, int]:
    bulk.insert(Course, [{"provider_id": providers[key[0]], "title": title} for key, title in new.items()])
    stored = Course.objects.values_list("provider__key", "title", "pk")
    return {(provider, name_key(title)): pk for provider, title, pk in stored}


def _insert_objects(created: dict[Target, Values], *, need_pks: bool) -> None:
    last = LearningObject.objects.aggregate(last=Max("pk"))["last"] or 0
    for target, values in created.items():
        values["ident"] = target.ident
    bulk.insert(LearningObject, list(created.values()))
    if need_pks:
        inserted = (
            LearningObject.objects.filter(pk__gt=last).order_by().values_list("provider", "ident", "pk")
        )
        pks = {(provider, ident): pk for provider, ident, pk in inserted}
        for target, values in created.items():
            target.pk = pks[values["provider_id"], target.ident]


def _write_marks(changes: Changes) -> None:
    bulk.update(Mark, {pk: {"proposed": False} for pk in changes.confirmed_rungs})
    bulk.update(TagMark, {pk: {"proposed": False} for pk in changes.confirmed_tags})
    bulk.delete(Mark, changes.old_rungs)
    bulk.delete(TagMark, changes.old_tags)
    rungs = [
        {"learning_object_id": target.pk, "competence_id": competence, "level": level}
        for target, competence, level in changes.new_rungs
    ]
    bulk.insert(Mark, rungs)
    ids = tag_ids(name for _target, name, _taught in changes.new_tags)
    tags = [
        {"learning_object_id": target.pk, "tag_id": ids[name_key(name)], "taught": taught}
        for target, name, taught in changes.new_tags
    ]
    bulk.insert(TagMark, tags)
