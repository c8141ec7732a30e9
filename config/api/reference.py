"""The OpenAPI schema laid out as a page. It is rendered here, so it needs no script and no other host."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from config.api.schema import openapi_schema

Schema = dict[str, Any]
TONES = {"get": "info", "post": "good", "put": "warn", "patch": "warn", "delete": "bad"}


@dataclass
class Shape:
    """A type in words, and the named objects that it mentions."""

    words: str
    objects: list[str] = field(default_factory=list)


@dataclass
class Part:
    """A parameter, a field, a body or an answer."""

    name: str
    shape: Shape
    description: str = ""
    required: bool = False


@dataclass
class Route:
    method: str
    path: str
    tone: str
    description: str
    parameters: list[Part]
    bodies: list[Part]
    answers: list[Part]


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "site/api_reference.html", _laid_out())


@cache
def _laid_out() -> dict[str, object]:
    schema = openapi_schema()
    named: dict[str, Schema] = schema["components"]["schemas"]
    topics = defaultdict(list)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            topics[operation["tags"][0]].append(_route(method, path, operation, named))
    objects = {name: _fields(described, named) for name, described in named.items() if "properties" in described}
    return {"topics": sorted(topics.items()), "objects": sorted(objects.items())}


def _route(method: str, path: str, operation: Schema, named: dict[str, Schema]) -> Route:
    def content(holder: Schema) -> Shape:
        for kind, body in holder.get("content", {}).items():
            shape = _shape(body.get("schema", {}), named)
            return shape if kind == "application/json" else Shape(kind, shape.objects)
        return Shape("no content")

    parameters = [
        Part(one["name"], _shape(one.get("schema", {}), named), one.get("description", ""), one.get("required", False))
        for one in operation.get("parameters", [])
    ]
    bodies = [Part("body", content(body), required=True)] if (body := operation.get("requestBody")) else []
    answers = [Part(code, content(one), one["description"]) for code, one in sorted(operation["responses"].items())]
    description = "\n".join(filter(None, [operation.get("summary"), operation.get("description")]))
    return Route(method.upper(), path, TONES[method], description, parameters, bodies, answers)


def _fields(described: Schema, named: dict[str, Schema]) -> list[Part]:
    return [
        Part(name, _shape(one, named), one.get("description", ""), name in described.get("required", []))
        for name, one in described["properties"].items()
    ]


def _shape(schema: Schema, named: dict[str, Schema]) -> Shape:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        shape = Shape(name, [name]) if "properties" in named[name] else _shape(named[name], named)
    elif choices := schema.get("allOf") or schema.get("oneOf") or schema.get("anyOf"):
        shapes = [_shape(choice, named) for choice in choices]
        shape = Shape(" or ".join(one.words for one in shapes), [name for one in shapes for name in one.objects])
    elif "enum" in schema:
        shape = Shape(" | ".join(map(repr, schema["enum"])))
    elif inner := schema.get("items") or schema.get("additionalProperties"):
        shape = _shape(inner if isinstance(inner, dict) else {}, named)
        shape.words = f"{'list' if 'items' in schema else 'map'} of {shape.words}"
    elif "properties" in schema:
        shape = Shape(f"{{{', '.join(schema['properties'])}}}")
    else:
        shape = Shape(str(schema.get("format") or schema.get("type", "JSON")))
    return Shape(f"{shape.words} or null", shape.objects) if schema.get("nullable") else shape
