from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from competency_tree.forests import top_down
from competency_tree.lists import MAX_BYTES, StatementList, read_file
from competency_tree.methods import METHODS, Method, Parents, propose
from core.commands import ProductCommand
from core.errors import Refused


class Command(ProductCommand):
    help = "Turn lists of competences into trees. Nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="TXT, CSV, XLSX or DOCX")
        parser.add_argument("--method", choices=METHODS, default="best", help="default: best")
        parser.add_argument("--json", action="store_true", help="print one JSON object a file")

    def handle(self, *args: Any, files: list[str], method: Method, json: bool, **options: Any) -> None:
        refusals = []
        for file in files:
            try:
                statements = _read(file)
            except Refused as refusal:
                refusals.append(f"{file}: {refusal}")
                continue
            parents = statements.parents or self.generate(file, statements, method)
            if json:
                nodes = zip(statements.texts, parents, strict=True)
                self.write_json({"file": file, "nodes": [{"text": text, "parent": up} for text, up in nodes]})
                continue
            if len(files) > 1:
                self.stdout.write(f"==> {file} <==")
            for node, depth in top_down(dict(enumerate(parents))):
                self.stdout.write("  " * depth + statements.texts[node])
        if refusals:
            raise Refused("\n".join(refusals))

    def generate(self, file: str, statements: StatementList, method: Method) -> Parents:
        proposal = propose(statements.texts, method)
        doubts = [] if proposal.verdict.suits_a_tree else [proposal.verdict.reason]
        for note in (*proposal.warnings, *doubts):
            self.tell(f"{file}: {note}")
        return proposal.candidates[0].parents


def _read(file: str) -> StatementList:
    try:
        with Path(file).open("rb") as opened:
            return read_file(file, opened.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refused(f"The file cannot be read: {error.strerror}.") from error
