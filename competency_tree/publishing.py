"""Between drafts and frameworks. Codes travel both ways, which is what keeps people's records."""

from dataclasses import replace

from django.utils.translation import gettext as _

from competency_tree import drafts
from competency_tree.methods import MAX_CHARACTERS
from competency_tree.models import Draft
from competency_tree.nodes import new_node
from core.access import Actor
from core.errors import Refused
from lms import frameworks
from lms.frameworks import Node, Outline
from lms.frameworks.storing import Revision, revise
from lms.models import Framework, Profile


def target_of(draft: Draft, by: Actor) -> Framework | None:
    """The framework that publishing updates. One that `by` may not change is only copied."""
    return draft.framework if draft.framework and draft.framework.editable_by(by) else None


def outline_of(draft: Draft, by: Actor) -> Outline:
    """With the descriptions of its framework, which the editor does not hold."""
    source = frameworks.load(draft.framework) if draft.framework else Outline(draft.name)
    # Files tell frameworks and competences apart by their ids, so a copy must not share them.
    keeps_ids = target_of(draft, by) is not None
    stored = {node.code: node if keeps_ids else replace(node, ident="") for node in source.nodes}
    nodes = tuple(
        replace(
            stored.get(node["code"]) or Node(node["code"], node["text"]),
            text=node["text"],
            parent=node["parent"],
            levels=tuple(node["levels"]),
        )
        for node in draft.nodes
    )
    return Outline(draft.name, source.description, nodes, source.ident if keeps_ids else "")


def preview(draft: Draft, *, by: Actor) -> Revision:
    return revise(outline_of(draft, by), into=target_of(draft, by), by=by)


def roles_affected(revision: Revision) -> list[str]:
    """The names of the roles that ask for something that would be retired."""
    asking = Profile.objects.filter(retired=False, requirements__competence__in=revision.retiring)
    return list(asking.order_by("name").values_list("name", flat=True).distinct())


def publish(pk: int, *, by: Actor, seen: int | None = None) -> Framework:
    with drafts.locked(pk, by, seen) as draft:
        draft.framework = frameworks.store(outline_of(draft, by), into=target_of(draft, by), by=by)
        draft.published_version = draft.version
        return draft.framework


def draft_from(framework: Framework, *, by: Actor) -> Draft:
    outline = frameworks.load(framework)
    if not outline.nodes:
        raise Refused(_("This framework has no competences to arrange."))
    if long := next((node for node in outline.nodes if len(node.text) > MAX_CHARACTERS), None):
        raise Refused(
            _("“%(code)s” is longer than the %(most)s characters that a statement may have.")
            % {"code": long.code, "most": f"{MAX_CHARACTERS:,}"}
        )
    nodes = [new_node(node.code, node.text, node.parent, node.levels) for node in outline.nodes]
    name = framework.name if framework.editable_by(by) else _("%(name)s (copy)") % {"name": framework.name}
    return drafts.create(name, nodes, by=by, framework=framework)
