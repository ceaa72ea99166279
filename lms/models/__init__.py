from lms.assessments.models import Assessment, Round
from lms.completions.models import Alias, ReportedCompletion
from lms.models.base import CATALOGUE, PROFILES, STYLES, name_key, new_ident
from lms.models.catalogue import IN_HOUSE, Course, LearningObject, Mark, Provider, TagMark
from lms.models.company import Company, ExchangeRate
from lms.models.frameworks import ECF, MAX_LEVEL, Competence, Framework, Tag
from lms.models.offers import Submission
from lms.models.people import Person
from lms.models.presets import ImportPreset
from lms.models.profiles import Approval, Ban, Profile, ProfileTag, Requirement, StackTag
from lms.models.records import LevelRecord, PersonalQuerySet, Progress

__all__ = [
    "CATALOGUE",
    "ECF",
    "IN_HOUSE",
    "MAX_LEVEL",
    "PROFILES",
    "STYLES",
    "Alias",
    "Approval",
    "Assessment",
    "Ban",
    "Company",
    "Competence",
    "Course",
    "ExchangeRate",
    "Framework",
    "ImportPreset",
    "LearningObject",
    "LevelRecord",
    "Mark",
    "Person",
    "PersonalQuerySet",
    "Profile",
    "ProfileTag",
    "Progress",
    "Provider",
    "ReportedCompletion",
    "Requirement",
    "Round",
    "StackTag",
    "Submission",
    "Tag",
    "TagMark",
    "name_key",
    "new_ident",
]
