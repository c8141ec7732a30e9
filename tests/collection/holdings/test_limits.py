"""The limits in docs/collecting.md that no other test goes past."""

import pytest

pytestmark = pytest.mark.usefixtures("awkward_list")


@pytest.mark.parametrize(
    ("method", "route", "body", "field", "at_the_limit", "past_it"),
    [
        ("post", "holdings/", {"card": "plum"}, "notes", "n" * 2000, "n" * 2001),
        ("post", "holdings/", {"card": "plum"}, "divider", "d" * 100, "d" * 101),
        ("post", "holdings/", {"card": "plum"}, "tags", ["t" * 500], ["t" * 501]),
        ("post", "places/", {}, "name", "p" * 100, "p" * 101),
        ("post", "collection/want/", {"card": "plum"}, "quantity", 999, 1000),
        ("put", "collection/keep/", {}, "keep", 999, 1000),
    ],
    ids=["notes", "divider", "tags", "place", "want", "keep"],
)
def test_a_value_just_past_its_limit_is_refused(api, method, route, body, field, at_the_limit, past_it):
    send = getattr(api, method)
    refused = send(f"/api/v1/{route}", body | {field: past_it})
    assert (refused.status_code, list(refused.json())) == (400, [field])
    assert send(f"/api/v1/{route}", body | {field: at_the_limit}).status_code // 100 == 2
