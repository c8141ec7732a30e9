"""One handler answers what any deed refuses."""

import pytest
from django.urls import path
from rest_framework.views import APIView

from collection.jobs.models import Job
from collection.refusals import Conflict, Invalid

ERRORS = {"invalid": Invalid("No."), "conflict": Conflict("Not now."), "gone": Job.DoesNotExist(), "ram": MemoryError()}


class Failing(APIView):
    def get(self, request, kind):
        raise ERRORS[kind]


def failing(request, kind):
    raise ERRORS[kind]


@pytest.fixture(autouse=True)
def routes(settings):
    from config import urls

    added = [path("api/v1/failing/<kind>/", Failing.as_view()), path("failing/<kind>/", failing)]
    settings.ROOT_URLCONF = type("Routes", (), {"urlpatterns": added + urls.urlpatterns})


@pytest.mark.parametrize(
    ("kind", "status", "words"),
    [("invalid", 400, "No."), ("conflict", 409, "Not now."), ("gone", 404, "Not found"), ("ram", 503, "memory")],
)
def test_the_api(api, kind, status, words):
    answer = api.get(f"/api/v1/failing/{kind}/")
    assert (answer.status_code, words in answer.json()["detail"]) == (status, True)


@pytest.mark.parametrize(("kind", "status"), [("gone", 404), ("ram", 503)])
def test_a_page(signed_in, kind, status):
    assert signed_in.get(f"/failing/{kind}/").status_code == status
