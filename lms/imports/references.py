"""How a cell names a competence, a level, a tag or a person."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from core.tables import Unreadable
from core.tables.cells import fold
from core.tables.numbers import plain, read_whole
from core.tables.words import read_line, read_list, write_list
from lms.models import ECF, MAX_LEVEL, Competence, Tag, name_key

T = TypeVar("T")

TAG_LENGTH = Tag._meta.get_field("name").max_length or 0
LEVEL = re.compile(r"(?:level|lvl|e-?|l)? ?(\d+(?:[.,]\d+)?(?:e\+\d+)?)\.?(?: ?[-:(] ?[^\W\d][^\d]*)?")
RUNG = re.compile(r"(.+?)(?: ?[:=] ?| (?=level |e-|l\d))((?:level |e-|l)?\d+)", re.IGNORECASE)


class Competences:
    """Finds a competence by its code (`B.1`, `digcomp/1.1`), its name, or both."""

    def __init__(self, *, ecf_only: bool = False) -> None:
        competences = Competence.objects.filter(**({"framework__slug": ECF} if ecf_only else {}))
        self._exact: dict[str, Competence] = {}
        self._loose: defaultdict[str, set[Competence]] = defaultdict(set)
        for competence in competences.defer("description", "framework__description"):
            code, name, slug = competence.code, competence.name, competence.framework.slug
            self._exact[competence.reference] = competence
            spellings = [code, name, f"{slug}/{code}", f"{slug}/{name}", str(competence)]
            spellings += [f"{code}{between}{name}" for between in (" ", ". ", " - ", ": ")]
            if slug == ECF:
                spellings.append(code.replace(".", ""))
            for spelling in spellings:
                self._loose[self._key(spelling)].add(competence)
        # Codes from other tools may hold a list's separators.
        unruly = sorted((code for code in self._exact if re.search("[;|,]", code)), key=len, reverse=True)
        either = "|".join(map(re.escape, unruly)) or "(?!)"
        self._unquoted = re.compile(rf"(?<![^;|,\s])(?:{either})(?::\d+)?(?=\s*(?:[;|,]|$))")

    @staticmethod
    def _key(text: str) -> str:
        return fold(plain(text)).rstrip(".").replace(" & ", " and ")

    def find(self, cell: str) -> Competence:
        if cell in self._exact:
            return self._exact[cell]
        found = self._loose.get(self._key(cell), set())
        if len(found) == 1:
            return next(iter(found))
        if not found:
            raise Unreadable(
                _("There is no competence “%(name)s”. Use a code such as B.1, or the full name.")
                % {"name": cell[:80]}
            )
        raise Unreadable(
            _("“%(name)s” could be any of %(codes)s. Use one of these codes.")
            % {"name": cell[:80], "codes": ", ".join(sorted(each.reference for each in found)[:10])}
        )

    def rungs(self, cell: str) -> frozenset[tuple[int, int]]:
        """`B.1:2;B.3:1` as pairs of competence id and level."""
        quoted = self._unquoted.sub(lambda item: write_list([item[0]]), cell)
        return frozenset(map(self._rung, read_list(quoted)))

    def _rung(self, item: str) -> tuple[int, int]:
        match = RUNG.fullmatch(item.rstrip("."))
        if match and item in self._exact and match[1] not in self._exact:  # a code such as unit:1
            match = None
        competence = self.find(match[1] if match else item)
        if not match and len(competence.levels) > 1:
            raise Unreadable(
                _("%(competence)s needs a level, as in %(code)s:%(level)s.")
                % {"competence": competence, "code": competence.reference, "level": competence.levels[0]}
            )
        level = read_level(match[2]) if match else competence.levels[0]
        check_defined(competence, level)
        return competence.pk, level


def read_level(cell: str) -> int:
    """3, "e-3", "Level 3" or "3 - Advanced"."""
    if not (match := LEVEL.fullmatch(fold(plain(cell)))):
        raise Unreadable(_("A level is a whole number, such as 2."))
    return read_whole(match[1], 0, MAX_LEVEL)


def check_defined(competence: Competence, level: int) -> None:
    try:
        competence.check_level(level)
    except ValidationError as error:
        raise Unreadable(error.messages[0]) from None


def read_tag(cell: str) -> str:
    return read_line(cell, TAG_LENGTH)


def read_tags(cell: str) -> dict[str, str]:
    """Names by `name_key`."""
    return {name_key(name): name for name in map(read_tag, read_list(cell))}


def tag_ids(names: Iterable[str]) -> dict[str, int]:
    """Ids by `name_key`. Creates the tags that are new."""
    return {key: tag.pk for key, tag in Tag.named(dict.fromkeys(names)).items()}


def find_person(cell: str, by_ident: Mapping[str, T], by_email: Mapping[str, T]) -> T | None:
    # A column of numeric ids that has gaps comes out of data tools as 1001.0.
    return by_ident.get(cell) or by_email.get(cell.lower()) or by_ident.get(cell.removesuffix(".0"))


def nobody() -> str:
    return _("Nobody has this id or email address.")


def one_of_both() -> str:
    return _("A row holds either a competence or a tag.")
