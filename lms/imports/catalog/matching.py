"""Which stored learning object each row means."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache

from django.utils.translation import gettext as _

from core.errors import Refused
from core.tables import Unreadable
from core.tables.cells import fold, tidy
from core.tables.words import read_line, repair
from lms.imports.rows import Rows, Values
from lms.models import IN_HOUSE, LearningObject, Provider, name_key, new_ident

HOME = name_key(IN_HOUSE)


@dataclass(eq=False, slots=True)
class Target:
    """A stored object, or one that the file creates."""

    pk: int | None
    ident: str
    title: str
    url: str
    provider: str  # its key
    provider_name: str = ""  # set when the import files the object under this provider


class Index:
    def __init__(self) -> None:
        self.by_ident: defaultdict[str, list[Target]] = defaultdict(list)
        self.by_url: defaultdict[str, list[Target]] = defaultdict(list)
        self.by_url_and_title: defaultdict[tuple[str, str], list[Target]] = defaultdict(list)
        self.by_title: defaultdict[tuple[str, str], list[Target]] = defaultdict(list)
        self.by_provider_and_ident: dict[tuple[str, str], Target] = {}

    def add_by_id(self, target: Target) -> None:
        ident = " ".join(target.ident.split())
        self.by_ident[ident].append(target)
        self.by_provider_and_ident[target.provider, ident] = target

    def add_by_name(self, target: Target) -> None:
        title = _title_key(target.title)
        self.by_title[target.provider, title].append(target)
        if url := _url_key(target.url):
            self.by_url[url].append(target)
            self.by_url_and_title[url, title].append(target)


def match_rows(rows: Rows, known: Iterable[Target] | None = None) -> dict[Target, int]:
    """The row that stands for each object. Rejects rows that could mean several, or another provider's.

    Rows are matched against `known`, or else against the whole catalogue.
    """
    if known is None:
        stored = LearningObject.objects.order_by("pk").values_list(
            "pk", "ident", "title", "url", "provider__key"
        )
        known = (Target(*values) for values in stored)
    return Matcher(rows, known).match()


class Matcher:
    def __init__(self, rows: Rows, known: Iterable[Target]) -> None:
        self.rows, self.index = rows, Index()
        self.key = cache(name_key)
        try:
            self.default_provider = read_line(tidy(rows.options.provider), 200)
        except Unreadable as error:
            raise Refused(_("The provider's name: %(reason)s") % {"reason": error}) from None
        self.provider_names = dict(Provider.objects.values_list("key", "name"))
        self.lacks_ids = any("id" not in values for _index, values in rows.taken())
        titles = defaultdict(set)
        for _index, values in rows.taken() if self.lacks_ids else ():
            if values.get("url"):
                titles[_url_key(values["url"])].add(_title_key(values.get("title", "")))
        self.shared_urls = {url for url, found in titles.items() if len(found - {""}) > 1}
        for target in known:
            self._remember(target, by_name=True)

    def match(self) -> dict[Target, int]:
        rows = self.rows
        shown = next(name for name in ("id", "title", "url") if name in rows.columns)
        # Repeats go first: a replaced row must not be rejected for differing from what replaced it.
        standing = rows.last_of(
            ((index, self._identity(index, values)) for index, values in rows.taken()), shown
        )
        matched = []
        # Rows with ids go first, so that a row without one can turn out to repeat them.
        for index in sorted(standing.values(), key=lambda index: ("id" not in rows.values[index], index)):
            values = rows.values[index]
            named_by = "id" if "id" in values else "url" if values.get("url") else "title"
            try:
                matched.append((index, self._find(values, named_by) or self._create(values)))
            except Unreadable as error:
                missing_title = "title" in rows.columns and "title" not in values
                rows.reject(index, "title" if missing_title else named_by, str(error))
        return rows.last_of(sorted(matched, key=lambda pair: pair[0]), shown)

    def _named_provider(self, values: Values) -> str:
        return values.get("provider") or self.default_provider

    def _filed_under(self, values: Values) -> str:
        return self._named_provider(values) or values.get("organisation") or IN_HOUSE

    def _identity(self, index: int, values: Values) -> Hashable:
        provider = self.key(self._filed_under(values))
        if "id" in values:
            return provider, values["id"]
        title = _title_key(values.get("title", ""))
        if url := _url_key(values.get("url", "")):
            return self.key(self._named_provider(values)), url, title if url in self.shared_urls else ""
        return (provider, "", title) if title else index

    def _find(self, values: Values, named_by: str) -> Target | None:
        if named_by == "id":
            return self._by_id(values)
        if named_by == "url":
            return self._by_url(values)
        key = self.key(self._filed_under(values)), _title_key(values.get("title", ""))
        found = self.index.by_title.get(key, [])
        return _only([target for target in found if not target.url] or found)

    def _by_id(self, values: Values) -> Target | None:
        own = self.index.by_provider_and_ident.get((self.key(self._filed_under(values)), values["id"]))
        if self._named_provider(values):
            return own
        found = self.index.by_ident.get(values["id"], [])
        if "organisation" in values:
            return own or _only([target for target in found if target.pk and _has_title(target, values)])
        if len(found) > 1:
            raise Unreadable(
                _("Several providers have this id: %(names)s. Name the provider.")
                % {"names": ", ".join(map(self._provider_of, found[:10]))}
            )
        if found and not _has_title(found[0], values):
            raise Unreadable(
                _("This id belongs to “%(title)s” of %(provider)s. Name the provider of this file.")
                % {"title": found[0].title, "provider": self._provider_of(found[0])}
            )
        return found[0] if found else None

    def _by_url(self, values: Values) -> Target | None:
        url = _url_key(values["url"])
        found = self.index.by_url.get(url, [])
        if "title" in values and (len(found) > 1 or url in self.shared_urls):
            found = self.index.by_url_and_title.get((url, _title_key(values["title"])), [])
        if not (named := self._named_provider(values)):
            return _only(found)
        target = _only([target for target in found if target.provider == self.key(named)] or found)
        if target and target.provider != self.key(named):
            if target.provider != HOME or (self.key(named), target.ident) in self.index.by_provider_and_ident:
                raise Unreadable(
                    _("This link belongs to “%(title)s” of another provider, %(provider)s.")
                    % {"title": target.title, "provider": self._provider_of(target)}
                )
            # It was filed under In-house only because no provider had been named.
            target.provider, target.provider_name = self.key(named), named
        return target

    def _create(self, values: Values) -> Target:
        if "title" not in values:
            raise Unreadable(_("The catalogue has no such object, and a new one needs a title."))
        provider = self._filed_under(values)
        ident = values.get("id") or new_ident()
        target = Target(None, ident, values["title"], values.get("url", ""), self.key(provider), provider)
        self._remember(target, by_name="id" in values)
        return target

    def _remember(self, target: Target, *, by_name: bool) -> None:
        self.index.add_by_id(target)
        if by_name and self.lacks_ids:
            self.index.add_by_name(target)

    def _provider_of(self, target: Target) -> str:
        return target.provider_name or self.provider_names[target.provider]


def _only(found: list[Target]) -> Target | None:
    if len(found) > 1:
        raise Unreadable(_("Several objects in the catalogue match this row. Give its id and provider."))
    return found[0] if found else None


def _has_title(target: Target, values: Values) -> bool:
    title = values.get("title", target.title)
    return title == target.title or _title_key(title) == _title_key(target.title)


def _title_key(title: str) -> str:
    return fold(repair(title))


def _url_key(url: str) -> str:
    return url.rstrip("/")
