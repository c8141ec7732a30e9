"""The `facts` field of the API, whose OpenAPI schema is made from the rules' own types."""

from typing import Any

import msgspec
from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from rest_framework import serializers

from collection.catalogue.editing import FACTS
from rules.cards.reading import Facts

_PREFIX = "Card"
_SELECTORS = ("Select", "Where", "Quantity")
_STORED = ("Parsed", "Term", "Trait")  # Only a game holds conditions in this form.


class FactsField(serializers.DictField):
    """What is known of a card beyond its cells. The editing service checks it."""


class FactsSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = FactsField

    def map_serializer_field(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        (facts,), parts = msgspec.json.schema_components(
            [Facts], ref_template=f"#/components/schemas/{_PREFIX}{{name}}"
        )
        parts["Facts"]["properties"] = {name: parts["Facts"]["properties"][name] for name in FACTS}
        for name, part in _without_cycles(parts).items():
            component = ResolvedComponent(_PREFIX + name, ResolvedComponent.SCHEMA, as_openapi(part), _PREFIX + name)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
        return facts


def _without_cycles(parts: dict[str, Any]) -> dict[str, Any]:
    """Steps within an effect, and selectors within a selector, become plain objects: many tools choke on a cycle."""
    kept = {name: part for name, part in parts.items() if name not in _STORED}
    for name, part in kept.items():
        keys = part.get("properties", {})
        if "effects" in keys and name not in ("Facts", "Play"):
            keys["effects"] = {"type": "array", "items": {"type": "object", "description": "An effect, as in a play."}}
        for key in keys.values():
            if "anyOf" in key:
                options = [(option, option.get("$ref", "").rpartition(_PREFIX)[2]) for option in key["anyOf"]]
                key["anyOf"] = [
                    {"type": "object", "description": f"A {_PREFIX}{to}."} if to and name in _SELECTORS else option
                    for option, to in options
                    if to not in _STORED
                ]
    return kept


def as_openapi(schema: dict[str, Any]) -> dict[str, Any]:
    """JSON Schema as OpenAPI 3.0 has it: with no null type, and no rule for the names of keys."""
    made = {key: value for key, value in schema.items() if key not in ("default", "title") and value != []}
    if "properties" in made:
        made["properties"] = {name: as_openapi(part) for name, part in made["properties"].items()}
    if pair := made.pop("prefixItems", None):
        made["items"] = pair[0]  # Our only fixed lists are a place's two numbers.
    if "items" in made:
        made["items"] = as_openapi(made["items"])
    if "enum" in (names := made.pop("propertyNames", {})):
        made["properties"] = dict.fromkeys(names["enum"], made["additionalProperties"])
        made["additionalProperties"] = False
    if isinstance(made.get("additionalProperties"), dict):
        made["additionalProperties"] = as_openapi(made["additionalProperties"])
    if "enum" in made:
        made["type"] = "string" if isinstance(made["enum"][0], str) else "integer"
        return {"allOf": [made]}  # Keeps drf-spectacular from making a named component of every little list.
    if "anyOf" in made and "discriminator" not in made:
        options = [as_openapi(option) for option in made.pop("anyOf") if option != {"type": "null"}]
        null = [{"enum": [None], "nullable": True}] if len(options) < len(schema["anyOf"]) else []
        made["anyOf"] = [*options, *null]
    return made
