from typing import Any

from rest_framework.metadata import SimpleMetadata
from rest_framework.request import Request


class WithoutFields(SimpleMetadata):
    """Answers OPTIONS. The fields are in the OpenAPI schema; DRF's own guess at them is wrong for most routes."""

    def determine_actions(self, request: Request, view: Any) -> dict[str, Any]:
        return {}
