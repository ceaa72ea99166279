"""Writing approved changes into the catalogue, with the importer's bulk writer."""

from collections.abc import Mapping

from core import registry
from core.access import SYSTEM
from lms.imports.catalog.changes import Changes, write_changes
from lms.imports.catalog.matching import Target
from lms.models import ECF, Mark, TagMark, name_key
from lms.offers.shelf import FEW, Shelf
from lms.offers.values import FIELDS, TAGS, Values


def publish(shelf: Shelf, offers: Mapping[str, Values]) -> None:
    """`offers` holds what changes, by id. Marks that stay keep their origin."""
    if not offers:
        return
    provider, changes, kept_rungs, kept_tags = shelf.provider, Changes(), {}, {}
    for ident, changed in offers.items():
        old = shelf.in_catalogue(ident)
        target = Target(old.get("pk"), ident, "", "", provider.key)
        fields = {name: value for name, value in changed.items() if name in FIELDS}
        if "retired" in fields:
            fields["withdrawn"] = fields["retired"]
        if target.pk:
            changes.updated[target] = fields
        else:
            changes.created[target] = fields | {"provider_id": provider.pk}
        if "rungs" in changed:
            kept_rungs[target.pk] = rungs = set(changed["rungs"])
            changes.new_rungs += [(target, pk, level) for pk, level in sorted(rungs - set(old["rungs"]))]
        if not changed.keys().isdisjoint(TAGS):
            kept_tags[target.pk] = tags = _tags(old | changed)
            held = _tags(old)
            changes.new_tags += [(target, name, mark[1]) for mark, name in tags.items() if mark not in held]
    mine: Values = {"learning_object__provider": provider}
    if len(offers) <= FEW:
        mine["learning_object__ident__in"] = list(offers)
    marks = Mark.objects.filter(competence__framework__slug=ECF, **mine)
    for pk, owner, competence, level in marks.values_list("pk", "learning_object", "competence", "level"):
        if owner in kept_rungs and (competence, level) not in kept_rungs[owner]:
            changes.old_rungs.append(pk)
    tag_marks = TagMark.objects.filter(**mine)
    for pk, owner, key, taught in tag_marks.values_list("pk", "learning_object", "tag__key", "taught"):
        if owner in kept_tags and (key, taught) not in kept_tags[owner]:
            changes.old_tags.append(pk)
    write_changes(changes)
    if changes.created:
        # As the system: the work that follows is the company's, and no provider may watch it.
        for hook in registry.after_import:
            hook("catalog", SYSTEM)


def _tags(offer: Values) -> dict[tuple[str, bool], str]:
    marks = {name_key(name): (name, kind == "taught") for kind in ("used", "taught") for name in offer[kind]}
    return {(key, taught): name for key, (name, taught) in marks.items()}
