"""A game file's bytes, as editors save them."""

import json
from typing import IO, Any

from rules.play.commands import MalformedError

LARGEST_MB = 10


def decode_file(stream: IO[bytes]) -> Any:
    """JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Raises MalformedError."""
    content = stream.read(LARGEST_MB * 2**20 + 1)
    if len(content) > LARGEST_MB * 2**20:
        raise MalformedError(f"A game file may be {LARGEST_MB} MB at most")
    try:
        return json.loads(content)
    except json.JSONDecodeError as fault:
        raise MalformedError(f"This is not JSON: {fault.msg} at line {fault.lineno}, column {fault.colno}") from None
    except UnicodeError:
        raise MalformedError("This is not a text file in UTF-8") from None
    except (RecursionError, ValueError):
        raise MalformedError("This JSON is nested too deeply, or holds a number that is too long") from None
