"""One provider's offers and submissions, and what an edit would do to them. Nothing here writes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from core.errors import Refused
from lms.models import LearningObject, Provider, Submission, name_key
from lms.offers import values
from lms.offers.values import Values

# More ids than this do not fit one query, so all of the provider's offers are read.
FEW = 900


@dataclass(frozen=True)
class Edit:
    """It replaces the offer's submission. Without `changes` it only takes that back."""

    ident: str
    title: str
    changes: Values
    needs_review: bool


class Shelf:
    def __init__(self, provider: Provider, idents: Collection[str] | None = None) -> None:
        self.provider, self.cleaner, self.blank = provider, values.Cleaner(), values.blank()
        only = {"ident__in": idents} if idents is not None and len(idents) <= FEW else {}
        self.published = values.stored(LearningObject.objects.filter(provider=provider, **only))
        self.submissions = {row.ident: row for row in Submission.objects.filter(provider=provider, **only)}

    def __contains__(self, ident: str) -> bool:
        return ident in self.published or ident in self.submissions

    def in_catalogue(self, ident: str) -> Values:
        return self.published.get(ident, self.blank)

    def submitted(self, ident: str) -> Values:
        return values.restored(self.submissions[ident].changes) if ident in self.submissions else {}

    def draft(self, ident: str) -> Values:
        """The offer as it would be once approved."""
        return self.in_catalogue(ident) | self.submitted(ident)

    def edit(self, ident: str, given: Mapping[str, Any]) -> Edit | None:
        """None if the given values change nothing. Raises `Refused` if they cannot be taken."""
        if not ident.strip() or len(ident) > values.model_field("ident").max_length:
            raise Refused(_("An offer needs an id of at most 255 characters."))
        given, current = self.cleaner.clean(given), self.in_catalogue(ident)
        if given.get("retired"):
            return self._withdrawal(ident)
        submitted = self.submitted(ident)
        # A rejected change is not sent again along with an unrelated one.
        rejected = ident in self.published and bool(submitted and self.submissions[ident].rejection)
        wanted = given if rejected else submitted | given
        changes = values.differences(current, _taught_first(wanted, current))
        if not (title := (current | changes)["title"]):
            raise Refused(_("A new offer needs a title."))
        if changes.keys() == submitted.keys() and not values.differences(submitted, changes):
            return None
        if changes and values.retired_by_hr(current):
            raise Refused(_("HR has retired this offer. Only they can change it or bring it back."))
        resembles_retired = "title" in changes and name_key(title) in self._retired_titles
        return Edit(ident, title, changes, needs_review=not self.provider.trusted or resembles_retired)

    def _withdrawal(self, ident: str) -> Edit | None:
        live = ident in self.published and not self.published[ident]["retired"]
        if not live and ident not in self.submissions:
            return None
        return Edit(ident, self.draft(ident)["title"], {"retired": True} if live else {}, needs_review=False)

    @cached_property
    def _retired_titles(self) -> set[str]:
        retired = LearningObject.objects.filter(provider=self.provider, retired=True, withdrawn=False)
        return set(map(name_key, retired.values_list("title", flat=True)))


def _taught_first(wanted: Values, current: Values) -> Values:
    """A tag that is taught is not also a used one."""
    if wanted.keys().isdisjoint(values.TAGS):
        return wanted
    after = current | wanted
    taught = set(map(name_key, after["taught"]))
    return wanted | {"used": [name for name in after["used"] if name_key(name) not in taught]}
