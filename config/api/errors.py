"""How the API answers whatever a deed refuses. No view overrides `handle_exception`."""

from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from rest_framework.exceptions import NotFound
from rest_framework.response import Response
from rest_framework.views import exception_handler

from collection.refusals import Refused
from rules.play.commands import MalformedError


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        return Response(error.body(), error.status)
    if isinstance(error, MalformedError):  # `rules` knows nothing of the site's refusals.
        return Response({"detail": f"{error}."}, 400)
    return exception_handler(NotFound() if isinstance(error, ObjectDoesNotExist) else error, context)
