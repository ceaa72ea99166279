"""Twelve statements, three a style. They are our own, and no validated questionnaire."""

from collections.abc import Sequence
from statistics import mean

from django.utils.translation import gettext_lazy as _

from lms.models import STYLES

ANSWERS = ((0, _("Not me")), (33, _("A little")), (67, _("Mostly")), (100, _("Just like me")))

# The styles take turns, in the order of STYLES.
STATEMENTS = (
    _("With a new tool, I start clicking before I open the manual."),
    _("I like to watch a whole demonstration before I try."),
    _("I want to know why a technique works before I use it."),
    _("I pick a course for a problem that is on my desk now."),
    _("A hackathon sounds better to me than a lecture."),
    _("After a lesson I go back over my notes."),
    _("I enjoy a textbook that builds a subject from the ground up."),
    _("Templates and checklists are what I keep from a course."),
    _("I volunteer when a trainer asks who will go first."),
    _("I would rather pause a recording than keep up with a live class."),
    _("A diagram of the whole system helps me more than an example."),
    _("I skip the chapters that I cannot use at work."),
)


def scores_from(answers: Sequence[int]) -> dict[str, float]:
    return {style: round(mean(answers[turn :: len(STYLES)])) for turn, style in enumerate(STYLES)}
