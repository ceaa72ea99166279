"""e-CF 4.0 and the European ICT role profiles, stored on first start."""

import tomllib
from importlib.resources import files
from typing import Any

from django.db import transaction

from lms.models import ECF, Company, Competence, Framework, Profile, Requirement

AREAS = {"A": "Plan", "B": "Build", "C": "Run", "D": "Enable", "E": "Manage"}


def is_installed() -> bool:
    return Company.objects.exists()


@transaction.atomic
def install(**signal_arguments: Any) -> None:
    if is_installed():
        return
    Company.current()
    data = tomllib.loads((files("lms") / "data" / "ecf.toml").read_text(encoding="utf-8"))
    framework = Framework.objects.create(slug=ECF, name=data["name"], description=data["description"])
    competences = Competence.objects.bulk_create(
        Competence(framework=framework, code=code, area=AREAS[code[0]], position=position, **fields)
        for position, (code, fields) in enumerate(data["competences"].items())
    )
    by_code = {competence.code: competence for competence in competences}
    profiles = Profile.objects.bulk_create(
        Profile(name=name, description=fields["description"], shipped=True)
        for name, fields in data["profiles"].items()
    )
    Requirement.objects.bulk_create(
        Requirement(profile=profile, competence=by_code[code], level=level, rank=rank)
        for profile in profiles
        for rank, (code, level) in enumerate(data["profiles"][profile.name]["levels"].items(), start=1)
    )
