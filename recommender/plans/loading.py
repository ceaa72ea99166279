"""The catalogue and the profiles, read in bulk into the planner's terms. Keys are primary keys."""

import gc
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache, partial
from threading import Lock

from django.db.models import Exists, OuterRef, Q

from lms import models
from lms.frameworks.leaves import Leaves
from recommender.models import MarkingRules
from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Competence, Item, Key, Requirement, Rung, Skill, Target
from recommender.plans.people import main_language

# Course parts without a position come last, in the order in which they were added.
UNPLACED = 2**31
SLOW_TO_COLLECT = 20_000  # objects

_indexing = Lock()


def catalogue_at(stamp: str) -> Catalogue:
    """Indexed once a process, and again whenever the catalogue's stamp has changed."""
    # After a change, requests wait for one thread to index it, in place of each doing so.
    with _indexing:
        return _indexed(stamp)


@lru_cache(maxsize=1)
def _indexed(stamp: str) -> Catalogue:
    rows = models.Competence.objects.order_by("pk").values_list("pk", "code", "levels")
    competences = [Competence(pk, code, tuple(levels)) for pk, code, levels in rows]
    catalogue = Catalogue(competences, _items(), dict(models.Tag.objects.values_list("pk", "name")))
    if catalogue.size > SLOW_TO_COLLECT:
        # Or every full garbage collection would walk it, and stall some request for a quarter of a second.
        gc.unfreeze()
        gc.collect()
        gc.freeze()
    return catalogue


def _items() -> Iterator[Item]:
    """Only objects that teach something or are part of a course can matter to a plan."""
    teaches: dict[int, tuple[Skill, ...]] = defaultdict(tuple)
    proposed: dict[int, tuple[Skill, ...]] = defaultdict(tuple)
    uses: dict[int, tuple[Key, ...]] = defaultdict(tuple)
    leaves = Leaves(models.Competence.objects.all())
    shared_rungs = lru_cache(maxsize=None)(partial(_rungs, leaves))
    marks = models.Mark.objects.values_list("learning_object_id", "competence_id", "level", "proposed")
    for pk, competence, level, was_proposed in marks:
        rungs = shared_rungs(competence, level)
        # An object may be marked with a leaf and with its parent too.
        teaches[pk] = tuple(dict.fromkeys(teaches[pk] + rungs))
        if was_proposed:
            proposed[pk] += rungs
    tag_marks = models.TagMark.objects.order_by("learning_object_id", "tag_id")
    for pk, tag, taught, was_proposed in tag_marks.values_list(
        "learning_object_id", "tag_id", "taught", "proposed"
    ):
        if taught:
            teaches[pk] += (tag,)
            if was_proposed:
                proposed[pk] += (tag,)
        else:
            uses[pk] += (tag,)

    rates = models.Company.current().rates()
    providers = {provider.pk: provider for provider in models.Provider.objects.all()}
    objects = models.LearningObject.objects.order_by().filter(
        Q(course__isnull=False)
        | Exists(models.Mark.objects.filter(learning_object=OuterRef("pk")))
        | Exists(models.TagMark.objects.filter(learning_object=OuterRef("pk"), taught=True))
    )
    columns = ("provider_id", "minutes", "price", "currency", "language", "retired", "course_id", "position")
    # Sorted here, since the order breaks ties and must not depend on the database's collation.
    for _, pk, provider, minutes, price, currency, language, retired, course, position in sorted(
        objects.values_list("ident", "pk", *columns)
    ):
        if provider not in providers:  # added while this was being read; the next stamp brings it in
            continue
        yield Item(
            key=pk,
            minutes=minutes,
            teaches=teaches[pk],
            uses=uses[pk],
            # Nothing is nothing in any currency, with or without a rate.
            price=None
            if price is None or (price and currency not in rates)
            else round(price * rates.get(currency, 0) * 100),
            subscribed=providers[provider].subscribed,
            language=main_language(language),
            retired=retired or providers[provider].retired,
            course=course,
            position=UNPLACED + pk if position is None else position,
            proposed=proposed[pk],
        )


def targets(profiles: Collection[int], catalogue: Catalogue) -> dict[int, Target]:
    """These profiles by primary key, in a fixed number of queries."""
    asked_for = models.Requirement.objects.filter(profile__in=profiles).values("competence__framework")
    leaves = Leaves(models.Competence.objects.filter(framework__in=asked_for))
    requirements = _requirements(profiles, catalogue, leaves)
    tags: dict[int, list[Key]] = defaultdict(list)
    asked = models.ProfileTag.objects.filter(profile__in=profiles).order_by("tag__key")
    for profile, tag in asked.values_list("profile_id", "tag_id"):
        tags[profile].append(tag)
    banned: dict[int, set[Key]] = defaultdict(set)
    for profile, pk in models.Ban.objects.filter(profile__in=profiles).values_list(
        "profile", "learning_object"
    ):
        banned[profile].add(pk)
    approved: dict[int, dict[Skill, frozenset[Key]]] = defaultdict(dict)
    approvals = models.Approval.objects.filter(profile__in=profiles)
    for profile, pk, competence, level, tag in approvals.values_list(
        "profile", "learning_object", "competence", "level", "tag"
    ):
        if pk in banned[profile]:  # or banning the only approved object would leave nothing that counts
            continue
        for skill in (tag,) if tag else _rungs(leaves, competence, level or 0):
            approved[profile][skill] = approved[profile].get(skill, frozenset()) | {pk}
    own_technologies_only = MarkingRules.current().own_technologies_only
    return {
        profile.pk: Target(
            tuple(requirements[profile.pk]),
            tuple(tags[profile.pk]),
            profile.theta,
            frozenset(banned[profile.pk]),
            approved[profile.pk],
            own_technologies_only=own_technologies_only,
        )
        for profile in models.Profile.objects.filter(pk__in=profiles).only("threshold")
    }


def _requirements(
    profiles: Collection[int], catalogue: Catalogue, leaves: Leaves
) -> dict[int, list[Requirement]]:
    stacks: dict[int, set[Key]] = defaultdict(set)
    stack_tags = models.StackTag.objects.filter(requirement__profile__in=profiles)
    for requirement, tag in stack_tags.values_list("requirement_id", "tag_id"):
        stacks[requirement].add(tag)
    found: dict[int, list[Requirement]] = defaultdict(list)
    rows = models.Requirement.objects.filter(profile__in=profiles)
    for pk, profile, competence, level, rank, mandatory in rows.values_list(
        "pk", "profile_id", "competence_id", "level", "rank", "mandatory"
    ):
        for leaf in leaves.of(competence):
            if leaf in catalogue.competences:
                # A leaf whose levels all lie above its parent's target is still asked for, at its first.
                least = min(catalogue.competences[leaf].levels)
                found[profile].append(
                    Requirement(leaf, max(level, least), rank, mandatory, frozenset(stacks[pk]))
                )
    return found


def _rungs(leaves: Leaves, competence: int, level: int) -> tuple[Skill, ...]:
    return tuple(Rung(*rung) for rung in leaves.at(competence, level))
