from argparse import ArgumentParser
from typing import Any

from django.db.models import Q

from core.access import SYSTEM
from core.commands import ProductCommand
from lms.models import Person
from nextrung.api import tokens


class Command(ProductCommand):
    help = "Print a new API token with a person's rights. Send it as “Authorization: Bearer TOKEN”."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("person", metavar="PERSON", help="an id or an email address")
        parser.add_argument("--name", default="Command line", help="what it is for, shown on the tokens page")
        parser.add_argument("--days", type=int, help="how long it works; without this it does not expire")

    def handle(self, *args: Any, person: str, name: str, days: int | None, **options: Any) -> None:
        outsider = (
            Person.objects.exclude(provider=None).filter(Q(ident=person) | Q(email=person.lower())).first()
        )
        holder = outsider or Person.objects.identified_by(person)
        self.stdout.write(tokens.issue(holder, by=SYSTEM, name=name, days=days))
