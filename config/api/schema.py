"""The OpenAPI schema, with the refusals that any route can give."""

from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

REFUSAL = {"type": "object", "properties": {"detail": {"type": "string"}}}


@cache
def openapi_schema() -> dict[str, Any]:
    """It takes seconds to work out, and is the same for everybody."""
    return dict(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


class SchemaView(APIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(openapi_schema())


def add_refusals(result: dict[str, Any], **generation: object) -> dict[str, Any]:
    for path, operations in result["paths"].items():
        for operation in operations.values():
            refusals = {"400": "The request is malformed. The answer names the field or the cause."}
            if {} not in operation.get("security", [{}]):
                refusals["401"] = "No token was sent, or it has been revoked."
                refusals["403"] = "The caller may not do this."
            if "{" in path or any(parameter["name"] == "page" for parameter in operation.get("parameters", [])):
                refusals["404"] = "There is no such thing, or it is another member's."
            for status, description in refusals.items():
                content = {"application/json": {"schema": {} if status == "400" else REFUSAL}}
                operation["responses"].setdefault(status, {"description": description, "content": content})
    return result
