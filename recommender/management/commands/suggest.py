from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from core import wording
from core.access import SYSTEM
from core.commands import ProductCommand
from lms.models import LearningObject
from recommender.marking import results
from recommender.models.proposals import Proposal
from recommender.proposals import actions, loading
from recommender.proposals.content import decode


def confidence(text: str) -> float:
    value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    if not 0 <= value <= 1:
        raise ArgumentTypeError("give a confidence from 0 to 1, such as 0.8 or 80%")
    return value


class Command(ProductCommand):
    help = "Propose marks for unmarked learning objects. They stay out of plans until they are accepted."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object a learning object")
        parser.add_argument(
            "--accept",
            type=confidence,
            metavar="CONFIDENCE",
            help=f"then accept every level at least this sure ({results.DEFAULT_CONFIDENCE} is usual), "
            "and every taught tag",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self._propose()
        standing = Proposal.objects.applicable().filter(
            state__in=[Proposal.State.WAITING, Proposal.State.NOTHING]
        )
        contents = dict(standing.values_list("pk", "content"))
        listed = loading.unmarked().select_related("provider").only("ident", "title", "provider__name")
        for each in listed.iterator():
            content = decode(contents[each.pk]) if each.pk in contents else results.Proposal()
            if options["json"]:
                self.write_json(_as_json(each, content))
            else:
                self.stdout.write(_as_text(each, content))
        if options["accept"] is not None:
            decision = actions.accept_all(options["accept"], by=SYSTEM)
            self.tell(f"{decision}." if decision else "No proposal is that sure, so none was accepted.")
        self.tell(f"Proposals to review under Marking: {Proposal.objects.waiting().count():,}.")

    def _propose(self) -> None:
        from recommender.proposals.run import propose_all

        told = None
        for progress in propose_all():
            if (stage := (progress.message, int(progress.share * 10))) != told:
                told = stage
                self.tell(f"{progress.share:4.0%} {progress.message}")


def _as_json(source: LearningObject, content: results.Proposal) -> dict[str, Any]:
    return {
        "id": source.ident,
        "competences": [
            {
                "code": mark.code,
                "level": mark.level,
                "confidence": round(mark.confidence, 4),
                "withheld": mark.withheld,
            }
            for mark in content.marks
        ],
        "tags": content.teaches,
        "uses": content.uses,
        "provider": source.provider.name,
        "title": source.title,
    }


def _as_text(source: LearningObject, content: results.Proposal) -> str:
    parts = [
        f"{mark.code}{f':{mark.level}' if mark.level else ', no level'} ({wording.percent(mark.confidence)})"
        for mark in content.marks
    ]
    tags = {"teaches": content.teaches, "uses": content.uses}
    parts += [f"{verb} {', '.join(names)}" for verb, names in tags.items() if names]
    return f"{source.title} [{source.ident}]: {'; '.join(parts) or 'no proposal'}"
