from recommender.marking.results import Mark, Proposal
from recommender.proposals.content import listing_of, new_proposal
from tests import factories


def proposal(*marks, title="A course", teaches=(), uses=(), style=None, **fields):
    """Stored for a new object. A mark is a code, a confidence and levels."""
    course = factories.learning_object(minutes=240, title=title, **fields)
    content = Proposal(tuple(Mark(*mark) for mark in marks), teaches, uses, style)
    made = new_proposal(course.pk, listing_of(course), content)
    made.save()
    return made


def marks_of(made):
    """With a question mark where one began as a proposal."""
    course = made.learning_object
    return sorted(f"{mark}{'?' * mark.proposed}" for mark in (*course.marks.all(), *course.tag_marks.all()))
