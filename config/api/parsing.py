"""Refuses JSON that no database could store, so that no view has to."""

import math
import re
from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

DEEPEST = 40
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class StorableJSONParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            value = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise ParseError(f"The JSON is nested more than {DEEPEST} deep.") from None
        _check(value, depth=0)
        return value


def _check(value: object, depth: int) -> None:
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise ParseError("Text may not hold a NUL character or half of a surrogate pair.")
    if isinstance(value, float) and not math.isfinite(value):
        raise ParseError("A number is too large.")
    if isinstance(value, dict | list):
        if depth == DEEPEST:
            raise ParseError(f"The JSON is nested more than {DEEPEST} deep.")
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(part, depth + 1)
