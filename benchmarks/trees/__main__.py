"""python -m benchmarks.trees [paper] [speed] [sources]; all three if none is named.

`sources` trains a model for each source left out, which needs JAX and takes about ten minutes.
"""

import sys

from benchmarks.trees import quality, speed

PARTS = {"paper": quality.papers_cases, "speed": speed.report, "sources": quality.sources_left_out}

if unknown := set(sys.argv[1:]) - set(PARTS):
    raise SystemExit(f"No such part: {', '.join(unknown)}.\n{__doc__}")
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
