"""Logs go to the terminal and to the data folder, with secrets blotted out."""

import logging
import re
from logging.handlers import RotatingFileHandler
from pathlib import Path

from django.conf import settings

FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
SECRETS = [
    # The password in a database or Redis address.
    re.compile(r"(://[^/\s:@]*:)[^\s]+(?=@)"),
    re.compile(r"(\bToken )[0-9a-f]{20,}"),
    # Links that admit whoever has them.
    re.compile(r"(/(?:invitation|join|shared)/)[^/\s]+"),
]


class Discreet(logging.Formatter):
    def __init__(self) -> None:
        super().__init__(FORMAT)

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


def without_secrets(text: str) -> str:
    for secret in SECRETS:
        text = secret.sub(r"\1***", text)
    return text


def keep_log(name: str) -> None:
    """Also writes this process's log to logs/NAME.log, where routine events are kept as well as faults."""
    folder = Path(settings.DATA_DIR, "logs")
    try:
        folder.mkdir(exist_ok=True)
        file = RotatingFileHandler(folder / f"{name}.log", maxBytes=2**20, backupCount=3, encoding="utf-8")
    except OSError as error:
        logging.getLogger(__name__).warning("Cannot keep a log in %s: %s", folder, error)
        return
    file.setFormatter(Discreet())
    logging.getLogger().addHandler(file)
    # A log that cannot be written, on a full disk say, should not fill the terminal with tracebacks.
    logging.raiseExceptions = False
