import os
from argparse import ArgumentParser
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from core import wording
from core.commands import ProductCommand
from core.errors import Refused
from lms.models import Company, Person, Profile, name_key
from recommender import api


class Command(ProductCommand):
    help = "Compute the learning path of one person, or of everyone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument("person", nargs="?", metavar="PERSON", help="an id or an email address")
        who.add_argument("--all", action="store_true", help="every active person, using every core")
        parser.add_argument("--profile", metavar="NAME", help="plan for this role, not the person's target")
        parser.add_argument(
            "--objective",
            choices=[objective.value for objective in api.Objective],
            default=api.Objective.SHORTEST.value,
            help="what to minimise (default: %(default)s); paper is the greedy method, for comparison",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object a person")

    def handle(self, *args: Any, **options: Any) -> None:
        profile = None if options["profile"] is None else _profile_named(options["profile"])
        currency = Company.current().currency
        if options["all"]:
            plans = self._everyone(profile, options["objective"])
        else:
            person = Person.objects.identified_by(options["person"])
            if not (profile or person.profile_id):
                raise Refused(f"{person} has no target role. Name one with --profile.")
            plans = iter([api.plan_for(person, profile, options["objective"], afresh=True)])
        for plan in plans:
            if options["json"]:
                self.write_json(_as_json(plan, currency))
            else:
                self.stdout.write("\n".join(_as_text(plan, currency)) + "\n\n")

    def _everyone(self, profile: Profile | None, objective: str) -> Iterator[api.Plan]:
        people = list(Person.objects.active().order_by("pk"))
        aimless = 0 if profile else sum(person.profile_id is None for person in people)
        if aimless:
            self.tell(f"Left out, having no target role: {aimless} of {len(people)} people.")
        if not people:
            self.tell("There is nobody to plan for. Import people first.")
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return api.plans_for(people, profile, objective, afresh=True, processes=cores or 1)


def _profile_named(name: str) -> Profile:
    profiles = list(Profile.objects.all())
    for profile in sorted(profiles, key=lambda profile: profile.name != name):
        if name_key(profile.name) == name_key(name):
            return profile
    close = get_close_matches(name, [profile.name for profile in profiles], n=1)
    raise Refused(f"There is no profile “{name}”." + "".join(f" Did you mean “{each}”?" for each in close))


def _as_json(plan: api.Plan, currency: str) -> dict[str, Any]:
    path = plan.path
    return {
        "person": plan.person.ident,
        "profile": plan.profile.name,
        "minutes": path.minutes,
        "proven": path.proven,
        "steps": [step.learning_object.ident for step in plan.steps],
        "uncovered": [gap.skill.code for gap in plan.uncovered],
        "seconds": round(plan.seconds, 4),
        "objective": path.objective,
        "match_now": float(path.match_now),
        "match_after": float(path.match_after),
        "threshold_met": path.threshold_met,
        "known_cost": float(plan.known_cost),
        "currency": currency,
        "unpriced_steps": plan.unpriced_steps,
        "assessed": plan.holdings.assessed,
    }


def _as_text(plan: api.Plan, currency: str) -> Iterator[str]:
    path = plan.path
    yield f"{plan.person} ({plan.person.ident}) → {plan.profile}"
    if not plan.holdings.assessed:
        yield "Not assessed yet, so the plan may teach things that they already know."
    yield (
        f"Match {wording.percent(path.match_now)} now, {wording.percent(path.match_after)} after the plan; "
        f"the role asks for {wording.percent(path.threshold)}."
    )
    yield _summary(plan, currency)
    numbers = {step.learning_object: step.number for step in plan.steps}
    for step in plan.steps:
        taken = step.learning_object
        yield f"{step.number:>3}. {taken.title} [{taken.ident}], {wording.duration(step.minutes)}"
        notes = {
            "teaches": "; ".join(_named(skill) for skill in step.delivers),
            "opens": ", ".join(f"step {numbers[later]}" for later in step.opens),
            "skips, as known,": "; ".join(part.title for part in step.skipped),
            "in place of": str(step.replaces or ""),
            "already": "started" * step.started,
        }
        yield from (f"       {label} {text}" for label, text in notes.items() if text)
    for gap in plan.uncovered:
        yield f"Not covered: {_named(gap.skill)}. {gap.reason}"
    for dropped in plan.dropped:
        yield f"Started, but can no longer be planned: {dropped.title}."


def _summary(plan: api.Plan, currency: str) -> str:
    path, count = plan.path, len(plan.steps)
    if not count:
        return "Nothing left to study." if path.reaches_role else "No steps can be planned."
    parts = [f"{count} step{'s' * (count != 1)}", f"{wording.duration(path.minutes)} of study"]
    if plan.unpriced_steps < count:
        parts.append(wording.money(plan.known_cost, currency))
    if plan.unpriced_steps:
        parts.append(f"{plan.unpriced_steps} of unknown price")
    if path.objective == api.Objective.PAPER:
        verdict = "Made by the greedy method."
    elif path.proven:
        verdict = f"Proven {'the best fit' if path.objective == api.Objective.FIT else path.objective}."
    else:
        verdict = "The best found within the time limit, not proven."
    return f"{', '.join(parts)}. {verdict}"


def _named(skill: api.NamedSkill) -> str:
    return skill.name if skill.tag else f"{skill.name} ({skill.code})"
