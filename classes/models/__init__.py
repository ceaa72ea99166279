from importlib import import_module

from classes.models.classes import MAX_SEATS, Class, RequiredSkill, Session
from classes.models.help import HelpRequest, Offer, PeerRatings, Rating
from classes.models.measures import Attitude, Reputation, Trust
from classes.models.memberships import Attendance, Membership

# Last, because its models refer to those above.
import_module("classes.forming.models")

__all__ = [
    "MAX_SEATS",
    "Attendance",
    "Attitude",
    "Class",
    "HelpRequest",
    "Membership",
    "Offer",
    "PeerRatings",
    "Rating",
    "Reputation",
    "RequiredSkill",
    "Session",
    "Trust",
]
