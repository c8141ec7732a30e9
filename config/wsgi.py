"""The site for tools that speak WSGI. Live updates and jobs need `animayhem serve`."""

import os

from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

from config.web.static_files import add_static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = ServeStatic(get_wsgi_application(), autorefresh=True, max_age=0, allow_all_origins=False)
add_static_files(application)
