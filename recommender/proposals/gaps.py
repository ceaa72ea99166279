"""Which proposals would close a gap in people's plans.

Planning for everyone is too slow for a page, so each run stores the gaps. Pages leave out those closed since.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Sum

from lms.models import Approval, Ban, Mark, Person, Profile, ProfileTag, StackTag, TagMark, name_key
from recommender import api
from recommender.marking.stack import Stack
from recommender.models.proposals import MarkingRules, PlanGap, Proposal
from recommender.proposals.content import decode, main_marks

PROPOSALS_A_GAP = 20
# With any other cause something does teach it, and one more course would not help.
WANT_A_COURSE = (api.Cause.UNTAUGHT, api.Cause.NOT_COUNTED, api.Cause.UNAVAILABLE)

Teachers = list[tuple[int, tuple[str, ...]]]  # proposals, surest first, with the tags taught and used
Link = PlanGap.proposals.through


def refresh() -> None:
    teachers = _teachers()
    found = []
    for (profile, skill), people in (_lacking() if teachers else {}).items():
        candidates = teachers.get(name_key(skill.code), [])
        if closers := list(islice(_counting(profile, skill, candidates), PROPOSALS_A_GAP)):
            gap = PlanGap(
                profile=profile, competence=skill.competence, level=skill.level, tag=skill.tag, people=people
            )
            found.append((gap, closers))
    with transaction.atomic():
        PlanGap.objects.all().delete()
        PlanGap.objects.bulk_create([gap for gap, _ in found])
        Link.objects.bulk_create([Link(plangap=gap, proposal_id=pk) for gap, pks in found for pk in pks])


def still_open() -> QuerySet[PlanGap]:
    theirs = {"learning_object__proposal__gaps": OuterRef("pk")}
    return PlanGap.objects.filter(
        ~Exists(Mark.objects.filter(competence=OuterRef("competence"), level=OuterRef("level"), **theirs)),
        ~Exists(TagMark.objects.filter(tag=OuterRef("tag"), taught=True, **theirs)),
    )


def closing_first(proposals: QuerySet[Proposal]) -> list[int]:
    """Those that close a gap, by how many people's gaps they close."""
    closing = proposals.filter(gaps__in=still_open()).annotate(helps=Sum("gaps__people"))
    return list(closing.order_by("-helps", "-confidence", "pk").values_list("pk", flat=True))


def _teachers() -> dict[str, Teachers]:
    teachers: dict[str, Teachers] = defaultdict(list)
    for pk, stored in Proposal.objects.waiting().values_list("pk", "content").iterator():
        content = decode(stored)
        rungs = [f"{mark.code}:{level}" for mark in main_marks(content) for level in mark.levels]
        for code in (*rungs, *content.teaches):
            teachers[name_key(code)].append((pk, content.teaches + content.uses))
    return teachers


def _lacking() -> dict[tuple[Profile, api.NamedSkill], int]:
    people = Person.objects.active().filter(profile__retired=False)
    return Counter(
        (plan.profile, gap.skill)
        for plan in api.plans_for(people)
        for gap in plan.uncovered
        if gap.cause in WANT_A_COURSE
    )


def _counting(profile: Profile, skill: api.NamedSkill, candidates: Teachers) -> Iterator[int]:
    """The candidates whose mark the planner would count for this role."""
    if not candidates:
        return
    approvals = Approval.objects.filter(
        profile=profile, competence=skill.competence, level=skill.level, tag=skill.tag
    )
    approved = set(approvals.values_list("learning_object", flat=True))
    banned = set(Ban.objects.filter(profile=profile).values_list("learning_object", flat=True))
    named = StackTag.objects.filter(requirement__profile=profile, requirement__competence=skill.competence)
    required = set(named.values_list("tag__key", flat=True))
    stack = Stack(
        ProfileTag.objects.filter(profile=profile).values_list("tag__name", flat=True),
        [each.competence.reference for each in profile.requirements.select_related("competence__framework")],
    )
    code = skill.competence.reference if skill.competence else ""
    any_technology = not MarkingRules.current().own_technologies_only
    for pk, tags in candidates:
        allowed = pk not in banned and (not approved or pk in approved)
        in_stack = not required or not required.isdisjoint(map(name_key, tags))
        if allowed and in_stack and (any_technology or stack.counts(tags, code)):
            yield pk
