import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from django.utils.module_loading import autodiscover_modules

from config.celery import app
from tests.support.card_lists import plugin_files, zipped


@pytest.fixture
def list_address(tmp_path):
    (tmp_path / "list.zip").write_bytes(zipped(plugin_files()))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/list.zip"
        server.shutdown()


@pytest.mark.parametrize("fault", ["kill", "fill_the_disk"])
def test_a_job_that_is_cut_short_at_any_write_leaves_whole_data_and_then_finishes(install, list_address, fault):
    installation = install("furnished", ANIMAYHEM_CARD_LIST_URL=list_address, REDIS_URL="")
    code = f"from tests.support import faults; print(json.dumps(faults.try_every_kind(faults.{fault})))"
    cuts = json.loads(installation.python(code))
    autodiscover_modules("tasks")
    tasks = {name for name in app.tasks if not name.startswith(("celery.", "tests."))}
    assert tasks == cuts.keys(), "Add each new task to tests.support.faults."
    # The job's disk is not PostgreSQL's, so there it cannot stop a job that writes only rows.
    only_rows = {"collection.imports.tasks.import_upload", "collection.catalogue.tasks.load_demo_cards"}
    only_rows.add("collection.holdings.tasks.change_many")
    only_rows |= {name for name in tasks if name.startswith("companion.")}
    out_of_reach = only_rows if fault == "fill_the_disk" and "DATABASE_URL" in installation.environment else set()
    assert {task for task, times in cuts.items() if times <= 2} == out_of_reach
    assert [finding for finding in installation.json("doctor") if finding["state"] == "problem"] == []
