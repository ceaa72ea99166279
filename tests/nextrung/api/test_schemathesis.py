"""Generated requests, valid and invalid, against every operation of the schema, on the demo company.

SCHEMATHESIS_EXAMPLES and SCHEMATHESIS_SEED make a deeper or another run.
"""

import os
from collections import Counter, defaultdict
from itertools import product
from random import Random

import hypothesis
import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from core.access import SYSTEM
from nextrung.api import tokens
from tests.nextrung.api.real_ids import RealIds, seeded_company

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 2))
SEED = int(os.environ.get("SCHEMATHESIS_SEED", 7))
PAGING = ("page", "page_size")
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture
def schema(db, settings):
    settings.API_RATE = 0
    settings.ALLOWED_HOSTS = ["*"]
    handler = WSGIHandler()

    def application(environ, start_response):
        # Or it would close the test's transaction. Each time, since Django's own client connects them again.
        for signal in (request_started, request_finished):
            signal.disconnect(close_old_connections)
        return handler(environ, start_response)

    loaded = schemathesis.openapi.from_wsgi("/api/v1/schema/", application)
    # Or half of the wrong requests would be wrong in their token alone.
    loaded.config.generation.update(with_security_parameters=False)
    yield loaded
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def cases_of(operation, mode):
    cases = []

    @hypothesis.seed(SEED)
    @hypothesis.settings(
        max_examples=EXAMPLES,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        derandomize=False,
    )
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    try:
        collect()
    except (hypothesis.errors.Unsatisfiable, schemathesis.core.control.SkipTest):
        assert mode == GenerationMode.NEGATIVE  # it takes no input, so none can be wrong
    return cases


def test_no_operation_fails_or_departs_from_the_schema(schema, settings):
    callers = seeded_company(settings)
    headers = {who: {"Authorization": f"Bearer {tokens.issue(who, by=SYSTEM)}"} for who in callers}
    real, problems, statuses = RealIds(Random(SEED)), {}, defaultdict(list)

    for operation in (result.ok() for result in schema.get_all_operations()):
        label, open_to = operation.label, operation.definition.raw["description"].rpartition("Open to:")[2]
        asking = [who for who in callers if not who.provider or "provider" in open_to]
        # Wrong input is slow to generate, and most operations have nothing to get wrong but their id.
        takes_input = operation.body or any(each.name not in PAGING for each in operation.query)
        for mode in GenerationMode if takes_input else [GenerationMode.POSITIVE]:
            for case, who in product(cases_of(operation, mode), asking):
                real.put_into(case, who, everywhere=mode == GenerationMode.POSITIVE)
                with transaction.atomic():
                    response = case.call(headers=headers[who])
                    transaction.set_rollback(True)
                statuses[label].append(response.status_code)
                try:
                    case.validate_response(response, checks=CHECKS)
                except FailureGroup as found:
                    said = "\n".join(str(each)[:700] for each in found.exceptions)
                    problems[label] = f"{label}: {who.ident} {case.query} {case.body!r:.500}\n{said}"
        print(label, dict(Counter(statuses[label])), problems.get(label, ""), flush=True)

    assert not problems, "\n\n".join(problems.values())
    # A run that is turned away at the door would prove nothing.
    assert not [label for label, seen in statuses.items() if set(seen) <= {401, 403, 404}]
    assert sum(min(seen) < 300 for seen in statuses.values()) > 0.7 * len(statuses)
