"""The finder's answer: people in order, with the shortest way for those who are shown."""

from core.access import Actor
from recommender.finder import ranking
from recommender.finder.distance import Distance, shortest_paths
from recommender.finder.fitting import Candidate, candidates
from recommender.finder.forms import FinderForm
from recommender.paths.results import Path

# Up to this many people are ordered by hours while the request waits, each within this time.
AT_ONCE = 60
SECONDS_A_PLAN = 1.0


class Search:
    def __init__(self, form: FinderForm, *, by: Actor) -> None:
        need = form.need()
        yardstick = need.yardstick()
        self._target = yardstick.target
        self._paths: dict[int, Path] = {}
        self.asks_nothing = not (yardstick.rungs or yardstick.target.tags)
        self.found = [] if self.asks_nothing else candidates(form.searched(), yardstick)
        self.ranking: ranking.Ranking | None = None
        self.unranked = False  # the order by hours was asked for, and needs a job first
        if not form.cleaned_data["sort"]:
            return
        if len(self.found) <= AT_ONCE:
            self._sort({pk: Distance.of(path) for pk, path in self.paths_of(self.found).items()})
            return
        self.ranking = ranking.latest(need, form.people().values_list("pk", flat=True), by=by)
        self.unranked = self.ranking is None
        if self.ranking:
            self._sort(self.ranking.distances)

    def paths_of(self, people: list[Candidate]) -> dict[int, Path]:
        """Of those who do not fit yet."""
        wanted = [each.pk for each in people if not each.fit.ready]
        if new := [pk for pk in wanted if pk not in self._paths]:
            self._paths.update(shortest_paths(new, self._target, SECONDS_A_PLAN))
        return {pk: self._paths[pk] for pk in wanted if pk in self._paths}

    def is_outdated(self, shown: dict[int, Path]) -> bool:
        if not (stored := self.ranking):
            return False
        moved = (stored.distances.get(pk) != Distance.of(path) for pk, path in shown.items())
        return stored.outdated or any(moved)

    def _sort(self, distances: dict[int, Distance]) -> None:
        nothing = Distance(False, 0, 0)
        self.found.sort(key=lambda each: nothing if each.fit.ready else distances.get(each.pk, nothing))
