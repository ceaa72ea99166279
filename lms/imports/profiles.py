"""Role profiles: a row for each competence or tag that a profile asks for."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import bulk
from core.access import Actor
from core.tables import Field, Table, Unreadable
from core.tables.numbers import read_percent, read_whole
from core.tables.words import read_boolean
from lms.imports.kinds import Kind, Options
from lms.imports.plans import Plan
from lms.imports.references import (
    Competences,
    check_defined,
    one_of_both,
    read_level,
    read_tag,
    read_tags,
    tag_ids,
)
from lms.imports.rows import KEEP, Rows, Values
from lms.models import Profile, ProfileTag, Requirement, StackTag, name_key

FIELDS = [
    Field("profile", "role, job, job title, position", "job role name target"),
    Field("competence", "competency, code, skill", "ecf code id name"),
    Field("level", "proficiency, proficiency level", "target required competence competency"),
    Field("rank", "priority, order"),
    Field("mandatory", "required, must have", "is"),
    Field("stack", extras="tech technology tags"),
    Field("tag", "tags, technology", "name"),
    Field("threshold", "theta, θ", "match percent"),
]
MAX_RANK = 32_767
RequirementKey = tuple[str, int]  # the profile's key and the competence's id


@dataclass
class Changes:
    new_profiles: dict[str, str] = field(default_factory=dict)
    thresholds: dict[str, Decimal] = field(default_factory=dict)
    created: dict[RequirementKey, Values] = field(default_factory=dict)
    updated: dict[int, Values] = field(default_factory=dict)
    stacks: dict[RequirementKey, dict[str, str]] = field(default_factory=dict)
    tags: list[tuple[str, str]] = field(default_factory=list)


def plan(table: Table, options: Options, by: Actor) -> Plan:
    rows = _read_rows(table, options)
    stored = _stored_requirements()
    sizes = Counter(name_key(values.get("profile", "")) for values in rows.values)
    for index, values in rows.taken():
        _check_row(rows, index, values, stored, sizes)
    rows.last_of(((index, _identity(values)) for index, values in rows.taken()), "profile")
    return rows.plan(partial(_write, _compare(rows, _thresholds(rows), stored)))


def _read_rows(table: Table, options: Options) -> Rows:
    rows = Rows(table, options)
    rows.require("profile")
    rows.require("competence", "tag", "threshold")
    rows.read_name("profile", Profile, "name")
    rows.read("competence", Competences().find, empty=KEEP)
    rows.read("level", read_level, empty=KEEP)
    rows.read("rank", lambda cell: read_whole(cell, 1, MAX_RANK), empty=KEEP)
    rows.read("mandatory", partial(read_boolean, yes=["mandatory", "required"], no=["optional"]), empty=False)
    rows.read("stack", read_tags, empty={})
    rows.read("tag", read_tag, empty=KEEP)
    rows.read("threshold", lambda cell: round(read_percent(cell), 2), empty=KEEP)
    return rows


def _identity(values: Values) -> tuple[str, int | str]:
    item = values["competence"].pk if "competence" in values else name_key(values.get("tag", ""))
    return name_key(values["profile"]), item


def _check_row(rows: Rows, index: int, values: Values, stored: dict, sizes: Counter[str]) -> None:
    if "profile" not in values:
        rows.reject(index, "profile", _("Every row needs the name of its profile."))
    elif "competence" not in values:
        # A profile that asks for nothing yet is exported as one row with its threshold.
        only_threshold = "threshold" in values and "level" not in values and sizes[_identity(values)[0]] == 1
        if "tag" not in values and not only_threshold:
            rows.reject(index, "competence", one_of_both())
    elif "tag" in values:
        rows.reject(index, "tag", one_of_both())
    elif "level" in values:
        try:
            check_defined(values["competence"], values["level"])
        except Unreadable as error:
            rows.reject(index, "level", str(error))
    elif "level" in rows.columns or _identity(values) not in stored:
        rows.reject(index, "level", _("A competence needs a target level."))


def _thresholds(rows: Rows) -> dict[str, Decimal]:
    found: dict[str, tuple[Decimal, int]] = {}
    for index, values in rows.taken():
        if "threshold" in values:
            first, source = found.setdefault(name_key(values["profile"]), (values["threshold"], index))
            if first != values["threshold"]:
                reason = _("A profile has one threshold, and row %(row)s gives %(value)s.")
                said = {"row": rows.table.numbers[source], "value": rows.cell(source, "threshold")}
                rows.reject(index, "threshold", reason % said)
    return {profile: threshold for profile, (threshold, _source) in found.items()}


def _stored_requirements() -> dict[RequirementKey, Values]:
    stacks = defaultdict(set)
    for requirement, tag in StackTag.objects.values_list("requirement", "tag__key"):
        stacks[requirement].add(tag)
    stored = Requirement.objects.values("pk", "profile__name", "competence", "level", "rank", "mandatory")
    return {
        (name_key(each["profile__name"]), each["competence"]): {**each, "stack": stacks[each["pk"]]}
        for each in stored
    }


def _compare(rows: Rows, thresholds: dict[str, Decimal], stored: dict[RequirementKey, Values]) -> Changes:
    profiles = {
        name_key(name): threshold for name, threshold in Profile.objects.values_list("name", "threshold")
    }
    tags = {
        (name_key(name), tag) for name, tag in ProfileTag.objects.values_list("profile__name", "tag__key")
    }
    changes = Changes(thresholds={key: new for key, new in thresholds.items() if profiles.get(key) != new})
    last_rank: defaultdict[str, int] = defaultdict(int)
    ranked = [(key[0], values) for key, values in stored.items()]
    for profile, values in ranked + [
        (name_key(values["profile"]), values) for _index, values in rows.taken()
    ]:
        last_rank[profile] = max(last_rank[profile], values.get("rank", 0))

    for index, values in rows.taken():
        profile, item = _identity(values)
        if profile not in profiles:
            changes.new_profiles.setdefault(profile, values["profile"])
        changed = "threshold" in values and profile in changes.thresholds
        if isinstance(item, str):
            new = (profile, item) not in tags if item else profile not in profiles
            if new and item:
                changes.tags.append((profile, values["tag"]))
        else:
            key = profile, item
            if new := key not in stored:
                if "rank" not in values:
                    values["rank"] = last_rank[profile] = min(last_rank[profile] + 1, MAX_RANK)
                changes.created[key] = values
            elif fields := rows.changes(index, stored[key], ("level", "rank", "mandatory")):
                changes.updated[stored[key]["pk"]], changed = fields, True
            if "stack" in values and values["stack"].keys() != (set() if new else stored[key]["stack"]):
                changes.stacks[key], changed = values["stack"], True
        rows.count(new=new, changed=changed)
    return changes


def _write(changes: Changes) -> None:
    bulk.insert(Profile, [{"name": name} for name in changes.new_profiles.values()])
    profiles = {name_key(name): pk for name, pk in Profile.objects.values_list("name", "pk")}
    bulk.update(Profile, {profiles[key]: {"threshold": new} for key, new in changes.thresholds.items()})
    bulk.update(Requirement, changes.updated)
    created = changes.created.items()
    bulk.insert(
        Requirement,
        [{**values, "profile_id": profiles[key[0]], "competence_id": key[1]} for key, values in created],
    )

    stacked = [name for stack in changes.stacks.values() for name in stack.values()]
    tags = tag_ids([name for _profile, name in changes.tags] + stacked)
    bulk.insert(
        ProfileTag,
        [{"profile_id": profiles[key], "tag_id": tags[name_key(name)]} for key, name in changes.tags],
    )
    stored = _stored_requirements()
    stacks = {stored[key]["pk"]: stack for key, stack in changes.stacks.items()}
    bulk.delete(
        StackTag, [pk for pk, owner in StackTag.objects.values_list("pk", "requirement") if owner in stacks]
    )
    bulk.insert(
        StackTag,
        [{"requirement_id": pk, "tag_id": tags[key]} for pk, stack in stacks.items() for key in stack],
    )


KIND = Kind("profiles", gettext_lazy("Roles"), plan, FIELDS, headings={"profile": gettext_lazy("role")})
