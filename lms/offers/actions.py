"""What a provider's account does with its offers, and what HR does with both."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core import audit, bulk, notices
from core.access import Actor, Role, require
from core.editing import update
from core.errors import NotAllowed, Refused
from core.models import AuditEntry
from lms.models import Company, LearningObject, Person, Provider, Submission
from lms.offers.publishing import publish
from lms.offers.shelf import Edit, Shelf
from lms.offers.values import MARKS, retired_by_hr

MAX_WAITING = 50_000
MAX_REASON = 1_000


def provider_of(by: Actor) -> Provider:
    """Read afresh, so that trust which HR has just taken away is gone."""
    require(by, Role.PROVIDER)
    provider = Provider.objects.filter(accounts=by.pk, retired=False).first() if by.pk else None
    if provider is None:
        raise NotAllowed(_("Only a provider's account can publish offers."))
    return provider


def offers_of(by: Actor) -> QuerySet[LearningObject]:
    return LearningObject.objects.filter(provider=provider_of(by))


@transaction.atomic
def save_offer(ident: str, values: Mapping[str, Any], *, by: Actor) -> Edit | None:
    """Create or change an offer; values that are not given stay. None if nothing changes."""
    _lock_catalogue()
    shelf = Shelf(provider_of(by), [ident])
    if edit := shelf.edit(ident, values):
        store_edits(shelf, [edit])
        verb = "submitted" if edit.needs_review else "withdrew" if values.get("retired") else "published"
        audit.record(by, f"{verb} an offer", edit.title, id=ident, fields=_logged(edit, shelf))
    return edit


def _logged(edit: Edit, shelf: Shelf) -> dict[str, Any]:
    """Marks as one text each: the log would read a list of two as an old value and a new one."""
    changes = dict(edit.changes)
    if "rungs" in changes:
        changes["rungs"] = [shelf.cleaner.competences[pk].at_level(level) for pk, level in changes["rungs"]]
    return {name: "; ".join(value) if name in MARKS else value for name, value in changes.items()}


def withdraw_offer(ident: str, *, by: Actor) -> Edit | None:
    """Needs no approval. Whatever was submitted for the offer is dropped."""
    return save_offer(ident, {"retired": True}, by=by)


def store_edits(shelf: Shelf, edits: Sequence[Edit]) -> None:
    """Part of `save_offer` and of an import, which check, lock and audit."""
    provider, earlier = shelf.provider, shelf.submissions
    bulk.delete(Submission, [earlier[edit.ident].pk for edit in edits if edit.ident in earlier])
    held = [
        Submission(provider=provider, ident=edit.ident, title=edit.title, changes=edit.changes)
        for edit in edits
        if edit.changes and edit.needs_review
    ]
    if held and provider.submissions.count() + len(held) > MAX_WAITING:
        raise Refused(_("At most %(most)s offers can wait for approval.") % {"most": f"{MAX_WAITING:,}"})
    Submission.objects.bulk_create(held, batch_size=1_000)
    publish(shelf, {edit.ident: edit.changes for edit in edits if edit.changes and not edit.needs_review})
    Provider.note_update(provider.key)


@transaction.atomic
def approve(submissions: QuerySet[Submission], *, by: Actor) -> int:
    """Returns how many of them were still waiting."""
    chosen = _waiting(submissions, by)
    for provider, idents in chosen.items():
        shelf = Shelf(provider, idents)
        offers = {ident: shelf.submitted(ident) for ident in idents}
        for ident, changes in offers.items():
            if retired_by_hr(shelf.in_catalogue(ident)):  # since it was submitted
                changes.pop("retired", None)
        publish(shelf, offers)
        bulk.delete(Submission, idents.values())
        entry = audit.record(by, "approved offers", provider, offers=offers)
        text = ngettext("HR approved %(shown)s offer.", "HR approved %(shown)s offers.", len(idents))
        _tell(provider, entry, text % {"shown": f"{len(idents):,}"}, "offers")
    return sum(map(len, chosen.values()))


@transaction.atomic
def reject(submissions: QuerySet[Submission], reason: str, *, by: Actor) -> int:
    """The provider sees the reason. Returns how many of them were still waiting."""
    chosen, reason = _waiting(submissions, by), reason.strip()
    if not 0 < len(reason) <= MAX_REASON:
        raise Refused(_("Tell the provider why, in at most %(most)s characters.") % {"most": MAX_REASON})
    for provider, idents in chosen.items():
        bulk.update(Submission, {pk: {"rejection": reason} for pk in idents.values()})
        entry = audit.record(by, "rejected offers", provider, offers=list(idents), reason=reason)
        text = ngettext(
            "HR rejected %(shown)s offer. See why.", "HR rejected %(shown)s offers. See why.", len(idents)
        )
        _tell(provider, entry, text % {"shown": f"{len(idents):,}"}, "offers_submitted")
    return sum(map(len, chosen.values()))


def _tell(provider: Provider, decision: AuditEntry, text: str, url_name: str) -> None:
    accounts = Person.objects.able_to_sign_in().filter(provider=provider).values_list("pk", flat=True)
    key, url = f"offers-decided-{decision.pk}", reverse(url_name)
    notices.send(notices.Message(pk, key, text, url) for pk in accounts)


def add_account(provider: Provider, name: str, email: str, *, by: Actor) -> Person:
    """Raises ValidationError for an address that is taken. `invite` then makes its sign-in link."""
    require(by, Role.HR)
    if provider.retired:
        raise Refused(_("%(name)s is retired. Reactivate it first.") % {"name": provider})
    return update(Person(provider=provider), by, name=name, email=email)


def _waiting(submissions: QuerySet[Submission], by: Actor) -> dict[Provider, dict[str, int]]:
    require(by, Role.HR)
    _lock_catalogue()
    rows = Submission.objects.waiting().filter(pk__in=submissions.values("pk"))
    chosen: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for pk, provider, ident in rows.values_list("pk", "provider", "ident"):
        chosen[provider][ident] = pk
    return {provider: chosen[pk] for pk, provider in Provider.objects.in_bulk(chosen).items()}


def _lock_catalogue() -> None:
    Company.objects.select_for_update().first()  # the lock that imports take
