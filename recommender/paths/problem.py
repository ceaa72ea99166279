"""One person's way to one profile, stated as a graph of actions and facts.

With `n` objects, action `i` takes object `i`, and action `n + i` gets past it as a course part without
taking it. The facts are the catalogue's skills, then "past part `i`" for each object, then "took it"
for each pinned one. Courses and pins therefore need no rules of their own further on.
"""

import numpy as np

from recommender.paths.catalogue import NONE, Catalogue
from recommender.paths.goal import set_goal
from recommender.paths.graph import Graph
from recommender.paths.inputs import Learner, Rung, Skill, Target
from recommender.paths.links import Ints, Links, Mask, ints, mask_of
from recommender.paths.marks import counted_marks


class Problem:
    def __init__(self, catalogue: Catalogue, target: Target, learner: Learner) -> None:
        self.catalogue, self.target, self.learner = catalogue, target, learner
        self.marks = counted_marks(catalogue, target)
        self.completed = catalogue.item_mask(learner.completed)
        self.swapped_in, self.swapped_out = learner.swapped()
        self.started = learner.pinned - self.swapped_out
        self.plannable = self._plannable()
        self.pins = np.flatnonzero(catalogue.item_mask(self.started.union(self.swapped_in)) & ~self.completed)
        self._pin_facts = self.past(catalogue.size) + np.arange(len(self.pins))
        self.graph = self._graph()
        self.reach = self.graph.reach()

        reached = self.reach.facts
        index = catalogue.skill_index
        self.goal = set_goal(catalogue, target, learner, lambda s: s in index and bool(reached[index[s]]))
        self.goal_skills = ints([index[skill] for skill in self.goal.skills])
        self.goal_facts = np.concatenate([self.goal_skills, self._pin_facts[reached[self._pin_facts]]])

    def past(self, part: int) -> int:
        """The fact that this part of a course, and all before it, are taken, completed or known."""
        return len(self.catalogue.skills) + part

    def _plannable(self) -> Mask:
        catalogue, learner = self.catalogue, self.learner
        ruled_out = (
            catalogue.item_mask(learner.declined | self.target.banned | self.swapped_out) | self.completed
        )
        for language in learner.unread_languages:
            ruled_out |= catalogue.language == language
        return catalogue.timed & ~catalogue.retired & ~ruled_out

    def _graph(self) -> Graph:
        catalogue = self.catalogue
        size, facts = catalogue.size, self.past(catalogue.size) + len(self.pins)
        needs, gives = self._ladder_links()
        course_needs, course_gives = self._course_links()
        needs += course_needs
        gives += course_gives + Links(self.pins, self._pin_facts)

        missing = np.ones(facts, dtype=bool)
        missing[: len(catalogue.skills)] = ~catalogue.skill_mask(self._held())
        passable = mask_of(catalogue.marks.action, size) | catalogue.retired | self.completed
        allowed = np.concatenate([self.plannable, passable])
        return Graph(
            2 * size,
            facts,
            needs.where(allowed[needs.action] & missing[needs.fact]),
            gives.where(allowed[gives.action] & missing[gives.fact]),
        )

    def _held(self) -> list[Skill]:
        known = self.learner.levels.keys() & self.catalogue.competences.keys()
        rungs: list[Rung] = [rung for key in known for rung in self.catalogue.rungs(key)]
        return [*filter(self.learner.holds, rungs), *self.learner.tags]

    def _ladder_links(self) -> tuple[Links, Links]:
        """An object needs the rung below each run of rungs that it teaches."""
        marks = self.marks
        continues = self.catalogue.same_ladder(marks)
        continues[1:] &= np.diff(marks.fact) == 1
        # Where approvals have cut a rung out of a run, the object can only follow the approved one.
        lowest = marks.where(~continues & (self.catalogue.ladder[marks.fact] != marks.fact))
        return Links(lowest.action, lowest.fact - 1), marks

    def _course_links(self) -> tuple[Links, Links]:
        catalogue = self.catalogue
        size, past = catalogue.size, self.past(0)
        later = np.flatnonzero(catalogue.previous_part != NONE)
        earlier: Ints = catalogue.previous_part[later]
        in_order = Links(later, past + earlier)
        has_next = mask_of(earlier, size)
        # Knowing a part means holding all that it teaches, whether or not the profile counts it.
        to_know = catalogue.marks.of(has_next & ~catalogue.retired & ~self.completed)
        to_pass = in_order.of(has_next) + to_know
        needs = in_order + Links(size + to_pass.action, to_pass.fact)
        return needs, Links(earlier, past + earlier) + Links(size + earlier, past + earlier)
