"""All that an installation holds, for comparing one with another. It shares no code with backups."""

import hashlib
import json
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import models


def every_row():
    own = [app for app in apps.get_app_configs() if app.name in settings.PROJECT_APPS]
    own = [app for app in own if app.label not in ("throttle", "config")]
    return {
        model._meta.label: sorted(
            json.dumps(row, default=str, sort_keys=True) for row in models.QuerySet(model).values()
        )
        for app in own
        for model in app.get_models(include_auto_created=True)
    }


def every_file():
    media = Path(settings.MEDIA_ROOT)
    files = [path for path in media.rglob("*") if path.is_file()]
    return {path.relative_to(media).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def contents():
    return {"rows": every_row(), "files": every_file()}


def contents_of(installation):
    return json.loads(installation.python("from tests.support.contents import contents; print(json.dumps(contents()))"))
