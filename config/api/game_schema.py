"""Describes commands and game files in the OpenAPI schema, from the rules' own types, so that the two cannot differ."""

from typing import Any

import msgspec

from collection.catalogue.api.facts_schema import as_openapi
from companion.games.models import COMMAND_ID_LENGTH, TITLE_LENGTH
from rules.play.commands import Command
from rules.play.game_file import GameFile

PREFIX = "Game"
BODIES = {
    "/api/v1/games/": "File",
    "/api/v1/games/{id}/commands/": "Command",
    "/api/v1/games/{id}/preview/": "Command",
}
TAP_ID = {"type": "string", "maxLength": COMMAND_ID_LENGTH, "description": "Any text; it makes a retry harmless."}
BEYOND_THE_FILE = {
    "cards": {
        "type": "array",
        "items": {"type": "object"},
        "description": "Definitions, as an exported game has them.",
    },
    "title": {"type": "string", "maxLength": TITLE_LENGTH},
    "setup": {"type": "integer", "description": "A saved setup to start from. Without one, `players` is needed."},
}


def add_commands(result: dict[str, Any], **generation: object) -> dict[str, Any]:
    template = f"#/components/schemas/{PREFIX}{{name}}"
    fields = {field.name: field.type for field in msgspec.structs.fields(GameFile) if field.name not in BEYOND_THE_FILE}
    (command, *shapes), parts = msgspec.json.schema_components([Command, *fields.values()], ref_template=template)
    for part in parts.values():
        if "do" in part.get("properties", {}):
            part["properties"]["id"] = TAP_ID
    in_a_file = dict(zip(fields, shapes, strict=True))
    in_a_file["commands"]["items"] = {"$ref": template.format(name="Command")}
    parts |= {"Command": command, "File": {"type": "object", "properties": in_a_file | BEYOND_THE_FILE}}
    for name, part in parts.items():
        assert PREFIX + name not in result["components"]["schemas"], name
        result["components"]["schemas"][PREFIX + name] = as_openapi(part)
    for path, name in BODIES.items():
        body = {"application/json": {"schema": {"$ref": template.format(name=name)}}}
        result["paths"][path]["post"]["requestBody"] = {"content": body, "required": True}
    return result
