"""Why no path reaches a rung or a tag."""

from recommender.paths.catalogue import NONE
from recommender.paths.inputs import Rung, Skill
from recommender.paths.problem import Problem
from recommender.paths.results import Cause, Uncovered


def explain_gap(problem: Problem, skill: Skill) -> Uncovered:
    catalogue, needs, reached = problem.catalogue, problem.graph.needs, problem.reach.facts
    fact = catalogue.skill_index.get(skill, NONE)
    if catalogue.retired[catalogue.marks.action[catalogue.marks.fact == fact]].all():
        return Uncovered(skill, Cause.UNTAUGHT)
    teachers = problem.marks.action[problem.marks.fact == fact]
    if catalogue.retired[teachers].all():
        return Uncovered(skill, Cause.NOT_COUNTED)
    teachers = teachers[problem.plannable[teachers]]
    if not len(teachers):
        return Uncovered(skill, Cause.UNAVAILABLE)

    for teacher in teachers.tolist():
        blocking, part = NONE, catalogue.previous_part[teacher]
        while part != NONE and not reached[problem.past(part)]:
            blocking, part = part, catalogue.previous_part[part]
        if blocking != NONE:
            return Uncovered(skill, Cause.BLOCKED, blocking_part=catalogue.items[blocking].key)

    lacking = needs.fact[(needs.action == teachers[0]) & ~reached[needs.fact]]
    rung = catalogue.skills[lacking[0]]
    assert isinstance(rung, Rung)
    return Uncovered(skill, Cause.LOCKED, missing_rung=rung)
