"""The benchmarks' site under Django's own ASGI handler, which must not keep database connections."""

from benchmarks.bare_site import *  # noqa: F403
from config.settings import DATABASES

ASGI_APPLICATION = "benchmarks.stock_asgi.application"
DATABASES["default"]["CONN_MAX_AGE"] = 0
