"""From the database to an outline."""

from django.utils.translation import gettext as _

from core.errors import Refused
from lms.frameworks.outline import Node, Outline
from lms.models import Framework, name_key


def load(framework: Framework) -> Outline:
    """Without retired competences; what stood directly below one of them stands at the top."""
    rows = framework.competences.filter(retired=False).order_by("position", "pk")
    values = list(rows.values_list("pk", "code", "name", "description", "parent_id", "levels", "ident"))
    codes: dict[int | None, str] = {row[0]: row[1] for row in values}
    nodes = (
        Node(code, name, description, codes.get(parent), tuple(levels), ident)
        for _pk, code, name, description, parent, levels, ident in values
    )
    return Outline(framework.name, framework.description, tuple(nodes), framework.ident or framework.slug)


def framework_named(name: str) -> Framework:
    """By its short name or its name, in any case."""
    key, known = name_key(name), list(Framework.objects.all())
    # The hyphen is optional, so that e-CF finds ecf.
    found = (
        [each for each in known if name_key(each.slug) == key]
        or [each for each in known if name_key(each.name) == key]
        or [each for each in known if name_key(each.slug) == key.replace("-", "")]
    )
    if len(found) == 1:
        return found[0]
    problem = (
        _("Several frameworks are called “%(name)s”.") if found else _("There is no framework “%(name)s”.")
    )
    choices = _("Choose from: %(names)s.") % {"names": ", ".join(each.slug for each in found or known)}
    raise Refused(f"{problem % {'name': name}} {choices}")
