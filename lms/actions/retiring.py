from core.access import Actor
from core.editing import changing
from lms.models import LearningObject, Profile, Provider


def set_retired(record: LearningObject | Profile | Provider, retired: bool, *, by: Actor) -> None:
    """Nothing else is validated, so that a record with a fault can still be taken out of use."""
    with changing(record, by):
        record.retired = retired
        record.save(update_fields=["retired"])
