"""What a deed raises when it will not do as it was asked. The message is shown to whoever asked.

The API answers these by itself (`config.api.errors`), so no view needs to catch one. A deed that cannot find a thing
raises its model's `DoesNotExist`, which pages and the API answer with a 404. Only a view raises `Http404`.
"""


class Refused(Exception):
    """The base of both kinds."""

    status: int

    def body(self) -> dict[str, object]:
        """The API's answer. Override it to name a field or a position."""
        return {"detail": str(self)}


class Invalid(Refused):
    """The request is wrong in itself, and would be refused at any time."""

    status = 400


class Conflict(Refused):
    """The request is well formed, but cannot be met as things stand."""

    status = 409
