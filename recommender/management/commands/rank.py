from argparse import ArgumentParser
from typing import Any

from core.commands import ProductCommand
from lms.models import LearningObject, Person
from recommender.finding import api


class Command(ProductCommand):
    help = "Rank the catalogue's current offers for a person, best first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("person", metavar="PERSON", help="an id or an email address")
        parser.add_argument(
            "--by",
            choices=[method.value for method in api.Method],
            default=api.Method.OVERALL.value,
            help="overall utility (the default), style utility, or ELECTRE III on a shortlist",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def handle(self, *args: Any, **options: Any) -> None:
        from recommender.ranking.ranking import SHORTLIST

        person, method = Person.objects.identified_by(options["person"]), api.Method(options["by"])
        results = api.rank_objects(api.taste_of(person), method=method)
        if not results:
            self.tell("The catalogue has no current offers. Add some with: nextrung import catalog FILE")
        if method == api.Method.ELECTRE and len(results) > SHORTLIST:
            self.tell(
                f"ELECTRE orders the best {SHORTLIST} by overall utility. The rest follow by that utility."
            )
        rows = LearningObject.objects.order_by().values_list("pk", "ident", "title", "provider__name")
        names = {row[0]: row[1:] for row in rows}
        for ranked in results:
            if ranked.pk not in names:  # deleted meanwhile
                continue
            ident, title, provider = names[ranked.pk]
            if options["json"]:
                line = {
                    "id": ident,
                    "utility": round(ranked.utility, 9),
                    "title": title,
                    "provider": provider,
                }
                line["contributions"] = {part.name: round(part.contribution, 9) for part in ranked.parts}
                if method == api.Method.ELECTRE:
                    line["outranked_by"] = ranked.outranked_by
                self.write_json(line)
            else:
                parts = " + ".join(f"{p.name} {p.contribution:.2f}" for p in ranked.parts if p.weight)
                self.stdout.write(f"{ranked.place:>5}. {ranked.utility:.2f}  {ident}  {title}  ({parts})")
