"""Schemathesis, on the description that the server gives of itself."""

import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from journal.hosting.pace import Pace

CHECKS = (
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
)


@pytest.mark.long
@pytest.mark.parametrize("name", ["gm", "Ysa"])
def test_no_request_makes_a_server_error_or_an_undescribed_answer(party, host, name):
    server = host(party)
    server.room.table.lines = server.room.table.questions = Pace(10**6, 1)
    sent = {"Authorization": f"Bearer {server.seat(name).token}"}
    schema = schemathesis.openapi.from_wsgi("/api/openapi.json", server.app)
    operations = [one.ok() for one in schema.get_all_operations()]
    assert {"/api/play", "/api/status", "/api/entries"} < {one.path for one in operations}
    statuses = set()
    for operation in operations:
        for mode in schemathesis.GenerationMode:
            is_fed = operation.body or operation.query or operation.path_parameters
            if not is_fed and mode.is_negative:
                continue

            @settings(max_examples=15)
            @given(operation.as_strategy(generation_mode=mode))
            def answers(case):
                statuses.add(case.call_and_validate(headers=sent, checks=CHECKS).status_code)

            answers()
    assert statuses >= {200, 400, 422}
