"""`python -m benchmarks.company.command REPORT LIMIT PROFILE ARGUMENT…`: `nextrung`, with its cost noted."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import django

from benchmarks.company.measuring import metered, profiled
from nextrung import cli

if __name__ == "__main__":
    report, limit, profile, *arguments = sys.argv[1:]
    sys.argv[1:] = arguments
    django.setup()
    with profiled(" ".join(arguments), bool(profile)), metered(float(limit)) as cost:
        cli.main()
    Path(report).write_text(json.dumps(asdict(cost)))
