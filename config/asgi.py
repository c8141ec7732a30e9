"""The site as uvicorn runs it."""

import os

import django
from django.conf import settings
from servestatic import ServeStaticASGI

from config.web.body_cap import BodyCap
from config.web.handler import Handler
from config.web.static_files import add_static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

application = ServeStaticASGI(BodyCap(Handler()), autorefresh=settings.DEBUG, allow_all_origins=False)
add_static_files(application)
