"""Checks what an API request sent. DRF is imported only for its types, so commands do not pay for it."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rest_framework.serializers import Serializer


def checked(shape: "type[Serializer[Any]]", data: object, **options: Any) -> dict[str, Any]:
    """The valid values. A fault is raised, and DRF answers it with a 400."""
    given = shape(data=data, **options)
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)
