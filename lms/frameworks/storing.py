"""From an outline to the database, keeping whatever points at its competences."""

import uuid
from dataclasses import dataclass
from itertools import count

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from core import audit, bulk
from core.access import Actor, Role, require
from core.errors import Refused
from lms.frameworks.handover import levels_kept
from lms.frameworks.outline import Node, Outline, one_line, paragraphs
from lms.models import ECF, Approval, Company, Competence, Framework, LevelRecord, Mark, Requirement
from lms.models.frameworks import validate_levels

SLUG_LENGTH = 40
WRITTEN = ("code", "name", "description", "levels", "parent_id", "position", "retired", "ident")


@dataclass(frozen=True)
class Revision:
    """What storing an outline would do."""

    outline: Outline
    framework: Framework | None
    matches: dict[str, Competence]  # by the code in the outline
    updated: int
    gone: list[Competence]  # stored, but not in the outline
    retiring: list[Competence]

    @property
    def counts(self) -> dict[str, int]:
        return {
            "created": len(self.outline.nodes) - len(self.matches),
            "updated": self.updated,
            "unchanged": len(self.matches) - self.updated,
            "retired": len(self.retiring),
        }

    @property
    def changes_anything(self) -> bool:
        if self.framework is None or self.retiring or self.counts["unchanged"] < len(self.outline.nodes):
            return True
        stored = one_line(self.framework.name), paragraphs(self.framework.description)
        return stored != (self.outline.name, self.outline.description)


@transaction.atomic
def store(outline: Outline, *, into: Framework | None = None, by: Actor) -> Framework:
    """Store it as a new framework of `by`, or as the new state of `into`."""
    Company.objects.select_for_update().first()  # one at a time, imports included
    return write(revise(outline, into=into, by=by), by=by)


def revise(outline: Outline, *, into: Framework | None, by: Actor, retire: bool = True) -> Revision:
    """Stores nothing, but refuses whatever `store` would refuse."""
    require(by, Role.TEACHER)
    outline = outline.tidied()
    stored = list(into.competences.select_related(None).order_by("position", "pk")) if into else []
    matches = _match(outline, stored)
    matched = {competence.pk for competence in matches.values()}
    gone = [competence for competence in stored if competence.pk not in matched]
    retiring = [competence for competence in gone if retire and not competence.retired]
    revision = Revision(outline, into, matches, _count_updated(outline, matches), gone, retiring)
    if into and revision.changes_anything and not into.editable_by(by):
        raise Refused(
            _("“%(name)s” cannot be changed.") % {"name": into}
            if into.slug == ECF
            else _("“%(name)s” belongs to someone else. Only they and HR can change it.") % {"name": into}
        )
    _check_levels(revision)
    return revision


def write(revision: Revision, *, by: Actor) -> Framework:
    """In the transaction in which the revision was made."""
    outline = revision.outline
    if revision.framework and not revision.changes_anything:
        return revision.framework
    framework = revision.framework or Framework(
        slug=free_slug(outline.name), ident=outline.ident or str(uuid.uuid4()), owner_id=by.pk
    )
    framework.name, framework.description = outline.name, outline.description
    framework.save()
    with levels_kept(framework):
        _write_competences(revision, framework)
    verb = "revised a framework" if revision.framework else "added a framework"
    audit.record(by, verb, framework, subject=None, **revision.counts)
    return framework


def free_slug(name: str) -> str:
    stem = slugify(name, allow_unicode=True)[:SLUG_LENGTH].strip("-_") or "framework"
    taken = set(Framework.objects.values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := f"{stem}-{n}" if n > 1 else stem) not in taken)


def _match(outline: Outline, stored: list[Competence]) -> dict[str, Competence]:
    """By UUID where there is one, since publishers renumber their items; otherwise by code."""
    by_ident = {competence.ident: competence for competence in stored if competence.ident}
    matches = {node.code: by_ident.pop(node.ident) for node in outline.nodes if node.ident in by_ident}
    claimed = {competence.pk for competence in matches.values()}
    by_code = {competence.code: competence for competence in stored if competence.pk not in claimed}
    return {node.code: by_code[node.code] for node in outline.nodes if node.code in by_code} | matches


def _count_updated(outline: Outline, matches: dict[str, Competence]) -> int:
    """A competence that only makes room for a new one has not changed."""
    updated = 0
    for parent, siblings in outline.children.items():
        above = matches.get(parent) if parent else None
        last_position = -1
        for node in siblings:
            if old := matches.get(node.code):
                same_parent = old.parent_id == above.pk if above else not (parent or old.parent_id)
                updated += not (same_parent and old.position >= last_position and _reads_alike(node, old))
                last_position = old.position if same_parent else last_position
    return updated


def _reads_alike(node: Node, old: Competence) -> bool:
    stored = (old.code, one_line(old.name), paragraphs(old.description), old.levels, old.retired)
    return stored == (node.code, node.text, node.description, list(node.levels) or old.levels, False)


def _check_levels(revision: Revision) -> None:
    changed: dict[int | None, Node] = {}
    for node in revision.outline.nodes:
        if not node.levels:
            continue
        try:
            validate_levels(list(node.levels))
        except ValidationError as error:
            raise Refused(f"“{node.text[:80]}”: {error.messages[0]}") from None
        if (old := revision.matches.get(node.code)) and set(old.levels) - set(node.levels):
            changed[old.pk] = node
    for model in (Mark, Requirement, Approval, LevelRecord) if changed else ():
        rows = model._default_manager.filter(competence__framework=revision.framework).order_by()
        for pk, level in rows.values_list("competence", "level").distinct():
            if (new := changed.get(pk)) is None or level in new.levels:
                continue
            # A person may hold any level up to the highest.
            if model is not LevelRecord or (level or 0) > new.levels[-1]:
                raise Refused(
                    _("“%(name)s” must keep level %(level)s: a role, a learning object or a person has it.")
                    % {"name": new.text[:80], "level": level}
                )


def _write_competences(revision: Revision, framework: Framework) -> None:

    nodes, matches = revision.outline.nodes, revision.matches
    codes = {node.code for node in nodes}
    # Codes may change hands, so each is set free first. A competence that is gone keeps the stand-in.
    leaving = [old for code, old in matches.items() if old.code != code]
    leaving += [old for old in revision.gone if old.code in codes]
    bulk.update(Competence, {old.pk: {"code": f"{old.code[:230]}~{old.pk}"} for old in leaving})
    new = [{"framework_id": framework.pk, "code": node.code} for node in nodes if node.code not in matches]
    bulk.insert(Competence, new)
    stored = {row["code"]: row for row in framework.competences.values("pk", *WRITTEN)}
    pks: dict[str | None, int] = {code: row["pk"] for code, row in stored.items()}
    pks |= {code: old.pk for code, old in matches.items()}
    by_pk = {row["pk"]: row for row in stored.values()}
    changes: dict[int, bulk.Values] = {old.pk: {"retired": True} for old in revision.retiring}
    for position, node in enumerate(nodes):
        row = by_pk[pks[node.code]]
        levels, ident = list(node.levels) or row["levels"], node.ident or row["ident"]
        values = (
            node.code,
            node.text,
            node.description,
            levels,
            pks.get(node.parent),
            position,
            False,
            ident,
        )
        changes[row["pk"]] = {
            name: new for name, new in zip(WRITTEN, values, strict=True) if new != row[name]
        }
    bulk.update(Competence, changes)
