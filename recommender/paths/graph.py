"""Actions that need facts and give facts: all that the solver knows of learning."""

from dataclasses import dataclass

import numpy as np

from recommender.paths.links import Ints, Links, Mask, mask_of

NEVER = np.iinfo(np.int64).max
FEW_GIVERS = 8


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

    def affordable(self, goal: Ints, cost: Ints, most: int) -> "Graph":
        """Without the actions that cost more than `most` together with the goal's dearest fact."""
        if not len(goal):
            return self.only(cost <= most)
        gives, least = self.gives.to(mask_of(goal, self.facts)), np.full(self.facts, most)
        np.minimum.at(least, gives.fact, cost[gives.action])
        dearest = goal[least[goal].argmax()]
        gives_it = mask_of(gives.action[gives.fact == dearest], self.actions)
        return self.only(cost + np.where(gives_it, 0, least[dearest]) <= most)

    def unavoidable(self, goal: Ints) -> Ints:
        """The goal, and facts that every way to it passes: those that all givers of another need or give.

        Of the goal, it looks only behind facts with few givers, such as a pinned object or a rare tag. What
        many givers share is the rung below, which the goal has already.
        """
        givers = np.bincount(self.gives.fact, minlength=self.facts)
        found, fresh = mask_of(goal, self.facts), goal[givers[goal] <= FEW_GIVERS].tolist()
        while fresh:
            fact = fresh.pop()
            ways = self.only(mask_of(self.gives.action[self.gives.fact == fact], self.actions))
            links = ways.needs + ways.gives
            touched = np.unique(links.action * self.facts + links.fact) % self.facts
            shared = (np.bincount(touched, minlength=self.facts) == givers[fact]) & ~found
            found |= shared
            fresh += np.flatnonzero(shared).tolist()
        return np.flatnonzero(found)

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
