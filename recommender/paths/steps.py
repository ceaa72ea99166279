"""From a set of actions to steps in order, each with its reasons."""

from collections.abc import Sequence
from math import inf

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
        self.started = {
            pin for pin in problem.pins.tolist() if self.catalogue.items[pin].key in problem.started
        }
        self.goal_place = {fact: place for place, fact in enumerate(problem.goal_skills.tolist())}

    def sort(self) -> None:
        """Each step is open when reached; then tags come before their use; then the most important."""
        importance, to_come = self._importance(), set(self.facts)

        def urgency(action: int) -> tuple[bool, bool, bool, float]:
            uses_too_soon = bool((self.uses[action] - self.gives[action]) & to_come)
            brings = min((importance.get(fact, inf) for fact in self.gives[action] & to_come), default=inf)
            return self._is_step(action), uses_too_soon, action not in self.started, brings

        left, self.actions = sorted(self.actions), []
        while left:
            action = min((action for action in left if not self.needs[action] & to_come), key=urgency)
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
                pinned=step in self.started,
                replaces=self.problem.swapped_in.get(items[step].key),
            )
            for step, facts in delivers.items()
        )

    def _is_step(self, action: int) -> bool:
        return action < self.catalogue.size

    def _importance(self) -> dict[int, int]:
        """For each fact, the first place in the goal that it is, or leads to."""
        comes_after: dict[int, set[int]] = {fact: set() for fact in self.facts}
        for action in self.actions:
            for fact in self.gives[action]:
                comes_after[fact] |= (self.needs[action] | self.uses[action]) & self.facts
        importance: dict[int, int] = {}
        for fact, place in self.goal_place.items():
            fresh = {fact} - importance.keys()
            while fresh:
                importance |= dict.fromkeys(fresh, place)
                fresh = {earlier for each in fresh for earlier in comes_after[each]} - importance.keys()
        return importance

    def _skipped_before(self, step: int, steps: set[int]) -> tuple[Key, ...]:
        skipped: list[Key] = []
        part = int(self.catalogue.previous_part[step])
        while part != NONE and part not in steps:
            if not self.catalogue.retired[part] and not self.problem.completed[part]:
                skipped.insert(0, self.catalogue.items[part].key)
            part = int(self.catalogue.previous_part[part])
        return tuple(skipped)
