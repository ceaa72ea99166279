"""Accepting, correcting and rejecting proposals, and taking that back."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from core import audit, bulk, wording
from core.access import Actor, Role, require
from core.errors import Refused
from lms.actions.marks import Marking
from lms.models import STYLES, Tag, name_key
from recommender.marking import results
from recommender.models.proposals import Change, Decision, Proposal
from recommender.proposals import facts
from recommender.proposals.content import best_below, decode, is_stale, main_marks, version_of
from recommender.proposals.facts import RUNG, STYLE, TAG, Fact
from recommender.proposals.loading import competences_named

BATCH = 500
State = Proposal.State


@dataclass(frozen=True)
class Outcome:
    """What a decision makes of one proposal."""

    proposal: Proposal
    state: str
    add: set[Fact] = field(default_factory=set)
    remove: set[Fact] = field(default_factory=set)
    verdicts: dict[str, bool] | None = None
    taken_from: float | None = None
    best_left: float | None = None


@transaction.atomic
def accept(pk: int, *, by: Actor, seen: str = "") -> Decision:
    proposal = _open(pk, by, seen)
    if is_stale(proposal):
        raise Refused(_("“%(title)s” has changed since. Propose again, or correct it.") % {"title": proposal})
    if proposal.state == State.NOTHING:
        raise Refused(_("“%(title)s” awards nothing. Correct it to give it marks.") % {"title": proposal})
    content = decode(proposal.content)
    marks = main_marks(content)
    taken = _as_facts({pk: replace(content, marks=tuple(marks))})[pk]
    outcome = Outcome(proposal, State.ACCEPTED, taken, verdicts={mark.code: True for mark in marks})
    return _decide(outcome, _("Accepted “%(title)s”"), by)


@transaction.atomic
def reject(pk: int, *, by: Actor, seen: str = "") -> Decision:
    """With any part of it that a bulk accept took."""
    proposal = _open(pk, by, seen)
    verdicts = {mark.code: False for mark in main_marks(decode(proposal.content))}
    taken = {fact for fact in facts.read([pk])[pk] if fact.proposed}
    outcome = Outcome(proposal, State.REJECTED, remove=taken, verdicts=verdicts)
    return _decide(outcome, _("Rejected “%(title)s”"), by)


@transaction.atomic
def correct(pk: int, marking: Marking, *, by: Actor, for_every_role: bool = False) -> Decision:
    """Putting a level right does not make a Ruby course fit a Java role, so that is a separate choice."""
    proposal = _open(pk, by)
    if not (marking.rungs or marking.taught):
        raise Refused(_("Give a level or a tag that it teaches, or reject the proposal."))
    for competence, level in marking.rungs:
        competence.check_level(level)
    content = decode(proposal.content)
    proposed = not for_every_role
    given = {Fact(RUNG, competence.pk, level, proposed) for competence, level in marking.rungs}
    given |= _style(content)
    tags = dict.fromkeys(Tag.named(marking.used).values(), False)
    tags |= dict.fromkeys(Tag.named(marking.taught).values(), True)
    given |= {Fact(TAG, tag.pk, taught, proposed) for tag, taught in tags.items()}
    replaced = {fact for fact in facts.read([pk])[pk] if fact.kind != STYLE}
    # A competence without a level was not in the form, so leaving it out says nothing.
    verdicts = {mark.code: False for mark in main_marks(content) if mark.levels}
    verdicts |= {competence.reference: True for competence, _level in marking.rungs}
    return _decide(
        Outcome(proposal, State.CORRECTED, given, replaced, verdicts), _("Corrected “%(title)s”"), by
    )


def accept_all(
    confidence: float, *, by: Actor, report: Callable[[int, int], None] = lambda done, total: None
) -> Decision | None:
    """Every level from this confidence up, and every taught tag. None when there is nothing to take.

    Nobody looked at each, so these teach the marker nothing. Each batch is a transaction, so that others
    can write in between, and all of them are one decision.
    """
    require(by, Role.HR)
    if not 0 <= confidence <= 1:
        raise Refused(_("A confidence lies between 0 and 1."))
    decision, count = None, 0
    sure = Proposal.objects.sure_at(confidence)
    pks = list(sure.values_list("pk", flat=True))
    for number, batch in enumerate(bulk.batches(pks, BATCH)):
        report(number * BATCH, len(pks))
        with transaction.atomic():
            if decision and not Decision.objects.select_for_update().filter(pk=decision.pk).first():
                raise Refused(_("The bulk accept was undone while it ran, so it stopped."))
            rows = sure.filter(pk__in=batch).select_for_update(of=["self"]).select_related("learning_object")
            if outcomes := _sure_parts([each for each in rows if not is_stale(each)], confidence):
                count += len(outcomes)
                decision = decision or Decision(by_id=by.pk)
                decision.summary = _("Accepted %(count)s in bulk, from %(confidence)s confidence") % {
                    "confidence": wording.percent(confidence),
                    "count": f"{count:,}",
                }
                decision.save()
                _carry_out(outcomes, decision)
                audit.record(
                    by, "accepted proposals", f"{len(outcomes)} learning objects", confidence=confidence
                )
    return decision


@transaction.atomic
def undo(pk: int, *, by: Actor) -> Decision:
    """An object that was decided on again since keeps that later decision."""
    require(by, Role.HR)
    decision = Decision.objects.select_for_update().filter(pk=pk).first()
    if not decision:
        raise Refused(_("That decision was undone already."))
    later = Change.objects.filter(proposal=OuterRef("proposal"), pk__gt=OuterRef("pk"))
    pks = list(decision.changes.filter(~Exists(later)).values_list("pk", flat=True))
    if not pks and decision.changes.exists():
        raise Refused(_("A later decision builds on this one. Undo that first."))
    for batch in bulk.batches(pks, BATCH):
        changes = Change.objects.filter(pk__in=batch).select_related("proposal")
        facts.remove({each.proposal_id: {Fact(*fact) for fact in each.added} for each in changes})
        facts.add({each.proposal_id: {Fact(*fact) for fact in each.removed} for each in changes})
        _set_states(
            {each.proposal_id: each.before for each in changes if each.wording == each.proposal.wording}
        )
    audit.record(by, "undid", decision.summary)
    decision.delete()
    return decision


def _open(pk: int, by: Actor, seen: str = "") -> Proposal:
    require(by, Role.HR)
    proposal = Proposal.objects.applicable().select_for_update(of=["self"]).filter(pk=pk).first()
    if not (proposal and proposal.is_open):
        raise Refused(_("That one was already decided on, marked or retired, so nothing was changed."))
    if seen and seen != version_of(proposal):
        raise Refused(_("The proposal changed while you were reading it. Look at it again."))
    return proposal


def _decide(outcome: Outcome, summary: str, by: Actor) -> Decision:
    decision = Decision.objects.create(by_id=by.pk, summary=summary % {"title": outcome.proposal})
    _carry_out([outcome], decision)
    audit.record(
        by, f"{outcome.state} a proposal", outcome.proposal.learning_object, verdicts=outcome.verdicts
    )
    return decision


def _sure_parts(proposals: Sequence[Proposal], confidence: float) -> list[Outcome]:
    contents = {each.pk: decode(each.content) for each in proposals}
    taken = _as_facts(
        {each.pk: _sure_part(contents[each.pk], confidence, each.taken_from) for each in proposals}
    )
    outcomes = []
    for proposal in proposals:
        content = contents[proposal.pk]
        unsure = any(mark.levels and mark.confidence < confidence for mark in main_marks(content))
        state = State.WAITING if unsure else State.ACCEPTED
        left = best_below(content, confidence)
        outcomes.append(Outcome(proposal, state, taken[proposal.pk], taken_from=confidence, best_left=left))
    return outcomes


def _sure_part(content: results.Proposal, confidence: float, taken_from: float | None) -> results.Proposal:
    sure = tuple(mark for mark in content.marks if mark.confidence >= confidence)
    if taken_from is None:
        return replace(content, marks=sure)
    # The rest was taken before. If it is gone, somebody removed it.
    return results.Proposal(tuple(mark for mark in sure if mark.confidence < taken_from))


def _as_facts(contents: Mapping[int, results.Proposal]) -> dict[int, set[Fact]]:
    competences = competences_named({mark.code for each in contents.values() for mark in each.marks})
    tags = Tag.named(name for each in contents.values() for name in each.teaches + each.uses)
    found = {}
    for pk, content in contents.items():
        known = (mark for mark in content.marks if mark.code in competences)
        found[pk] = {
            *(Fact(RUNG, competences[mark.code].pk, level, True) for mark in known for level in mark.levels),
            *(
                Fact(TAG, tags[name_key(name)].pk, name in content.teaches, True)
                for name in content.teaches + content.uses
            ),
            *_style(content),
        }
    return found


def _style(content: results.Proposal) -> set[Fact]:
    return {Fact(STYLE, name, getattr(content.style, name)) for name in STYLES} if content.style else set()


def _carry_out(outcomes: Sequence[Outcome], decision: Decision) -> None:
    by_pk = {each.proposal.pk: each for each in outcomes}
    before = facts.read(by_pk)
    facts.remove({pk: each.remove for pk, each in by_pk.items() if each.remove})
    facts.add({pk: each.add for pk, each in by_pk.items()})
    after = facts.read(by_pk)
    Change.objects.bulk_create(
        Change(
            decision=decision,
            proposal=each.proposal,
            wording=each.proposal.wording,
            before=_state_of(each.proposal),
            added=list(after[pk] - before[pk]),
            removed=list(before[pk] - after[pk]),
            verdicts=each.verdicts,
        )
        for pk, each in by_pk.items()
    )
    _set_states({pk: _state_of(each) for pk, each in by_pk.items()})


def _state_of(source: Proposal | Outcome) -> dict[str, object]:
    return {name: getattr(source, name) for name in ("state", "taken_from", "best_left")}


def _set_states(states: Mapping[int, dict[str, object]]) -> None:
    alike = defaultdict(list)
    for pk, state in states.items():
        alike[tuple(state.items())].append(pk)
    for values, pks in alike.items():
        Proposal.objects.filter(pk__in=pks).update(**dict(values))
