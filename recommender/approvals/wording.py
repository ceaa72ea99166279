"""What came of a decision, in words."""

from collections.abc import Collection

from django.utils.translation import ngettext

from recommender.approvals.actions import Outcome


def in_words(verdict: str, people: Collection[int]) -> str:
    count = len(people)
    return {
        "approve": ngettext("Approved %(count)s plan.", "Approved %(count)s plans.", count),
        "send_back": ngettext("Sent %(count)s plan back.", "Sent %(count)s plans back.", count),
        "withdraw": ngettext("Withdrew %(count)s approval.", "Withdrew %(count)s approvals.", count),
    }[verdict] % {"count": count}


def warnings(outcome: Outcome) -> list[str]:
    changed, unfit, rushed = len(outcome.changed), len(outcome.unfit), len(outcome.rushed)
    texts = {
        ngettext(
            "%(count)s plan changed, or someone else decided on it, after you saw it. Look at it again.",
            "%(count)s plans changed, or someone else decided on them, after you saw them. "
            "Look at them again.",
            changed,
        ): changed,
        ngettext(
            "That does not apply to %(count)s plan, which stays as it was.",
            "That does not apply to %(count)s plans, which stay as they were.",
            unfit,
        ): unfit,
        ngettext(
            "By that date, %(count)s plan takes more than its learner's study hours a week.",
            "By that date, %(count)s plans take more than their learners' study hours a week.",
            rushed,
        ): rushed,
    }
    return [text % {"count": count} for text, count in texts.items() if count]
