"""Most people rate what they completed, and the showcase employee has chosen a tutor."""

from random import Random

from lms.models import Person, Progress
from nextrung.demo import cast
from recommender.finding.actions import rate, set_tutor

SHARE_WHO_RATE = 0.75
USUAL_RATING = 4.0


def seed(random: Random) -> None:
    showcase = Person.objects.get(ident=cast.EMPLOYEE)
    set_tutor(showcase, Person.objects.get(ident=cast.TEACHER), by=showcase)

    # The showcase employee's ratings are left for the visitor to give.
    completions = Progress.objects.filter(state=Progress.State.COMPLETED).exclude(person=showcase)
    for completion in completions.select_related("person", "learning_object").order_by("pk"):
        if random.random() < SHARE_WHO_RATE:
            person, taken = completion.person, completion.learning_object
            opinion = random.gauss(taken.rating or USUAL_RATING, 0.8)
            rate(person, taken, min(5, max(1, round(opinion))), by=person)
