"""A framework as a plain outline: storing it, loading it, and writing it in the formats of other tools.

outline = Outline("Databases", nodes=(Node("1", "Use SQL"), Node("2", "Join tables", parent="1")))
framework = store(outline, by=teacher)          # a new framework
store(outline, into=framework, by=teacher)      # again: matched by code, so records stay
FORMATS["moodle"].write(load(framework))        # bytes
"""

from lms.frameworks.formats import FORMATS, Format
from lms.frameworks.loading import framework_named, load
from lms.frameworks.outline import MAX_DEPTH, MAX_NODES, Node, Outline
from lms.frameworks.storing import store

__all__ = [
    "FORMATS",
    "MAX_DEPTH",
    "MAX_NODES",
    "Format",
    "Node",
    "Outline",
    "framework_named",
    "load",
    "store",
]
