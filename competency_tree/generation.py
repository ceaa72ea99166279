"""Working out a draft's tree, in a worker: only there are the language models loaded."""

from django.urls import reverse
from django.utils.translation import gettext as _

from competency_tree import drafts
from competency_tree.methods import Description, describe, propose
from competency_tree.models import Draft
from competency_tree.nodes import Node, arrangement_of, pins_of, reading_order
from core import jobs
from core.access import Actor
from core.models import Job

NOUNS_SHOWN = 6
LONGEST_NOUN = 60


def start(pk: int, *, by: Actor, only_describe: bool = False) -> Job:
    """A list that brought its own structure needs only its Bloom levels and key nouns."""
    with drafts.locked(pk, by) as draft:
        if not draft.job or draft.job.finished:
            draft.job = jobs.start(
                describe_draft if only_describe else generate,
                _("Building the tree of “%(name)s”") % {"name": draft.name},
                by=by,
                next_url=reverse("tree" if only_describe else "choose_tree", args=[pk]),
                draft_id=pk,
            )
        return draft.job


def generate(job: Job, draft_id: int) -> None:
    seen = _begin(job, draft_id)
    nodes = reading_order(seen.nodes)
    proposal = propose(
        [node["text"] for node in nodes],
        "paper" if seen.method == Draft.Method.PAPER else "best",
        pins=pins_of(nodes),
        bloom_verbs=seen.bloom_verbs,
        progress=lambda share: jobs.report(job, share, 1, _("Finding what belongs under what…")),
    )
    with drafts.locked(draft_id, jobs.actor_of(job)) as draft:
        _add_descriptions(draft.nodes, nodes, proposal.descriptions)
        draft.candidates = [arrangement_of(candidate, nodes) for candidate in proposal.candidates]
        draft.verdict = {
            "suits": proposal.verdict.suits_a_tree,
            "reason": proposal.verdict.reason,
            "warnings": proposal.warnings,
            "version": draft.version,
        }
        # A tree that someone has shaped changes only when they choose a candidate.
        if draft.version == 1 and not any(node["parent"] for node in draft.nodes):
            drafts.arrange(draft, 0)


def describe_draft(job: Job, draft_id: int) -> None:
    seen = _begin(job, draft_id)
    descriptions = describe([node["text"] for node in seen.nodes], seen.bloom_verbs)
    with drafts.locked(draft_id, jobs.actor_of(job)) as draft:
        _add_descriptions(draft.nodes, seen.nodes, descriptions)
        reason = _(
            "Your list’s own numbering, headings or indentation gave this tree. "
            "Generate again to have one worked out from what the statements say."
        )
        draft.verdict = {"suits": True, "reason": reason, "warnings": [], "version": draft.version}


def _begin(job: Job, draft_id: int) -> Draft:
    jobs.report(job, 0, 1, _("Loading the language models. The first time, they are downloaded…"))
    return drafts.stored(draft_id, Draft.objects.all())


def _add_descriptions(nodes: list[Node], seen: list[Node], descriptions: tuple[Description, ...]) -> None:
    """By text, since the teacher may have edited meanwhile."""
    by_text = {node["text"]: description for node, description in zip(seen, descriptions, strict=True)}
    for node in nodes:
        if description := by_text.get(node["text"]):
            nouns = [
                noun for noun in description.key_nouns if len(noun) <= LONGEST_NOUN and noun.isprintable()
            ]
            node["bloom"], node["nouns"] = description.bloom_level, nouns[:NOUNS_SHOWN]
