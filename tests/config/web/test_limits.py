"""The limits in docs/hosting.md that no other test goes past."""

import pytest

from config.accounts import invitations
from tests.support.installation import PASSWORD


@pytest.mark.parametrize(("fields", "status"), [(10_000, 200), (10_001, 400)])
def test_a_form_has_at_most_ten_thousand_fields(signed_in, fields, status):
    form = "&".join(["name=Script"] * fields)
    answer = signed_in.post("/settings/tokens/", form, content_type="application/x-www-form-urlencoded")
    assert answer.status_code == status


@pytest.mark.parametrize(
    ("name", "password", "words"),
    [
        ("n" * 151, PASSWORD, "at most 150 characters"),
        ("cy", "k7#wq2z", "at least 8"),
        ("cy", "password", "too common"),
    ],
)
def test_a_name_has_at_most_150_characters_and_a_password_at_least_8(owner, client, name, password, words):
    link = invitations.invite()[1]
    refused = client.post(link, {"username": name, "password": password})
    assert words in str(refused.context["form"].errors)
    assert client.post(link, {"username": "n" * 150, "password": "k7#wq2z!"}).status_code == 302


@pytest.mark.parametrize(("query", "size"), [("", 100), ("?page_size=1000", 1000), ("?page_size=1001", 1000)])
def test_a_page_of_the_api_has_a_hundred_rows_and_at_most_a_thousand(api, owner, query, size):
    owner.jobs.model.objects.bulk_create(owner.jobs.model(owner=owner, title="Job") for _ in range(1001))
    assert len(api.get(f"/api/v1/jobs/{query}").json()["results"]) == size
