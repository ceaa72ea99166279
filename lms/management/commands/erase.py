from argparse import ArgumentParser
from typing import Any

from core.access import SYSTEM
from core.commands import ProductCommand
from core.errors import Refused
from lms.models import Person
from lms.privacy.disk import clear_remains
from lms.privacy.erasure import check_erasable, erase


class Command(ProductCommand):
    help = "Erase a person for good: their records, their name and address elsewhere, and automatic backups."

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("person", nargs="?", metavar="PERSON", help="an id or an email address")
        what.add_argument(
            "--finish", action="store_true", help="clear the data folder after an erasure that was cut short"
        )
        parser.add_argument("--yes", action="store_true", help="do it; without this nothing is changed")

    def handle(self, *args: Any, person: str | None, finish: bool, yes: bool, **options: Any) -> None:
        if person is None:
            clear_remains()
            self.stdout.write("No old copies of erased records remain in the data folder.")
            return
        outsider = Person.objects.exclude(provider=None).filter(email=person.lower()).first()
        found = outsider or Person.objects.identified_by(person)
        check_erasable(found, by=SYSTEM)
        if not yes:
            raise Refused(
                f"This would erase {found} (id {found.ident}) and delete the automatic backups. "
                "It cannot be undone. To go ahead, add --yes."
            )
        erased = erase(found, by=SYSTEM)
        self.stdout.write(
            f"Erased person no. {found.pk}. Records deleted: {erased.records:,}. "
            f"Other records that named them: {erased.texts:,}. Uploads discarded: {erased.uploads:,}."
        )
