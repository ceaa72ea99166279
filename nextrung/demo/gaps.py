"""A role that asks for something that the catalogue does not teach yet."""

from random import Random

from lms.models import Profile, Tag

ROLE = "Security engineer"
UNTAUGHT = "Cargo security audits"


def seed(random: Random) -> None:
    Profile.objects.get(name=ROLE).tags.add(Tag.objects.create(name=UNTAUGHT))
