from argparse import ArgumentParser
from typing import Any

from core.access import SYSTEM
from core.commands import ProductCommand
from lms.models import Person
from nextrung.accounts.actions import reset_two_step, unlink_sign_on


class Command(ProductCommand):
    help = "Turn off two-step sign-in for someone who lost their phone and their recovery codes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("person", metavar="PERSON", help="an id or an email address")
        parser.add_argument(
            "--sign-on", action="store_true", help="instead, unlink their account at the OpenID provider"
        )

    def handle(self, *args: Any, person: str, sign_on: bool, **options: Any) -> None:
        found = Person.objects.filter(email=person.lower()).first() or Person.objects.identified_by(person)
        if sign_on:
            unlink_sign_on(found, by=SYSTEM)
            self.stdout.write(f"The next account that signs in with the address of {found} will be linked.")
        else:
            reset_two_step(found, by=SYSTEM)
            self.stdout.write(f"{found} can now sign in without a code.")
