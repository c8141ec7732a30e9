"""What `animayhem doctor` reports. An app adds to it with `check_up() -> Iterable[Finding]` in its checkup.py."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """`repaired` has been put right. `note` can wait. A `problem` needs a person, and its text says what to do."""

    subject: str
    state: Literal["ok", "repaired", "note", "problem"]
    text: str
