"""The real settings, on a data folder that lasts for one run."""

import atexit
import os
import shutil
import tempfile

for inherited in [name for name in os.environ if name.startswith("ANIMAYHEM_")] + ["DATABASE_URL", "REDIS_URL"]:
    if not inherited.startswith(("ANIMAYHEM_SHARED", "ANIMAYHEM_TEST_")):
        os.environ.pop(inherited, None)
os.environ["ANIMAYHEM_DATA"] = tempfile.mkdtemp(prefix="animayhem-tests-")
# Whatever would go to the user's own folders goes here too, from this process and from those that it starts.
os.environ["XDG_DATA_HOME"] = os.path.join(os.environ["ANIMAYHEM_DATA"], "home")  # noqa: PTH118
os.environ["ANIMAYHEM_COMMAND"] = "animayhem"
atexit.register(shutil.rmtree, os.environ["ANIMAYHEM_DATA"], ignore_errors=True)

assert os.environ.get("ANIMAYHEM_TEST_DATABASE", "sqlite") in ("sqlite", "postgresql"), "sqlite or postgresql?"
# `make test DATABASE=postgresql`. Parallel workers inherit the address, and so share the one server.
if os.environ.get("ANIMAYHEM_TEST_DATABASE") == "postgresql":
    if "ANIMAYHEM_TEST_POSTGRESQL" not in os.environ:
        from tests.support.services import PostgreSQL

        _server = PostgreSQL().start()
        atexit.register(_server.stop)
        os.environ["ANIMAYHEM_TEST_POSTGRESQL"] = _server.url
    os.environ["DATABASE_URL"] = os.environ["ANIMAYHEM_TEST_POSTGRESQL"]

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if "DATABASE_URL" not in os.environ:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
CARD_LIST_URL = ""
TIME_ZONE = "UTC"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
