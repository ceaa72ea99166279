"""Which marks count for a profile.

An optimiser seeks out every doubtful mark, so they are filtered before it sees them.
"""

import numpy as np

from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Key, Target
from recommender.paths.links import Links, Mask, mask_of


def counted_marks(catalogue: Catalogue, target: Target) -> Links:
    """The marks that the profile accepts. Each rule clears entries of `counts`, one per mark."""
    marks = catalogue.marks
    counts = ~catalogue.item_mask(target.banned)[marks.action]
    foreign = catalogue.proposed.foreign_to(target)

    for stack in {requirement.stack for requirement in target.requirements if requirement.stack}:
        stacked = [each.competence for each in target.requirements if each.stack == stack]
        rungs = catalogue.skill_mask(rung for key in stacked for rung in catalogue.rungs(key))
        counts &= ~rungs[marks.fact] | _set_in(catalogue, stack)[marks.action]

    for skill, approved in target.approved.items():
        if approved and skill in catalogue.skill_index:
            of_skill = np.flatnonzero(marks.fact == catalogue.skill_index[skill])
            counts[of_skill] &= catalogue.item_mask(approved)[marks.action[of_skill]]
            foreign[of_skill] = False

    counts &= ~foreign
    return marks if counts.all() else marks.where(counts)


def _set_in(catalogue: Catalogue, stack: frozenset[Key]) -> Mask:
    """The objects that teach or use a tag of the stack."""
    return mask_of((catalogue.marks + catalogue.uses).to(catalogue.skill_mask(stack)).action, catalogue.size)
