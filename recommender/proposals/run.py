"""One run of marking over every unmarked, current object. It loads the model: no web process imports it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.marking.marker import Marker, texts_to_embed
from recommender.models.proposals import MarkingRules, Proposal
from recommender.proposals import gaps, loading
from recommender.proposals.content import is_stale, listing_of, new_proposal
from recommender.proposals.embeddings import embed_missing, stored_vectors

BATCH = 1000
REPLACED = ["state", "content", "confidence", "wording", "fingerprint", "taken_from", "best_left"]


class Progress(NamedTuple):
    share: float
    message: str
    resumable: bool = False  # whether a new run would go on from here


def propose_all() -> Iterator[Progress]:
    """Does the work as it is iterated. Every batch is a short transaction of its own."""
    listings = {each.pk: listing_of(each) for each in loading.to_mark().iterator()}
    _close_stale_remainders()
    if listings:
        competences, verdicts = loading.competences(), loading.verdicts()
        texts = texts_to_embed(listings.values(), competences, verdicts)
        for done in embed_missing(texts):
            yield Progress(0.85 * done / len(texts), _("Reading the catalogue"), done < len(texts))
        marker = Marker(
            competences,
            stored_vectors(texts_to_embed((), competences, verdicts)),
            company_tags=loading.company_tags(),
            rules=MarkingRules.current().as_rules(),
            verdicts=verdicts,
            newest=loading.newest_releases(),
        )
        pks = list(listings)
        for start in range(0, len(pks), BATCH):
            yield Progress(0.85 + 0.1 * start / len(pks), _("Proposing marks"))
            keys = pks[start : start + BATCH]
            batch = [listings[pk] for pk in keys]
            contents = marker.propose(batch, stored_vectors(texts_to_embed(batch)))
            _store(list(map(new_proposal, keys, batch, contents)))
    yield Progress(0.95, _("Looking for gaps in people's plans"))
    gaps.refresh()


@transaction.atomic
def _store(proposals: Sequence[Proposal]) -> None:
    """People go on deciding during a run. Their word stands until the object's own words change."""
    pks = [proposal.pk for proposal in proposals]
    stored = Proposal.objects.select_for_update().defer("content").in_bulk(pks)
    settled = {(pk, old.wording) for pk, old in stored.items() if not old.is_untouched}
    wanted = set(loading.to_mark().filter(pk__in=pks).values_list("pk", flat=True))
    Proposal.objects.bulk_create(
        [each for each in proposals if each.pk in wanted and (each.pk, each.wording) not in settled],
        update_conflicts=True,
        unique_fields=["learning_object"],
        update_fields=REPLACED,
    )


def _close_stale_remainders() -> None:
    """A partly accepted object is marked, so it gets no new proposal when it changes."""
    partly = Proposal.objects.filter(taken_from__isnull=False, best_left__isnull=False)
    for pk in [each.pk for each in partly.select_related("learning_object").iterator() if is_stale(each)]:
        partly.filter(pk=pk).update(state=Proposal.State.ACCEPTED, best_left=None)
