"""Schemathesis makes up requests, good and bad, from our own OpenAPI schema.

For a deeper search: ANIMAYHEM_TEST_EXAMPLES=100 ANIMAYHEM_TEST_SEED=7 pytest tests/config/test_schema.py
"""

import io
import json
import os
import re

import hypothesis
import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import strategies
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.support.addresses import every_route, filled

EXAMPLES = int(os.environ.get("ANIMAYHEM_TEST_EXAMPLES", 4))
SEED = int(os.environ.get("ANIMAYHEM_TEST_SEED", 1996))

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def schema():
    """Making it fails on any warning, and on anything that is not valid OpenAPI."""
    call_command("spectacular", "--validate", "--fail-on-warn", format="openapi-json", stdout=(text := io.StringIO()))
    return json.loads(text.getvalue())


@pytest.fixture
def site():
    """The site in this process, inside the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_the_schema_has_no_warnings_and_every_route_of_the_api(schema, api):
    def unnamed(paths):
        return {re.sub(r"\{\w+\}", "{}", path) for path in paths if path.startswith("/api/")}

    assert unnamed(every_route()) - unnamed(schema["paths"]) == {"/api/v1/", "/api/v1/schema/"}
    assert api.get("/api/v1/schema/").json() == schema


def test_no_request_gets_a_server_error_or_an_answer_unlike_the_schemas(schema, site, furnished, subtests):
    loaded = schemathesis.openapi.from_dict(schema)
    loaded.app = site
    headers, statuses = {"Authorization": f"Token {furnished.token()}", "Accept-Encoding": "identity"}, []

    def send(case, names_real_things):
        if names_real_things:
            pairs = zip(case.path.split("/"), filled(case.path, furnished.ids).split("/"), strict=True)
            case.path_parameters = {slot[1:-1]: value for slot, value in pairs if slot != value}
        with transaction.atomic():
            answer = case.call(headers=headers)
            transaction.set_rollback(True)
        statuses.append(answer.status_code)
        case.validate_response(answer, checks=[not_a_server_error, response_schema_conformance])

    # A live stream never ends.
    operations = [found.ok() for found in loaded.exclude(path_regex="/stream/$").get_all_operations()]
    settings = hypothesis.settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    for operation in operations:
        cases = strategies.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])
        search = hypothesis.given(cases, strategies.sampled_from([True, True, True, False]))(send)
        with subtests.test(operation.label):
            hypothesis.seed(SEED)(settings(search))()
    assert sum(status < 300 for status in statuses) > len(operations), "too few requests got past the front door"
