"""What a plan was solved on, so that it can be kept after a change that cannot affect it.

A path's `grounds` are a digest of its question and the name of the catalogue's edition. The latest editions
are files in the data folder, named by their contents. Where one is missing, its plans are solved again.
"""

import os
import secrets
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path as File

import numpy as np
from django.conf import settings

from recommender.paths import editions
from recommender.paths.batch import Question
from recommender.paths.catalogue import Catalogue
from recommender.paths.links import Ints
from recommender.plans.store import digest

FOLDER = "catalogue-editions"
KEPT = 30


class Edition:
    """Today's catalogue, as one kind of plan sees it."""

    def __init__(self, table: Ints) -> None:
        self.table, self.name = table, blake2b(table.tobytes(), digest_size=16).hexdigest()
        self._changes = {self.name: editions.changes_between(table, table)}
        # A full or read-only disk only means that more plans are solved.
        with suppress(OSError):
            self._save()

    def changes_since(self, name: str) -> editions.Changes | None:
        if name not in self._changes:
            try:
                earlier = np.frombuffer(_file(name).read_bytes(), dtype=np.int64)
            except (OSError, ValueError):
                return None
            if blake2b(earlier.tobytes(), digest_size=16).hexdigest() != name:
                return None
            self._changes[name] = editions.changes_between(earlier.reshape(len(self.table), -1), self.table)
        return self._changes[name]

    def _save(self) -> None:
        file = _file(self.name)
        if file.exists():
            file.touch()
            return
        file.parent.mkdir(exist_ok=True)
        unfinished = file.with_name(secrets.token_hex(8))
        unfinished.write_bytes(self.table.tobytes())
        unfinished.replace(file)
        for old in sorted(file.parent.iterdir(), key=os.path.getmtime)[:-KEPT]:
            old.unlink()


def question_digest(catalogue: Catalogue, question: Question) -> str:
    target = question.target
    words = (
        [catalogue.competences[requirement.competence] for requirement in target.requirements],
        [editions.described(catalogue, tag) for tag in target.tags],
        [_in_order(vars(requirement)) for requirement in target.requirements],
    )
    rest = _in_order(vars(target) | {"requirements": None}), _in_order(vars(question.learner))
    return digest((words, rest, question.objective, question.taste))


def _in_order(value: object) -> object:
    """Equal sets and mappings must print alike."""
    if isinstance(value, dict):
        return sorted((repr(key), _in_order(each)) for key, each in value.items())
    return sorted(value) if isinstance(value, frozenset) else value


def _file(name: str) -> File:
    return settings.DATA_DIR / FOLDER / File(name).name
