"""Whom and what a report means. Where it could mean several, it means none."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from django.db.models import Q

from core import stamps
from lms.completions.models import Alias, ReportedCompletion
from lms.imports.levels.names import People
from lms.models import CATALOGUE, LearningObject, Person, name_key

NamedBy = ReportedCompletion.NamedBy

# Up to this many reports, it is quicker to ask for their people than to load everyone.
FEW = 200
TRACKING = ("utm_", "trk", "fbclid", "gclid")


def digest_of(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


def link_key(link: str) -> str:
    """What spellings of one web address have in common. A fragment stays, as it may name a single lesson."""
    try:
        parts = urlsplit(link.strip())
    except ValueError:
        return link
    if parts.scheme not in ("http", "https"):
        return link
    host = parts.netloc.lower().removeprefix("www.").removesuffix(":443").removesuffix(":80")
    query = [pair for pair in parse_qsl(parts.query, True) if not pair[0].lower().startswith(TRACKING)]
    return f"{host}{unquote(parts.path).rstrip('/')}?{urlencode(sorted(query))}#{parts.fragment}"


def learner_digest(report: ReportedCompletion) -> str:
    """An account's name means something only on its own site."""
    return digest_of(report.provider_id, report.named_by, link_key(report.home), report.learner)


def activity_digest(report: ReportedCompletion) -> str:
    return digest_of(report.provider_id, link_key(report.link), report.ident or report.link or report.title)


class Entry(NamedTuple):
    pk: int
    provider_id: int
    title: str


class Catalogue:
    def __init__(self) -> None:
        self.by_link: dict[str, list[Entry]] = defaultdict(list)
        self.by_ident: dict[str, list[Entry]] = defaultdict(list)
        self.by_title: dict[str, list[Entry]] = defaultdict(list)
        rows = LearningObject.objects.order_by().values_list(
            "pk", "provider_id", "title", "ident", "url", "provider__url_pattern"
        )
        for pk, provider_id, title, ident, url, pattern in rows:
            entry = Entry(pk, provider_id, name_key(title))
            self.by_ident[ident].append(entry)
            self.by_title[entry.title].append(entry)
            for link in {url, pattern.replace("{id}", quote(ident, safe=""))} - {""}:
                self.by_link[link_key(link)].append(entry)

    def candidates(self, report: ReportedCompletion) -> set[int]:
        def among(index: dict[str, list[Entry]], key: str) -> set[Entry]:
            return {entry for entry in index.get(key, ()) if report.provider_id in (None, entry.provider_id)}

        title = name_key(report.title)
        linked = among(self.by_link, link_key(report.link))
        named = among(self.by_ident, report.ident) or among(self.by_ident, report.ident.removesuffix(".0"))
        if title and report.provider_id is None and report.ident.removesuffix(".0").isdecimal():
            # Every system has a course 101.
            named = {entry for entry in named if entry.title == title}
        found = (linked & named) or (linked | named)
        # A statement's title may be that of one lesson; and an unknown id says that it is someone else's.
        title_tells = report.source == report.Source.FILE and (
            report.provider_id or not (report.link or report.ident)
        )
        if not found and title_tells:
            found = among(self.by_title, title)
        found = {entry for entry in found if entry.title == title} or found
        return {entry.pk for entry in found}


@lru_cache(maxsize=1)
def _catalogue_at(stamp: object) -> Catalogue:
    return Catalogue()


class Matcher:
    """For these reports, in a few queries however many they are."""

    def __init__(self, reports: Collection[ReportedCompletion]) -> None:
        self._reports = reports
        aliases = Alias.objects.all()
        if len(reports) <= FEW:
            digests = [digest(report) for report in reports for digest in (learner_digest, activity_digest)]
            aliases = aliases.filter(digest__in=digests)
        self._aliases = {alias.digest: alias for alias in aliases}

    def match(self, report: ReportedCompletion) -> None:
        """Fill in what the report still lacks, or dismiss it if HR has said to ignore its like."""
        if report.person_id is None:
            report.person_id = _only(self.people(report))
        if report.learning_object_id is None:
            report.learning_object_id = _only(self.objects(report))
        for found, digest in (
            (report.person_id, learner_digest),
            (report.learning_object_id, activity_digest),
        ):
            if found is None and self._aliases and digest(report) in self._aliases:
                report.state = report.State.DISMISSED

    def people(self, report: ReportedCompletion) -> set[int]:
        if self._aliases and (alias := self._aliases.get(learner_digest(report))) and alias.person_id:
            return {alias.person_id}
        key = report.learner
        if report.named_by == NamedBy.NAME:
            return set(self._everyone.named(key))
        if report.named_by == NamedBy.SHA1:
            found = [self._by_sha1.get(key)]
        else:
            by_ident, by_email = self._by_ident_and_email
            found = [by_email.get(key.lower())]
            if report.named_by == NamedBy.ACCOUNT:
                found.append(by_ident.get(key) or by_ident.get(key.removesuffix(".0")))
        return {pk for pk in found if pk}

    def objects(self, report: ReportedCompletion) -> set[int]:
        if (
            self._aliases
            and (alias := self._aliases.get(activity_digest(report)))
            and alias.learning_object_id
        ):
            return {alias.learning_object_id}
        return self._catalogue.candidates(report)

    @cached_property
    def _catalogue(self) -> Catalogue:
        return _catalogue_at(stamps.read().get(CATALOGUE))

    @cached_property
    def _everyone(self) -> People:
        return People()

    @cached_property
    def _by_ident_and_email(self) -> tuple[dict[str, int], dict[str | None, int]]:
        people = Person.objects.employees().order_by()
        if len(self._reports) <= FEW:
            keys = {report.learner for report in self._reports}
            idents = keys | {key.removesuffix(".0") for key in keys}
            people = people.filter(Q(ident__in=idents) | Q(email__in={key.lower() for key in keys}))
        rows = list(people.values_list("pk", "ident", "email"))
        return {ident: pk for pk, ident, _ in rows}, {email: pk for pk, _, email in rows}

    @cached_property
    def _by_sha1(self) -> dict[str, int]:
        rows = Person.objects.employees().exclude(email=None).order_by().values_list("pk", "email")
        return {
            hashlib.sha1(f"mailto:{email}".encode(), usedforsecurity=False).hexdigest(): pk
            for pk, email in rows
        }


def _only(found: set[int]) -> int | None:
    return next(iter(found)) if len(found) == 1 else None
