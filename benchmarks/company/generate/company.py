"""A whole company from a seed, in the installation that this process has open."""

from collections.abc import Callable
from functools import partial
from random import Random

from django.db import transaction

from benchmarks.company.generate import classes, life, offering, people, plans
from benchmarks.company.processes import say
from benchmarks.company.sizes import Size


def generate(size: Size, seed: int) -> None:
    def run(steps: dict[str, Callable[[Random], None]]) -> None:
        for name, step in steps.items():
            say(f"generating {name}")
            with transaction.atomic():
                # A generator for each step, so that a changed step does not reshuffle the others.
                step(Random(f"{seed} {name}"))

    run(
        {
            "the catalogue": partial(offering.add_catalogue, size.objects),
            "profiles": partial(offering.add_profiles, size.profiles),
            "people": partial(people.add_people, size.people),
            "a tree": life.add_tree,
            "levels": people.add_levels,
            "progress": people.add_progress,
            "classes": partial(classes.add_classes, size.classes),
            "queues": life.add_queues,
            "a round": life.add_round,
            "notices and audit entries": life.add_notices_and_audit_entries,
        }
    )
    say("planning")
    plans.bring_up_to_date()
    run({"approvals": life.add_approvals})
    life.settle()
