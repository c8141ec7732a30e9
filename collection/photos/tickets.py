"""The files through which a snapshot reaches the worker, and its answer comes back."""

from pathlib import Path

from django.conf import settings


def folder() -> Path:
    return Path(settings.CACHE_DIR, "snapshots")


def picture_file(ticket: str) -> Path:
    return folder() / ticket


def answer_file(ticket: str) -> Path:
    """Not the job's result, which the host can read: the cards may be a guest's hidden hand."""
    return folder() / f"{ticket}.json"
