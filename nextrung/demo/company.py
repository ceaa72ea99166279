"""The catalogue, the profiles and the staff list, read from `data/` as any company's files would be."""

from importlib.resources import files
from random import Random

from core import audit
from core.access import SYSTEM
from lms import imports
from lms.models import Company, Person, Provider
from nextrung.demo import cast

NAME = "Make-Believe Freight (fictional)"
SUBSCRIPTION = "Examplar Academy"

# Besides English, the catalogue has a few objects in each of these.
READERS = {
    "de": ("lukas", "luca"),
    "es": ("rafael", "emilio", "ximena", "lucia"),
    "pl": ("tomasz", "marta"),
    "uk": ("oksana", "dmytro"),
}


def seed(random: Random) -> None:
    Company.objects.update_or_create(pk=Company.current().pk, defaults={"name": NAME})
    for kind in ("catalog", "profiles", "people"):
        _import(kind)
    Provider.objects.filter(name=SUBSCRIPTION).update(subscribed=True)
    people = list(Person.objects.all())
    for person in people:
        person.is_superuser = person.ident == cast.ADMINISTRATOR
        person.unread_languages = [code for code, readers in READERS.items() if person.ident not in readers]
    Person.objects.bulk_update(people, ["is_superuser", "unread_languages"])


def _import(kind: str) -> None:
    """Without the hooks of `apply_import`: work that follows an import may download a language model."""
    options = imports.Options()
    file = files("nextrung.demo") / "data" / f"{kind}.csv"
    plan = imports.plan_import(kind, imports.parse(kind, file.read_bytes(), options), options, by=SYSTEM)
    plan.check(options)
    plan.write()
    audit.record(SYSTEM, f"imported {kind}", file.name, created=plan.counts["created"])
