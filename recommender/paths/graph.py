"""Actions that need facts and give facts: all that the solver knows of learning."""

from dataclasses import dataclass

import numpy as np

from recommender.paths.links import Ints, Links, Mask, mask_of

NEVER = np.iinfo(np.int64).max


@dataclass(frozen=True)
class Reach:
    """The round in which each action can first be taken and each fact first be had."""

    action_round: Ints
    fact_round: Ints

    @property
    def actions(self) -> Mask:
        return self.action_round != NEVER

    @property
    def facts(self) -> Mask:
        return self.fact_round != NEVER


@dataclass(frozen=True)
class Graph:
    """Facts that hold from the start are left out, and a fact once given is never lost."""

    actions: int
    facts: int
    needs: Links
    gives: Links

    def only(self, actions: Mask) -> "Graph":
        return Graph(self.actions, self.facts, self.needs.of(actions), self.gives.of(actions))

    def reach(self) -> Reach:
        action_round, fact_round = np.full(self.actions, NEVER), np.full(self.facts, NEVER)
        needs, gives = self.needs, self.gives
        for number in range(self.actions):
            waiting = mask_of(needs.action, self.actions)[gives.action]
            taken, gives = gives.where(~waiting), gives.where(waiting)
            if not len(taken.action):
                break
            action_round[taken.action] = number
            fact_round[taken.fact] = np.minimum(fact_round[taken.fact], number)
            needs = needs.where(fact_round[needs.fact] == NEVER)
        return Reach(action_round, fact_round)

    def towards(self, goal: Ints) -> "Graph":
        """Without the facts that neither are in the goal nor lead to it, nor the actions left idle."""
        wanted = mask_of(goal, self.facts)
        while True:
            gives = self.gives.to(wanted)
            needs = self.needs.of(mask_of(gives.action, self.actions))
            if wanted[needs.fact].all():
                return Graph(self.actions, self.facts, needs, gives)
            wanted[needs.fact] = True

    def compact(self, goal: Ints) -> tuple["Graph", Ints, Ints]:
        """Renumbered without gaps: the graph, each action's old number, and the goal's new numbers."""
        actions = mask_of(self.gives.action, self.actions)
        needs = self.needs.of(actions)
        facts = mask_of(np.concatenate([self.gives.fact, needs.fact, goal]), self.facts)
        new_action, new_fact = np.cumsum(actions) - 1, np.cumsum(facts) - 1
        graph = Graph(
            int(actions.sum()),
            int(facts.sum()),
            Links(new_action[needs.action], new_fact[needs.fact]),
            Links(new_action[self.gives.action], new_fact[self.gives.fact]),
        )
        return graph, np.flatnonzero(actions), new_fact[goal]
