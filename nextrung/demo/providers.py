"""A provider with an account of its own, and three submissions for HR to review."""

from random import Random

from lms.models import ECF, Competence, Person, Provider
from lms.offers.actions import save_offer
from nextrung.demo import cast

NAME = "Pretend Screencasts"


def seed(random: Random) -> None:
    provider = Provider.objects.get(name=NAME)
    account = Person.objects.create(
        ident=cast.PROVIDER, name="Petra Novak", email="petra.novak@example.com", provider=provider
    )
    ecf = dict(Competence.objects.filter(framework__slug=ECF).values_list("code", "pk"))
    sensible = {"title": "Contract tests between services", "minutes": 150, "rungs": [(ecf["B.3"], 2)]}
    overblown = {
        "title": "All of software engineering in ten minutes",
        "minutes": 10,
        "rungs": [(ecf[code], 3) for code in ("B.1", "B.2", "B.3")],
    }
    for ident, offer in (("contract-tests", sensible), ("ten-minutes", overblown)):
        save_offer(ident, {"kind": "video", "language": "en", **offer}, by=account)
    extended = provider.learning_objects.filter(retired=False, minutes__gt=0).earliest("ident")
    save_offer(extended.ident, {"minutes": (extended.minutes or 0) + 30}, by=account)
