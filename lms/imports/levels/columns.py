"""The columns of a file of levels."""

import re

from core.tables import Field, Table

FIELDS = [
    Field(
        "person",
        "person id, employee id, employee number, staff id, user id, email, email address, "
        "employee, user, login, learner, id",
        "person employee user work",
    ),
    Field(
        "name",
        "full name, employee name, staff name, user name, team member, staff member, member, staff, who",
        "person learner",
    ),
    Field("first_name", "given name, forename"),
    Field("last_name", "surname, family name"),
    Field("competence", "competency, code, skill", "ecf code id name"),
    Field(
        "level",
        "proficiency, proficiency level, manager rating, manager level, manager assessment, rating",
        "current competence competency skill",
    ),
    Field("self_rating", "own rating, self assessment, self level, own level, user rating, employee rating"),
    Field("skills", "competences, competencies, skill levels, skill set"),
    Field("tag", "tags, technology, technologies", "name"),
    Field("date", "assessed, assessment date, achieved, confirmed on, completed, valid from", "date on at"),
    Field("expires", "expiry, expiration, valid until, valid to", "date on at"),
    Field("source"),
    Field("evidence", "comment, comments, note, notes"),
    Field("mode", "action"),
]
WHO = ("person", "name", "first_name", "last_name")
WHAT = ("competence", "tag", "skills")
# What a row of a matrix says about each of its cells.
SHARED = (*WHO, "date", "expires", "source", "evidence", "mode")

# Rows and columns that a matrix keeps beside its levels. Matched against a header's words.
ASIDE = re.compile(
    r"(grand )?(totals?|sum|summe|average|avg|mean|median|count|coverage|score|gaps?|match|min|max)\b.*"
    r"|(.* )?(target|required|needed|gap|interest|total|average)( level| rating)?"
    r"|(job |line |target |current )?(department|dept|team|unit|division|role|title|position|grade|level"
    r"|manager|location|office|site|country|status|active|remote|fte|age|area|category|group)"
    r"|years\b.*|no|nr|number|row|"
)


def names_people(table: Table) -> bool:
    return any(name in table.columns for name in WHO)


def is_list(table: Table) -> bool:
    """Whether the header names both who holds something and what they hold."""
    return names_people(table) and any(name in table.columns for name in WHAT)
