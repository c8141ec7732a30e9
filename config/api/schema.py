"""Adds to the OpenAPI schema the refusals that any route can give."""

from typing import Any

REFUSAL = {"type": "object", "properties": {"detail": {"type": "string"}}}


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
