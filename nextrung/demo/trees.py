"""The teacher's trees: one published and one to finish. They are written out, so no model is needed."""

from random import Random

from competency_tree import drafts, publishing
from competency_tree.lists import read_text
from competency_tree.methods import BLOOM_VERBS
from competency_tree.nodes import Node
from lms.models import Person
from nextrung.demo import cast

# After each statement stand its key nouns.
DATABASES = """
Use a relational database in daily work | database, work
  Write queries that answer a business question | query, question
    Select and filter the rows of one table | row, table
    Combine tables with joins | table, join
    Summarise rows by group | row, group
  Design a schema for a small application | schema, application
    Identify entities and their keys | entity, key
    Apply the first three normal forms | form
    Choose constraints that keep data valid | constraint, data
  Diagnose a slow query | query
    Read a query plan | query, plan
    Choose an index for a query | index, query
"""
ON_CALL = """
Handle an incident while on call | incident, call
  Assess how serious an alert is | alert
    Read the service dashboards | service, dashboard
    Estimate how many shipments are affected | shipment
    Write a status update for customers | status, update, customer
  Troubleshoot a failing service | service
    Find the failing request in the logs | request, log
    Perform a rollback of the last release | rollback, release
    Describe the timeline of an incident | timeline, incident
  Lead a review after an incident | review, incident
    Propose actions that prevent a repeat | action, repeat
"""
# Placements left for the visitor to check, with the parents on offer.
DOUBTS: dict[str, list[str | None]] = {"c5": ["c1", "c10"], "c9": ["c10", "c2"]}


def seed(random: Random) -> None:
    teacher = Person.objects.get(ident=cast.TEACHER)
    published = drafts.create("Working with databases", _nodes(DATABASES), by=teacher)
    publishing.publish(published.pk, by=teacher)
    nodes = _nodes(ON_CALL)
    for node in nodes:
        node["alternatives"] = DOUBTS.get(node["code"], [])
        node["doubtful"] = node["code"] in DOUBTS
    drafts.create("Being on call", nodes, by=teacher)


def _nodes(outline: str) -> list[Node]:
    nodes = drafts.nodes_from(read_text(outline))
    for node in nodes:
        node["text"], nouns = node["text"].split(" | ")
        node["nouns"] = nouns.split(", ")
        node["bloom"] = BLOOM_VERBS.get(node["text"].split()[0].lower())
    return nodes
