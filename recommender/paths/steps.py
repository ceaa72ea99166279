"""From a set of actions to steps in order, each with its reasons."""

from collections.abc import Sequence

from recommender.paths.catalogue import NONE, price_of
from recommender.paths.inputs import Key
from recommender.paths.links import mask_of
from recommender.paths.problem import Problem
from recommender.paths.results import Step


class Itinerary:
    """The chosen actions, which must be able to follow one another in some order."""

    def __init__(self, problem: Problem, actions: Sequence[int]) -> None:
        self.problem, self.catalogue, self.actions = problem, problem.catalogue, list(actions)
        chosen = mask_of(self.actions, problem.graph.actions)
        graph = problem.graph.only(chosen)
        empty: dict[int, set[int]] = {action: set() for action in self.actions}
        self.needs = empty | graph.needs.by_action()
        self.gives = empty | graph.gives.by_action()
        self.uses = empty | self.catalogue.uses.of(chosen).by_action()
        self.facts = set(graph.gives.fact.tolist())
        self.pins = set(problem.pins.tolist())
        self.goal_place = {fact: place for place, fact in enumerate(problem.goal_skills.tolist())}

    def sort(self) -> None:
        """Each step is open when reached; then tags come before their use; then the most important."""
        importance = self._importance()
        left = sorted(self.actions, key=lambda a: (self._is_step(a), a not in self.pins, importance[a], a))
        self.actions = []
        to_come = set(self.facts)
        while left:
            is_open = [action for action in left if not self.needs[action] & to_come]
            ready = (action for action in is_open if not (self.uses[action] - self.gives[action]) & to_come)
            action = next(ready, is_open[0])
            left.remove(action)
            self.actions.append(action)
            to_come -= self.gives[action]

    def steps(self) -> tuple[Step, ...]:
        owed_to: dict[int, set[int]] = {}  # for each fact, the steps that brought it about
        delivers: dict[int, list[int]] = {}
        opens: dict[int, list[int]] = {}
        for action in self.actions:
            causes = {step for fact in self.needs[action] for step in owed_to[fact]}
            new = self.gives[action] - owed_to.keys()
            if self._is_step(action):
                delivers[action] = sorted(new & self.goal_place.keys(), key=self.goal_place.__getitem__)
                opens[action] = []
                for cause in causes:
                    opens[cause].append(action)
                causes = {action}
            owed_to |= dict.fromkeys(new, causes)

        items, seen = self.catalogue.items, set(delivers)
        return tuple(
            Step(
                item=items[step].key,
                minutes=int(self.catalogue.minutes[step]),
                price=price_of(items[step]),
                delivers=tuple(self.catalogue.skills[fact] for fact in facts),
                opens=tuple(items[later].key for later in opens[step]),
                skipped=self._skipped_before(step, seen),
                pinned=step in self.pins,
            )
            for step, facts in delivers.items()
        )

    def _is_step(self, action: int) -> bool:
        return action < self.catalogue.size

    def _importance(self) -> dict[int, tuple[int, int]]:
        """The best place in the goal that an action leads to, then the best that it delivers itself."""
        last = len(self.goal_place)
        own = {
            action: min((self.goal_place.get(fact, last) for fact in self.gives[action]), default=last)
            for action in self.actions
        }
        leads_to: dict[int, int] = {}
        for action in sorted(self.actions, key=own.__getitem__):
            fresh = [] if action in leads_to else [action]
            while fresh:
                leads_to |= dict.fromkeys(fresh, own[action])
                wanted = {fact for each in fresh for fact in self.needs[each] | self.uses[each]}
                fresh = [each for each in self.actions if each not in leads_to and self.gives[each] & wanted]
        return {action: (leads_to[action], own[action]) for action in self.actions}

    def _skipped_before(self, step: int, steps: set[int]) -> tuple[Key, ...]:
        skipped: list[Key] = []
        part = int(self.catalogue.previous_part[step])
        while part != NONE and part not in steps:
            if not self.catalogue.retired[part] and not self.problem.completed[part]:
                skipped.insert(0, self.catalogue.items[part].key)
            part = int(self.catalogue.previous_part[part])
        return tuple(skipped)
