"""The real settings and routes, plus the yardstick for a tap: a view that inserts one row."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.bare_view"
