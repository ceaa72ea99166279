"""The rules of a path, written again in the plainest way, and a search of every path.

It shares the planner's input types and none of its code.
"""

from math import ceil
from statistics import median

from recommender.paths.inputs import Rung


class World:
    def __init__(self, competences, items, target, learner):
        self.levels = {competence.key: competence.levels for competence in competences}
        self.items = {item.key: item for item in items}
        self.target, self.learner = target, learner
        self.start = frozenset(learner.tags).union(*(self.up_to(*pair) for pair in learner.levels.items()))
        self.states = self._explore()

    def up_to(self, competence, level):
        return {Rung(competence, defined) for defined in self.levels[competence] if defined <= level}

    def counted(self, item):
        stacks = {requirement.competence: requirement.stack for requirement in self.target.requirements}

        def counts(skill):
            stack = stacks.get(skill.competence) if isinstance(skill, Rung) else None
            if stack and not stack & {*item.teaches, *item.uses}:
                return False
            return item.key in self.target.approved.get(skill, {item.key})

        return [skill for skill in item.teaches if counts(skill)]

    def held_after(self, taken):
        held = set(self.start)
        for key in taken:
            for skill in self.counted(self.items[key]):
                held |= self.up_to(*skill) if isinstance(skill, Rung) else {skill}
        return held

    def is_open(self, item, taken):
        learner, held = self.learner, self.held_after(taken)
        if item.retired or item.minutes is None or item.language in learner.unread_languages:
            return False
        if item.key in {*taken, *learner.completed, *learner.declined, *self.target.banned}:
            return False
        rungs = {skill for skill in self.counted(item) if isinstance(skill, Rung)}
        if not all(self.up_to(competence, level - 1) <= held | rungs for competence, level in rungs):
            return False
        return all(
            part.key in taken
            or part.key in learner.completed
            or part.retired
            or (part.teaches and set(part.teaches) <= held)
            for part in self.items.values()
            if item.course and part.course == item.course and part.position < item.position
        )

    def _explore(self):
        """Every set of objects that can be taken in some order."""
        states, fresh = set(), {frozenset()}
        while fresh:
            states |= fresh
            fresh = {
                taken | {item.key}
                for taken in fresh
                for item in self.items.values()
                if self.is_open(item, taken)
            }
        return states

    def ranks(self):
        return {
            rung: requirement.rank
            for requirement in self.target.requirements
            for rung in self.up_to(requirement.competence, requirement.level)
        }

    def goal_and_uncovered(self):
        reachable, ranks = self.held_after(max(self.states, key=len)), self.ranks()
        missing = sorted(
            ranks.keys() - self.start, key=lambda rung: (ranks[rung], rung.level, rung.competence)
        )
        n = max(0, ceil(self.target.threshold * len(ranks)) - len(ranks.keys() & self.start))
        first = [rung for rung in missing if rung in reachable][:n]
        looked_at = missing if len(first) < n else missing[: missing.index(first[-1]) + 1] if n else []
        mandatory = {each.competence for each in self.target.requirements if each.mandatory}
        wanted = {*looked_at, *(rung for rung in missing if rung.competence in mandatory), *self.target.tags}
        return (wanted & reachable) - self.start, wanted - reachable

    def pins(self):
        return self.learner.pinned & max(self.states, key=len)

    def plans(self):
        goal, pins = self.goal_and_uncovered()[0], self.pins()
        return [taken for taken in self.states if pins <= taken and goal <= self.held_after(taken)]

    def score(self, taken, objective, utility):
        offered = [item for item in self.items.values() if not item.retired]
        known = [item.price for item in offered if item.price is not None and not item.subscribed]
        typical = median(known) if known else any(item.subscribed for item in offered)
        items = [self.items[key] for key in taken]
        minutes = sum(item.minutes for item in items)
        price = sum(0 if item.subscribed else typical if item.price is None else item.price for item in items)
        misfit = sum(item.minutes * (5 - utility[item.key]) for item in items)
        return {
            "shortest": (minutes, price, misfit, len(items)),
            "cheapest": (price, minutes, len(items)),
            "fit": (minutes + misfit / 4, price, len(items)),
        }[objective]

    def greedy(self):
        goal, ranks, taken = self.goal_and_uncovered()[0], self.ranks(), []

        def offer(item):
            new = goal & (self.held_after([*taken, item.key]) - self.held_after(taken))
            rungs = new & ranks.keys()
            return -len(rungs), sum(ranks[rung] for rung in rungs), -len(new - rungs), item.minutes, item.key

        while offers := [
            offer(item)
            for item in self.items.values()
            if self.is_open(item, taken) and offer(item)[:3] != (0, 0, 0)
        ]:
            taken.append(min(offers)[-1])
        return taken
