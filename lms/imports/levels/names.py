"""How a matrix names people, competences and tags."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.tables import Unreadable
from core.tables.cells import fold
from core.tables.words import repair
from lms.imports.references import Competences, find_person
from lms.models import Competence, Person, Tag, name_key

UNNAMED = re.compile(r"(Column \d+)?")  # as `read_table` calls a column without a header
TAG_PREFIX = re.compile(r"tag ?: ?(.+)", re.IGNORECASE)
RATER = re.compile(r"(.+?)\s*[-–:(\[]\s*(self|manager)(?:[ -](?:rating|assessment))?[)\]]?", re.IGNORECASE)
SCALE = re.compile(r"\s*[(\[](?:\d ?[-–] ?\d+|level|[^\W\d]+ ?/ ?[^\W\d]+)[)\]]$", re.IGNORECASE)


class People:
    def __init__(self) -> None:
        self.by_ident: dict[str, int] = {}
        self.by_email: dict[str, int] = {}
        self.by_name: dict[str, list[int]] = defaultdict(list)
        rows = Person.objects.employees().order_by().values_list("pk", "ident", "email", "name")
        for pk, ident, email, name in rows:
            self.by_ident[ident] = pk
            self.by_name[_name_key(name)].append(pk)
            if email:
                self.by_email[email] = pk

    def candidates(self, cell: str) -> list[int]:
        pk = find_person(cell, self.by_ident, self.by_email)
        return [pk] if pk else self.named(cell)

    def named(self, cell: str) -> list[int]:
        return self.by_name.get(_name_key(cell), [])

    def find(self, cell: str) -> int:
        found = self.candidates(cell)
        if len(found) == 1:
            return found[0]
        raise Unreadable(self.why_not(cell))

    def why_not(self, cell: str) -> str:
        if self.candidates(cell):
            return _("Several people have this name. Give their id or email address instead.")
        return _("Nobody has this id, email address or name.")


def _name_key(name: str) -> str:
    """The same for “Ana Silva” and “Silva, Ana”."""
    return fold(" ".join(reversed(repair(name).split(",", 1))))


class Skill(NamedTuple):
    competence: Competence | None = None
    tag: str = ""
    source: str = ""  # where a header says whose rating its column holds


class Skills:
    def __init__(self) -> None:
        self.competences = Competences()
        self._found: dict[str, Skill | None] = {}

    @cached_property
    def _tags(self) -> set[str]:
        return set(Tag.objects.values_list("key", flat=True))

    def find(self, label: str) -> Skill | None:
        """A competence comes before a tag of the same name."""
        if label not in self._found:
            skill = self._exactly(label) or self._exactly(bare := SCALE.sub("", label[:500]))
            if not skill and (rated := RATER.fullmatch(bare)) and (item := self._exactly(rated[1])):
                skill = item._replace(source=rated[2])
            self._found[label] = skill
        return self._found[label]

    def _exactly(self, label: str) -> Skill | None:
        with suppress(Unreadable):
            return Skill(self.competences.find(label))
        if prefixed := TAG_PREFIX.fullmatch(label):
            return Skill(tag=prefixed[1])
        return Skill(tag=label) if name_key(label) in self._tags else None

    def why_not(self, label: str) -> str:
        if UNNAMED.fullmatch(label):
            return _("The name of the competence or tag is missing.")
        try:
            self.competences.find(label)
        except Unreadable as error:
            return _("%(reason)s For a new tag, write “Tag: %(name)s”.") % {
                "reason": error,
                "name": label[:80],
            }
        return ""
